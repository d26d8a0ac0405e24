//! Every verb, by the group under which help lists it.

mod afflictions;
mod attacks;
mod care;
mod conditions;
mod creatures;
mod health;
mod magic;
mod maneuvers;
mod specials;
mod suggestions;
mod systems;
mod table;
mod turns;
mod wounds;

use super::need::Rank;
use itertools::Itertools;
pub use suggestions::{Suggester, Suggestion, treatments};

use super::signature::{Kind, Need, Param, Verb};
use crate::model::{Creature, Encounter};

/// A heading, and the verbs under it.
type VerbGroup = (&'static str, &'static [Verb]);

const SECTIONS: &[&[VerbGroup]] = &[CORE, systems::GROUPS, &[("The table", table::VERBS)]];

const CORE: &[VerbGroup] = &[
    ("Creatures", creatures::VERBS),
    ("Turns", turns::VERBS),
    ("Attacks", attacks::VERBS),
    ("Maneuvers and holds", maneuvers::VERBS),
    ("Hit points", health::VERBS),
    ("Conditions and saves", conditions::VERBS),
    ("Specials and items", specials::VERBS),
    ("Spells", magic::VERBS),
    ("Wounds", wounds::VERBS),
    ("Care and recovery", care::VERBS),
    ("Poisons and diseases", afflictions::VERBS),
];

pub fn groups() -> impl Iterator<Item = VerbGroup> + Clone {
    SECTIONS.iter().copied().flatten().copied()
}

pub fn verbs() -> impl Iterator<Item = &'static Verb> + Clone {
    groups().flat_map(|(_, verbs)| verbs)
}

/// The verbs that the menu of rarer commands lists for these creatures, in its order.
pub fn offered(encounter: &Encounter, subjects: &[&Creature]) -> Vec<&'static Verb> {
    let is_met = |need: Need| need.is_met(encounter, subjects);
    let offered = verbs().filter(|it| it.offered.is_some_and(is_met) && is_met(it.needs));
    offered.sorted_by_key(|it| (it.offered.map(Rank::from), it.name)).collect()
}

/// `call!` runs this at compile time, where an unknown name indexes past the end and fails the
/// build.
pub const fn known_verb(name: &str) -> &'static Verb {
    let (mut section, mut group, mut index) = (0, 0, 0);
    loop {
        if group == SECTIONS[section].len() {
            (section, group) = (section + 1, 0);
        } else if index == SECTIONS[section][group].1.len() {
            (group, index) = (group + 1, 0);
        } else if SECTIONS[section][group].1[index].name.eq_ignore_ascii_case(name) {
            return &SECTIONS[section][group].1[index];
        } else {
            index += 1;
        }
    }
}

const NAME: Param = Param("name", Kind::Creature);
const NAMES: Param = Param("names", Kind::Creatures);
const BY: Param = Param("by", Kind::Creature);
const TARGET: Param = Param("target", Kind::Creature);
const WITH: Param = Param("with", Kind::Weapon);
const TOTAL: Param = Param("total", Kind::Number);
const DAMAGE: Param = Param("damage", Kind::Number);
const BASE: Param = Param("base", Kind::Number);
const BONUS: Param = Param("bonus", Kind::Number);
const DC: Param = Param("dc", Kind::Number);
const CHOICE: Param = Param("choice", Kind::Text);
const TAGS: Param = Param(
    "tags",
    Kind::Among(|| {
        let common =
            ["fear", "mind-affecting", "poison", "disease", "charm", "compulsion", "death"];
        let rarer = ["curse", "sleep", "paralysis", "enchantment", "illusion", "spell", "channel"];
        [common, rarer].concat()
    }),
);
const FOR: Param = Param("for", Kind::Time);
const PART: Param = Param("part", Kind::Part);

/// The kind of a word that is one of this enum's variants.
const fn among<T: strum::VariantNames>() -> Kind {
    Kind::Among(|| T::VARIANTS.to_vec())
}

/// The kind of a word that is a key of this rule table.
macro_rules! keys {
    ($table:expr) => {
        Kind::Among(|| $table.keys().map(|name| &**name).collect())
    };
}
use keys;

/// The kind of a word that names an entry of the catalog.
macro_rules! entries {
    ($kind:ident) => {
        Kind::Among(|| $crate::rules::engine::catalog::Category::$kind.names())
    };
}
use entries;
