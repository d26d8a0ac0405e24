//! A ranger's favoured enemies: `favored enemy (elves +2, evil outsiders +4)`.

use std::collections::BTreeMap;

use crate::import::stat_block::{BlockLabel, StatBlock, lists};
use crate::model::Slug;

pub fn read(block: &StatBlock) -> BTreeMap<Slug, i32> {
    let items = lists::items(block.text(BlockLabel::SpecialAttacks));
    let brackets = items.map(lists::around_parenthesis).filter_map(|(name, inside, _)| {
        let name = name.to_lowercase();
        (name.starts_with("favo") && name.contains("enem")).then_some(inside)
    });
    brackets.flat_map(lists::items).filter_map(enemy).collect()
}

/// The kind is the last that is named, as in `humanoids [orc] +2`.
fn enemy(printed: &str) -> Option<(Slug, i32)> {
    let (kind, bonus) = printed.rsplit_once('+')?;
    let kind = Slug::new(kind.trim_end().rsplit(['[', '(']).next()?);
    let bonus = bonus.trim().parse::<u8>().ok().filter(|&it| it > 0 && !kind.is_empty())?;
    Some((kind, bonus.into()))
}
