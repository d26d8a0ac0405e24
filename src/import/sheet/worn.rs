//! The gear whose bonuses are in a block's figures, and the gear that the rules can throw.

use std::collections::BTreeMap;

use itertools::Itertools;
use strum::VariantArray;

use crate::import::stat_block::{BlockLabel, StatBlock, lists};
use crate::model::{Ability, BonusType, Included, Slug, Stat};
use crate::rules::engine::catalog::{self, Category};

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
    let all = items(block).filter_map(bonuses).flatten().chain(items(block).filter_map(enchanted));
    all.take(Stat::VARIANTS.len()).collect()
}

/// `+3 mithral full plate`.
fn enchanted(item: &str) -> Option<Included> {
    const ARMORS: [&str; 6] = ["armor", "plate", "mail", "shirt", "leather", "hide"];
    let by = item.strip_prefix('+')?.chars().next()?.to_digit(10)? as u8;
    let name = Slug::new(lists::around_parenthesis(item).0);
    let ends = |words: &[&str]| words.iter().any(|it| name.ends_with(it));
    let stat = if ends(&["shield", "buckler"]) {
        Some(Stat::Shield)
    } else {
        ends(&ARMORS).then_some(Stat::Armor)
    };
    Some((BonusType::Enhancement, stat?, by))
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
pub fn thrown(block: &StatBlock) -> BTreeMap<Slug, i32> {
    let name = |item: &str| {
        let name = Slug::new(&lists::around_parenthesis(item).0.replace(['\'', '’'], ""));
        let is_measure = |word: &&str| {
            word.parse::<u16>().is_ok()
                || ["flask", "vial", "of"].contains(&word.trim_end_matches('s'))
        };
        name.split('-').filter(|it| !is_measure(it)).collect::<Vec<_>>().join("-")
    };
    let counted = |item: &str| {
        let name = name(item);
        let (name, _) =
            Category::Item.get(name.strip_suffix('s').unwrap_or(&name)).filter(|it| it.1.common)?;
        let count = item.split([' ', '(', ')', 'x', '×']).find_map(|it| it.parse::<u16>().ok());
        Some((name.clone(), i32::from(count.unwrap_or(1))))
    };
    items(block).filter_map(counted).into_grouping_map().sum().into_iter().collect()
}

/// The rings and wondrous items that the rules know.
pub fn wondrous(block: &StatBlock) -> impl Iterator<Item = Slug> {
    let names = items(block).map(|it| Slug::new(lists::around_parenthesis(it).0));
    names.filter(|it| {
        catalog::is_pathfinders(Category::Item, it)
            && catalog::gear(it).is_some_and(|it| !it.1.common)
    })
}

/// The `light fortification` of `+3 light fortification full plate`.
pub fn fortification(block: &StatBlock) -> Option<Slug> {
    let has = |grade: &&str| items(block).any(|it| Slug::new(it).contains(*grade));
    ["heavy-fortification", "moderate-fortification", "light-fortification"]
        .into_iter()
        .find(has)
        .map(Slug::new)
}
