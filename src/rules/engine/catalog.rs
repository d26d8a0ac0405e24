//! Finds the entries of the rule tables by name: conditions, traits, feats, weapons, gear and spells.

use std::sync::{LazyLock, OnceLock};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::assets::{Asset, Rows, rows};
pub use super::definition::{Concentration, Definition, Picks, Rolls, Tactic, Taken, UNYIELDING};
use super::spellbook::{self, Spellbook};
use super::validate::check_course;
use crate::model::{
    Attack, Course, DamageType, Instant, Lasting, Ongoing, School, Sheet, Slug, Trigger, words,
};

pub type Entry = (&'static Slug, &'static Definition);

words! {
    /// What the entries of a table are.
    pub enum Category {
        Condition,
        /// A condition that a fumble, a weapon or a remedy leaves, and that `condition` does not offer.
        Aftermath,
        Modifier,
        Trait,
        Feat,
        Ability,
        Weapon,
        Armour,
        Item,
        Remedy,
        Prosthetic,
        Spell,
        Maneuver,
        /// A way of attacking, which is a flag of `attack`.
        Tactic,
    }
}

/// One table of entries. A rule system adds its own with [`catalog!`].
pub struct CatalogTable(pub Category, pub &'static Asset<Rows<Definition>>);
inventory::collect!(CatalogTable);

macro_rules! catalog {
    ($($kind:ident $path:literal),+ $(,)?) => {$(
        const _: () = {
            use $crate::rules::engine::catalog::{Definition, Category, CatalogTable};
            $crate::rules::engine::assets::rows!(static TABLE: Definition = $path, |_, it| it.check());
            inventory::submit!(CatalogTable(Category::$kind, &TABLE));
        };
    )+};
}
pub(crate) use catalog;

catalog!(Condition "pathfinder/conditions", Modifier "pathfinder/modifiers", Trait "pathfinder/traits");
catalog!(Ability "pathfinder/specials", Aftermath "pathfinder/aftermaths", Maneuver "pathfinder/maneuvers");
catalog!(Aftermath "pathfinder/forms", Item "pathfinder/alchemy", Item "pathfinder/wondrous", Ability "pathfinder/monster-abilities");
catalog!(Ability "pathfinder/magus-features");
catalog!(Feat "pathfinder/feats", Tactic "pathfinder/tactics", Weapon "pathfinder/weapons");
catalog!(
    Spell "pathfinder/abjuration",
    Spell "pathfinder/conjuration",
    Spell "pathfinder/divination",
    Spell "pathfinder/enchantment",
    Spell "pathfinder/evocation",
    Spell "pathfinder/illusion",
    Spell "pathfinder/necromancy",
    Spell "pathfinder/transmutation",
    Spell "pathfinder/more-spells",
    Spell "pathfinder/spell-like",
    Spell "pathfinder/class-powers",
    Spell "pathfinder/more-class-powers",
    Spell "pathfinder/magus",
    Spell "spells",
);
rows!(pub static AFFLICTIONS: Course = "pathfinder/afflictions", |_, it| check_course(it));

type Index = FxHashMap<&'static str, &'static Asset<Rows<Definition>>>;

impl Category {
    /// The table that has each name. Hashed, because exact odds look up every trait of a creature
    /// thousands of times.
    fn index(self) -> &'static Index {
        const KINDS: usize = <Category as strum::VariantArray>::VARIANTS.len();
        static INDEXES: [OnceLock<Index>; KINDS] = [const { OnceLock::new() }; KINDS];
        INDEXES[self as usize].get_or_init(|| {
            let volumes = inventory::iter::<CatalogTable>()
                .filter(|it| it.0 == self)
                .sorted_by_key(|it| it.1.path);
            volumes.flat_map(|it| it.1.keys().map(|name| (&**name, it.1))).collect()
        })
    }

    /// The GM's imported spells, where that is what this holds.
    fn spellbook(self) -> Option<&'static Spellbook> {
        if self == Self::Spell { spellbook::current() } else { None }
    }

    /// An imported spell with the name of a condition, a modifier or a special would be taken for it.
    fn imported(self, name: &str) -> Option<Entry> {
        self.spellbook().filter(|_| !is_taken(name))?.entry(name)
    }

    pub fn get(self, name: &str) -> Option<Entry> {
        self.index().get(name).map_or_else(|| self.imported(name), |it| it.get_key_value(name))
    }

    pub fn has(self, name: &str) -> bool {
        self.index().contains_key(name) || self.imported(name).is_some()
    }

    /// Whether the entry gives this field, which is found without parsing it.
    fn gives(self, name: &str, field: &str, is_given: fn(&Definition) -> bool) -> bool {
        self.index().get(name).is_some_and(|table| table.gives(name, field, is_given))
    }

    /// The names in the rule tables, without the GM's imported spells.
    pub fn own_names(self) -> Vec<&'static str> {
        self.index().keys().copied().sorted_unstable().collect()
    }

    pub fn names(self) -> Vec<&'static str> {
        let imported = self.spellbook().into_iter().flat_map(Spellbook::names);
        let imported = imported.filter(|it| !self.index().contains_key(it) && !is_taken(it));
        self.index().keys().copied().chain(imported).sorted_unstable().collect()
    }

    pub fn entries(self) -> impl Iterator<Item = Entry> + Clone {
        self.names().into_iter().filter_map(move |name| self.get(name))
    }
}

