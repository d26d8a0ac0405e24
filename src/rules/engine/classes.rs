//! What a player's character has by its class, and what the names in a class's stat block stand for.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Deserialize;

use super::assets::{extend, table};
use crate::model::{Sheet, Slug};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Class {
    /// Each with the level at which it comes, and the tag or the moment for which it matters.
    pub features: Vec<(i32, Slug, Slug)>,
    /// Its base attack bonus, in quarters of a point for each level.
    pub bab: u8,
    /// By how much its caster level falls short of its level.
    pub caster_lag: i32,
    /// The features that a member may or may not have chosen.
    pub options: Vec<Slug>,
    /// The spells that are not of their usual level for it.
    pub spells: BTreeMap<Slug, u8>,
    /// It is not in the Core Rulebook.
    pub later: bool,
    pub block: Printed,
}

/// How a stat block names the powers of a class.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Printed {
    /// Other classes that have the same powers, with `|` between them.
    pub also: String,
    /// The features whose brackets name others: `rage-powers`.
    pub lists: Vec<Slug>,
    /// Those that are played by the entry of their own name.
    pub powers: Vec<Slug>,
    /// Those that are played by another entry.
    pub renamed: BTreeMap<Slug, Slug>,
    /// The words of which an entry's bracket must have one: a bond may be a weapon or a horse.
    pub words: BTreeMap<Slug, String>,
    /// What no block names: from this level, the first of these brings the second.
    pub brings: Vec<(i32, Slug, Slug)>,
}

impl Printed {
    /// The entry that plays the power of this name.
    pub fn entry(&self, name: &Slug) -> Option<&Slug> {
        self.renamed.get(name).or_else(|| self.powers.iter().find(|it| *it == name))
    }
}

table!(pub static CLASSES: BTreeMap<Slug, Class> = "pathfinder/classes", |_| Ok(()), extend);

/// The class of a character who is of none that the rules know.
pub const OTHER: &str = "other";

pub fn names() -> Vec<&'static str> {
    let classes = CLASSES.iter().sorted_by_key(|it| it.1.later);
    [OTHER].into_iter().chain(classes.map(|it| &**it.0)).collect()
}

pub fn of(sheet: &Sheet) -> Option<&'static Class> {
    CLASSES.get(sheet.class.as_ref()?)
}

pub fn caster_lag(sheet: &Sheet) -> i32 {
    of(sheet).map_or(0, |it| it.caster_lag)
}

/// The features that its class gives at its level, and that its sheet has yet to list.
pub fn due(sheet: &Sheet) -> Vec<Slug> {
    let all = of(sheet).into_iter().flat_map(|it| &it.features);
    let due = all.filter(|(level, name, _)| sheet.level >= Some(*level) && !sheet.has(name));
    due.map(|it| it.1.clone()).collect()
}

/// Gives it the features of this class in place of those of the last.
pub fn assign(sheet: &mut Sheet, class: Option<Slug>) {
    if let Some(last) = of(sheet) {
        sheet.features.retain(|own| last.features.iter().all(|it| it.1 != *own));
    }
    sheet.class = class;
    sheet.features.extend(due(sheet));
}
