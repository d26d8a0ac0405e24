//! A paladin's mercies: `mercies (shaken, diseased)`, or Hero Lab's `Mercy (Shaken) (Su)`.

use itertools::Itertools;

use crate::import::stat_block::{StatBlock, lists};
use crate::model::Slug;

/// As the features that its laying on of hands looks for.
pub fn read(block: &StatBlock) -> Vec<Slug> {
    let names = block.named_abilities().filter(|it| {
        lists::name(it).is_some_and(|it| matches!(it.split('-').next(), Some("mercy" | "mercies")))
    });
    let words = names.flat_map(|it| it.split(|c: char| !c.is_alphabetic())).map(str::to_lowercase);
    let conditions = words.filter(|it| it.ends_with("ed") || it == "shaken");
    conditions.unique().map(|it| Slug::new(&format!("mercy {it}"))).collect()
}