fn is_taken(name: &str) -> bool {
    use Category::*;
    [Condition, Modifier, Aftermath, Ability].iter().any(|it| it.index().contains_key(name))
}

/// The school that the spell's tags name, or else the one whose table has it.
pub fn school(spell: &str) -> Option<School> {
    let table = Category::Spell.index().get(spell).and_then(|it| it.path.rsplit('/').next());
    let tags = Category::Spell.get(spell)?.1.tags.iter().map(|it| &**it);
    tags.chain(table).find_map(|it| it.parse().ok())
}

/// Whether it is a class's power that is played as a spell is, and so goes by the class level.
pub fn is_class_power(name: &str) -> bool {
    Category::Spell.index().get(name).is_some_and(|it| it.path.ends_with("class-powers"))
        || Category::Spell.get(name).is_some_and(|it| it.1.is_supernatural())
}

/// Whether the entry is one of Pathfinder's own, and not that of another book.
pub fn is_pathfinders(category: Category, name: &str) -> bool {
    category.index().get(name).is_some_and(|it| it.path.starts_with("pathfinder/"))
}

/// The condition or modifier of this name.
pub fn ongoing(name: &str) -> Option<Entry> {
    [Category::Condition, Category::Modifier, Category::Aftermath, Category::Spell]
        .iter()
        .find_map(|it| it.get(name))
}

/// The form of this entry that a stat block's note names: `1d6+3 cold`.
pub fn form_in<'a>(entry: &'a Definition, note: &str) -> Option<&'a Slug> {
    let note = Slug::new(note);
    entry.choices.iter().find(|it| it.parse::<u16>().is_err() && has_words(&note, it))
}

/// The form of this entry that is the one energy in these words: `claws (1d6 plus 1d6 acid)`.
pub fn energy_in<'a>(entry: &'a Definition, words: &str) -> Option<&'a Slug> {
    let words = Slug::new(words);
    let energies = entry.choices.iter().filter(|it| it.parse().is_ok_and(DamageType::is_energy));
    energies.filter(|it| has_words(&words, it)).exactly_one().ok()
}

/// Whether this condition is one to show.
pub fn is_listed(name: &str) -> bool {
    Category::Aftermath.get(name).is_none_or(|it| !it.1.unlisted)
}

/// Whether the points of this condition mean something to the GM.
pub fn is_counted(name: &str) -> bool {
    ongoing(name).is_none_or(|it| !it.1.uncounted)
}

