//! The gear whose bonuses are in a block's figures, and the gear that the rules can throw.

use strum::VariantArray;

use crate::import::stat_block::{BlockLabel, StatBlock, lists};
use crate::model::{Ability, BonusType, Included, Slug, Stat};
use crate::rules::engine::catalog::Category;

/// Words of an item's name, with its bonus. One with no figures names them in a bracket.
const WORN: [(&str, BonusType, &[Stat]); 12] = {
    use {BonusType::*, Stat::*};
    [
        ("giant-strength", Enhancement, &[Str]),
        ("incredible-dexterity", Enhancement, &[Dex]),
        ("mighty-constitution", Enhancement, &[Con]),
        ("physical-might", Enhancement, &[]),
        ("physical-perfection", Enhancement, &[Str, Dex, Con]),
        ("vast-intelligence", Enhancement, &[Int]),
        ("inspired-wisdom", Enhancement, &[Wis]),
        ("alluring-charisma", Enhancement, &[Cha]),
        ("mental-prowess", Enhancement, &[]),
        ("mental-superiority", Enhancement, &[Int, Wis, Cha]),
        ("cloak-of-resistance", Resistance, &[Saves]),
        ("amulet-of-natural-armor", NaturalEnhancement, &[Ac]),
    ]
};

fn items(block: &StatBlock) -> impl Iterator<Item = &str> {
    [BlockLabel::CombatGear, BlockLabel::Gear]
        .into_iter()
        .flat_map(|it| lists::items(block.text(it)))
}

pub fn included(block: &StatBlock) -> Vec<Included> {
    items(block).filter_map(bonuses).flatten().take(Stat::VARIANTS.len()).collect()
}

/// `belt of physical might +2 (Str, Con)`.
fn bonuses(item: &str) -> Option<Vec<Included>> {
    let name = Slug::new(item);
    let &(_, kind, stats) = WORN.iter().find(|it| name.contains(it.0))?;
    let by = item.split_once('+')?.1.chars().next()?.to_digit(10)? as u8;
    let named = name.split('-').filter_map(|word| word.get(..3)?.parse::<Ability>().ok());
    let named = named.filter(|_| stats.is_empty()).map(Stat::from);
    Some(stats.iter().copied().chain(named).map(|stat| (kind, stat, by)).collect())
}

/// `alchemist's fire (2)`, `3 flasks of acid`, `thunderstones`.
pub fn thrown(block: &StatBlock) -> Vec<Slug> {
    let name = |item: &str| {
        let name = Slug::new(&lists::around_parenthesis(item).0.replace(['\'', '’'], ""));
        let is_measure = |word: &&str| {
            word.parse::<u16>().is_ok()
                || ["flask", "vial", "of"].contains(&word.trim_end_matches('s'))
        };
        name.split('-').filter(|it| !is_measure(it)).collect::<Vec<_>>().join("-")
    };
    let names: Vec<String> = items(block).map(name).collect();
    let has = |item: &&str| names.iter().any(|it| it.strip_suffix('s').unwrap_or(it) == *item);
    let own =
        Category::Item.names().into_iter().filter(has).filter_map(|it| Category::Item.get(it));
    own.filter(|it| it.1.common).map(|it| it.0.clone()).collect()
}
