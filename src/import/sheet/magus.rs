//! A magus's pool and arcana: `arcane pool (9 points, +3)`, `magus arcana (pool strike +4d6)`.

use itertools::Itertools;

use super::spells::number_after;
use crate::import::stat_block::{BlockLabel, StatBlock, lists};
use crate::model::{Sheet, Slug, Special};
use crate::rules::engine::catalog::{self, Category};

/// The tag of the powers that the rules know.
const MAGUS: &str = "magus";
const POOL: &str = "arcane-pool";

/// Makes a special of each power that the block names, in place of any that was guessed from its words.
pub fn fill(sheet: &mut Sheet, block: &StatBlock) {
    let printed = block.named_abilities().filter_map(|it| Some((lists::name(it)?, it)));
    let printed = printed.flat_map(|(name, item)| match &*name {
        "magus-arcana" | "arcana" => {
            lists::with_remarks(item).1.filter_map(|it| Some((lists::name(it)?, it))).collect()
        }
        _ => vec![(name, item)],
    });
    let known = printed.filter(|it| Category::Spell.has(&it.0) && catalog::goes_by(&it.0, MAGUS));
    let known = known.unique_by(|it| it.0.clone()).collect_vec();
    // Another class may have a power of the same name.
    if known.iter().all(|it| it.0 != *POOL && it.0 != *"spell-combat") {
        return;
    }
    let level = level(sheet, block);
    for (name, item) in known {
        let earlier = sheet.specials.extract_if(.., |it| it.name == name).last();
        sheet.specials.push(Special {
            like: Some(name.clone()),
            points: level.map(Into::into),
            daily: points(item).or(earlier.and_then(|it| it.daily)).filter(|_| name == *POOL),
            ..Special::named(&name)
        });
    }
}

/// The 9 of `9 points` or of `9/day`.
fn points(item: &str) -> Option<u16> {
    let words = Slug::new(item);
    let mut pairs = words.split('-').tuple_windows();
    pairs.find_map(|(count, unit)| {
        count.parse().ok().filter(|_| ["points", "point", "day"].contains(&unit))
    })
}

/// Its level in the class, or else the caster level of its spells.
fn level(sheet: &Sheet, block: &StatBlock) -> Option<i32> {
    let standing = format!("{} {}", block.text(BlockLabel::Race), block.text(BlockLabel::Class));
    let by_spells = || sheet.spell_lists.iter().find(|it| it.is_of(&[MAGUS]))?.cl;
    number_after(&standing.to_lowercase(), MAGUS)
        .or_else(by_spells)
        .filter(|it| (1..=40).contains(it))
}