/// Whether this word is the name of the condition or the spell, one of its tags, or its school.
/// Every spell goes by `"spell"`.
pub fn goes_by(name: &str, word: &str) -> bool {
    let is_spell = || Category::Spell.has(name) && !Category::Modifier.has(name);
    name == word
        || ongoing(name).is_some_and(|(_, it)| it.tags.iter().any(|tag| tag == word))
        || (is_spell()
            && (word == "spell" || school(name).is_some_and(|it| word == <&str>::from(it))))
}

/// Whether what suppresses this word suppresses the condition.
pub fn yields_to(ongoing: &Ongoing, word: &str) -> bool {
    [&ongoing.name, &ongoing.origin().source].iter().any(|name| goes_by(name, word))
        && !goes_by(&ongoing.name, UNYIELDING)
}

/// The feat or special ability of exactly this name.
pub fn feature(name: &str) -> Option<Entry> {
    Category::Feat.get(name).or_else(|| Category::Ability.get(name))
}

pub fn gear(name: &str) -> Option<Entry> {
    Category::Armour.get(name).or_else(|| Category::Item.get(name))
}

pub fn gear_names() -> Vec<&'static str> {
    [Category::Armour.names(), Category::Item.names()].concat()
}

/// Everything that `buff` can name: the modifiers, and the spells that have lasting effects.
/// It parses no spell.
pub fn buffs() -> Vec<&'static str> {
    let lasts = |name: &&str| Category::Spell.gives(name, "effects", |it| !it.effects.is_empty());
    let spells = Category::Spell.own_names().into_iter().filter(lasts);
    let spells = spells.filter(|name| !Category::Modifier.has(name));
    Category::Modifier.names().into_iter().chain(spells).collect()
}

/// Whether the spell only runs its timer and shows its note. It parses no spell.
pub fn is_told(spell: &str) -> bool {
    !Category::Spell.index().contains_key(spell)
        || Category::Spell.gives(spell, "told", |it| it.told)
}

/// Everything that `use` can name.
pub fn usable() -> impl Iterator<Item = Entry> + Clone {
    let all = [Category::Item, Category::Armour, Category::Ability, Category::Remedy]
        .into_iter()
        .flat_map(Category::entries);
    let features = Category::Modifier.entries();
    let features = features.filter(|(_, it)| it.taken.is_some_and(|it| it != Taken::Stance));
    all.filter(|(_, it)| !it.used.is_empty() || it.condition.is_some()).chain(features)
}

/// Whether these words stand in the attack's name, in the singular or the plural.
pub fn is_called(attack: &Attack, words: &str) -> bool {
    has_words(&Slug::new(&attack.name), words)
}

/// Whether the attack is named for a special whose damage comes with a grapple check, as
/// constriction's does. Some programs list that among the attacks, though it is never swung.
pub fn is_part_of_hold(attack: &Attack) -> bool {
    let squeezes = |it: &Lasting| matches!(it, Lasting::When(Trigger::Grapples, then) if then.iter().any(Instant::harms));
    let name = Slug::new(&attack.name);
    let words = name.split('-').flat_map(|it| [Some(it), it.strip_suffix('s')]).flatten();
    words.filter_map(|it| Category::Ability.get(it)).any(|it| it.1.effects.iter().any(squeezes))
}

/// Whether the attack has this quality, or is named for it: a `keen rapier`.
pub fn is_or_has(attack: &Attack, quality: &str) -> bool {
    attack.has(quality) || is_called(attack, quality)
}

/// What the weapon's magic, or else its fine make, adds to an attack roll.
pub fn craft_bonus(weapon: &Attack) -> i32 {
    weapon.enhancement.max(["mwk", "masterwork"].iter().any(|it| is_or_has(weapon, it)).into())
}

