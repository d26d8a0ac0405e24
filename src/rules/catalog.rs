//! Named bundles of effects: conditions, traits, feats, weapons, gear and spells.

use std::sync::LazyLock;

use itertools::Itertools;
use serde::Deserialize;

use super::rows::{Rows, rows};
use crate::model::{Attack, Duration, Effect, PartKind, Sheet, Slug};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Definition {
    pub effects: Vec<Effect>,
    /// A weapon whose effects this one shares.
    pub like: Option<Slug>,
    /// What `cast` or `use` does to each creature named. The caster or the user is their foe.
    pub used: Vec<Effect>,
    /// What happens when its time runs out.
    pub ends: Vec<Effect>,
    /// For the reference: figures and rules that no effect carries.
    pub note: String,
    /// The conditions, from the least, through which repeats of this one escalate.
    pub ladder: Vec<Slug>,
    /// Each repeat of this condition counts in full.
    pub stacks: bool,
    /// A condition that does not count while this one does.
    pub replaces: Option<Slug>,
    /// Immunities that keep it off, besides one to its own name.
    pub immunity: Vec<Slug>,
    /// How long it lasts unless the GM says otherwise.
    pub lasts: Option<Duration>,
    /// A feat that is taken for one weapon: `weapon-focus-longsword`.
    pub chosen: bool,
    /// How often it works in a day, where that is limited.
    pub daily: Option<usize>,
    /// Each creature named takes one of the day's uses, as each drinks a dose.
    pub dosed: bool,
    /// A spell's level.
    pub level: i32,
    /// The kind of part that a prosthetic replaces, unless it can replace any.
    pub fits: Option<PartKind>,
}

pub type Catalog = Rows<Definition>;
pub type Entry = (&'static Slug, &'static Definition);

pub static CONDITIONS: LazyLock<Catalog> = LazyLock::new(|| rows!("pathfinder/conditions.ron"));
pub static MODIFIERS: LazyLock<Catalog> = LazyLock::new(|| rows!("pathfinder/modifiers.ron"));
pub static TRAITS: LazyLock<Catalog> = LazyLock::new(|| rows!("pathfinder/traits.ron"));
/// What the entries below leave a creature under.
pub static AFTERMATHS: LazyLock<Catalog> = LazyLock::new(|| rows!("torn-asunder/aftermaths.ron"));
pub static FEATS: LazyLock<Catalog> = LazyLock::new(|| rows!("torn-asunder/feats.ron"));
pub static ABILITIES: LazyLock<Catalog> = LazyLock::new(|| rows!("torn-asunder/abilities.ron"));
pub static WEAPONS: LazyLock<Catalog> = LazyLock::new(|| rows!("torn-asunder/weapons.ron"));
pub static ARMOR: LazyLock<Catalog> = LazyLock::new(|| rows!("torn-asunder/armor.ron"));
pub static ITEMS: LazyLock<Catalog> = LazyLock::new(|| rows!("torn-asunder/items.ron"));
pub static SPELLS: LazyLock<Catalog> = LazyLock::new(|| rows!("torn-asunder/spells.ron"));
/// Herbs, salves, potions and treatments.
pub static REMEDIES: LazyLock<Catalog> = LazyLock::new(|| rows!("torn-asunder/remedies.ron"));
pub static PROSTHETICS: LazyLock<Catalog> = LazyLock::new(|| rows!("torn-asunder/prosthetics.ron"));
pub static OLD_SCHOOL: LazyLock<Catalog> = LazyLock::new(|| rows!("old-school/conditions.ron"));

/// Every entry of every table, all of which this loads.
pub fn all() -> impl Iterator<Item = Entry> {
    let tables = [
        &CONDITIONS,
        &MODIFIERS,
        &TRAITS,
        &AFTERMATHS,
        &FEATS,
        &ABILITIES,
        &WEAPONS,
        &ARMOR,
        &ITEMS,
        &SPELLS,
        &REMEDIES,
        &PROSTHETICS,
        &OLD_SCHOOL,
    ];
    tables.into_iter().flat_map(|table| table.iter())
}

/// The condition or modifier of this name.
pub fn ongoing(name: &str) -> Option<Entry> {
    [&CONDITIONS, &MODIFIERS, &AFTERMATHS, &OLD_SCHOOL].iter().find_map(|it| it.get_key_value(name))
}

/// The feat or special ability of exactly this name.
pub fn feature(name: &str) -> Option<Entry> {
    [&FEATS, &ABILITIES].iter().find_map(|it| it.get_key_value(name))
}

pub fn gear(name: &str) -> Option<Entry> {
    [&ARMOR, &ITEMS].iter().find_map(|it| it.get_key_value(name))
}

pub fn all_gear() -> impl Iterator<Item = Entry> + Clone {
    ARMOR.iter().chain(ITEMS.iter())
}

/// Everything that `use` can name.
pub fn usable() -> impl Iterator<Item = Entry> + Clone {
    ITEMS
        .iter()
        .chain(ABILITIES.iter())
        .chain(REMEDIES.iter())
        .filter(|(_, it)| !it.used.is_empty())
}

/// Whether these words stand in the attack's name, in the singular or the plural.
pub fn is_called(attack: &Attack, words: &str) -> bool {
    has_words(&Slug::new(&attack.name), words)
}

/// Whether the attack has this quality, or is named for it: a `keen rapier`.
pub fn is_or_has(attack: &Attack, quality: &str) -> bool {
    attack.qualities.iter().any(|it| it == quality) || is_called(attack, quality)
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
    static CHOSEN: LazyLock<Vec<Entry>> =
        LazyLock::new(|| FEATS.iter().filter(|(_, it)| it.chosen).collect());
    static MOST_WORDS: LazyLock<usize> =
        LazyLock::new(|| WEAPONS.keys().map(|it| it.split('-').count()).max().unwrap_or(0));
    let name = Slug::new(&attack.name);
    let starts = std::iter::once(0).chain(name.match_indices('-').map(|(at, _)| at + 1));
    let runs = starts.flat_map(|start| {
        let joints = name[start..].match_indices('-').map(move |(at, _)| start + at);
        joints.chain([name.len()]).take(*MOST_WORDS).map(move |end| start..end)
    });
    let runs =
        runs.flat_map(|run| [Some(&name[run.clone()]), name[run].strip_suffix('s')]).flatten();
    let riders = attack.riders.iter().filter_map(|rider| WEAPONS.get_key_value(&Slug::new(rider)));
    let named = runs
        .chain(attack.qualities.iter().map(|it| &**it))
        .filter_map(|it| WEAPONS.get_key_value(it));
    let own = named.chain(riders).sorted_by_key(|(name, _)| *name);
    let own = own.flat_map(|entry| {
        std::iter::once(entry)
            .chain(entry.1.like.as_ref().and_then(|like| WEAPONS.get_key_value(like)))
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

impl Definition {
    /// A spell's DC from the least able caster who can cast it, as from a scroll.
    pub fn least_dc(&self) -> i32 {
        10 + self.level + self.level / 2
    }

    /// How many steps up its ladder the condition `name` takes a creature.
    pub fn rungs(&self, name: &Slug) -> usize {
        self.ladder.iter().position(|rung| rung == name).map_or(0, |index| index + 1)
    }
}
