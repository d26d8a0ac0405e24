//! What a player's character has by its class, which no stat block tells.

use std::collections::BTreeMap;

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
    /// The features that a member may or may not have chosen.
    pub options: Vec<Slug>,
    /// The spells that are not of their usual level for it.
    pub spells: BTreeMap<Slug, u8>,
}

table!(pub static CLASSES: BTreeMap<Slug, Class> = "pathfinder/classes", |_| Ok(()), extend);

/// The class of a character who is of none that the rules know.
pub const OTHER: &str = "other";

pub fn names() -> Vec<&'static str> {
    [OTHER].into_iter().chain(CLASSES.keys().map(|it| &**it)).collect()
}

pub fn of(sheet: &Sheet) -> Option<&'static Class> {
    CLASSES.get(sheet.class.as_ref()?)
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
