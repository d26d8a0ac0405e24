//! The talents in the bracket of `rogue talents (bleeding attack +3, finesse rogue)`.

use crate::import::stat_block::{StatBlock, lists};
use crate::model::Slug;
use crate::rules::engine::catalog::Category;

/// Those that the rules play as feats.
pub fn read(block: &StatBlock) -> impl Iterator<Item = Slug> {
    let is_list = |it: &&str| lists::name(it).is_some_and(|it| it.ends_with("talents"));
    let listed = block.named_abilities().filter(is_list).flat_map(|it| lists::with_remarks(it).1);
    listed.filter_map(lists::name).filter(|it| Category::Feat.has(it))
}