/// Whether this word is in the attack's name, or is one of its types, qualities or riders.
pub fn describes(attack: &Attack, word: &str) -> bool {
    is_or_has(attack, word)
        || attack.types.iter().any(|&kind| word == <&str>::from(kind))
        || attack.has_rider(word)
        || (word == "magic" && attack.enhancement() > 0)
        || (attack.nonlethal && word == "nonlethal")
}

fn has_words(name: &str, words: &str) -> bool {
    name.match_indices(words).any(|(at, _)| {
        let (before, after) = (&name[..at], &name[at + words.len()..]);
        let after = after.strip_prefix('s').unwrap_or(after);
        (before.is_empty() || before.ends_with('-')) && (after.is_empty() || after.starts_with('-'))
    })
}

/// What bears on this one attack: its weapon, ammunition and qualities, and the feats taken for it.
/// Exact odds ask for this thousands of times, so it looks names up and scans no table.
pub fn of_attack(sheet: &Sheet, attack: &Attack) -> Vec<Entry> {
    static CHOSEN: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        let feats = Category::Feat.own_names().into_iter();
        let chosen = feats.filter(|name| Category::Feat.gives(name, "chosen", |it| it.chosen));
        chosen.filter_map(|name| Category::Feat.get(name)).collect()
    });
    static MOST_WORDS: LazyLock<usize> = LazyLock::new(|| {
        Category::Weapon.names().iter().map(|it| it.split('-').count()).max().unwrap_or(0)
    });
    let name = Slug::new(&attack.name);
    let starts = std::iter::once(0).chain(name.match_indices('-').map(|(at, _)| at + 1));
    let runs = starts.flat_map(|start| {
        let joints = name[start..].match_indices('-').map(move |(at, _)| start + at);
        joints.chain([name.len()]).take(*MOST_WORDS).map(move |end| start..end)
    });
    let runs =
        runs.flat_map(|run| [Some(&name[run.clone()]), name[run].strip_suffix('s')]).flatten();
    let riders = attack.riders.iter().filter_map(|rider| Category::Weapon.get(&Slug::new(rider)));
    let named = runs
        .chain(attack.qualities.iter().map(|it| if it.ends_with("-bane") { "bane" } else { &**it }))
        .filter_map(|it| Category::Weapon.get(it));
    let is_weapon = !attack.is_natural() && !attack.guessed && !attack.touch;
    let named = named.filter(|(quality, it)| {
        !it.enchantment || is_weapon || attack.enhancement > 0 || !has_words(&name, quality)
    });
    let tactics = attack.qualities.iter().filter_map(|it| Category::Tactic.get(it));
    let own = named.chain(riders).chain(tactics).sorted_by_key(|(name, _)| *name);
    let own = own.flat_map(|entry| {
        std::iter::once(entry)
            .chain(entry.1.like.as_ref().and_then(|like| Category::Weapon.get(like)))
    });
    let feats = sheet.features.iter().filter_map(|feature| {
        let taken_for = |(feat, _): &Entry| {
            let weapon = feature.strip_prefix(&***feat);
            weapon.is_some_and(|weapon| match weapon.strip_prefix('-') {
                Some(weapon) => has_words(&name, weapon),
                None => weapon.is_empty() && is_favorite(sheet, attack),
            })
        };
        CHOSEN.iter().copied().find(taken_for)
    });
    let mut all: Vec<Entry> = Vec::new();
    for entry in own.chain(feats) {
        if all.iter().all(|known| known.0 != entry.0) {
            all.push(entry);
        }
    }
    all
}

/// A feat that names no weapon is for the weapon of choice, or else for the first attack.
fn is_favorite(sheet: &Sheet, attack: &Attack) -> bool {
    match sheet.features.iter().find_map(|it| it.strip_prefix("weapon-of-choice-")) {
        Some(weapon) if !sheet.attacks.is_empty() => is_called(attack, weapon),
        _ => sheet.attacks.first().is_none_or(|first| first.name == attack.name),
    }
}
