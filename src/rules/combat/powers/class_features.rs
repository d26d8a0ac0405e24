//! Class features, which go by their owner's level in one class.

use super::Power;
use super::uses::Limit;
use crate::model::Sheet;
use crate::rules::engine::catalog::{Category, Taken};

/// The level that its stat block gives for this feature, which may be less than its Hit Dice.
pub fn printed_level(sheet: &Sheet, name: &str) -> Option<i32> {
    Some(sheet.special(name)?.points.as_ref()?.fixed()?.bonus())
}

/// How often it can smite or the like. A rage and a performance are counted in rounds, and not here.
pub fn limit(sheet: &Sheet, name: &str) -> Option<Limit> {
    let is_counted = Category::Modifier.get(name)?.1.taken == Some(Taken::AgainstFoe);
    sheet.special(name).filter(|_| is_counted).map(|it| Power::of_special(it).limit())
}
