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
mod systems;
mod table;
mod turns;
mod wounds;

pub use systems::situational;

use super::signature::{Kind, Param, Verb};

pub const GROUPS: &[(&str, &[Verb])] = &[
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
    ("Other rule systems", systems::VERBS),
    ("Vitality", systems::vitality::VERBS),
    ("Opposed rolls", systems::opposed::VERBS),
    ("Old school", systems::old_school::VERBS),
    ("The physician", systems::physician::VERBS),
    ("The table", table::VERBS),
];

pub fn verbs() -> impl Iterator<Item = &'static Verb> + Clone {
    GROUPS.iter().flat_map(|(_, verbs)| verbs.iter())
}

const NAME: Param = Param("name", Kind::Creature);
const NAMES: Param = Param("names", Kind::Creatures);
const BY: Param = Param("by", Kind::Creature);
const BONUS: Param = Param("bonus", Kind::Number);
const DC: Param = Param("dc", Kind::Number);
const CHOICE: Param = Param("choice", Kind::Text);
const TAGS: Param = Param(
    "tags",
    Kind::Among(|| {
        vec!["fear", "mind-affecting", "poison", "disease", "charm", "compulsion", "death"]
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
