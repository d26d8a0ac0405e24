//! The weaknesses that are no vulnerability to a type of damage, as features that rules can test for.

use itertools::Itertools;

use crate::import::stat_block::{BlockLabel, StatBlock, lists};
use crate::model::{DamageType, Sheet, Slug};
use crate::rules::engine::catalog;

/// A limit for malformed input: no real creature has so many.
const MOST_ITEMS: usize = 40;
/// How the words begin by which books call something a weakness.
const WEAKNESS: [&str; 3] = ["vulnerab", "suscept", "allerg"];
/// In a plant's name.
const FUNGI: [&str; 6] = ["fungus", "fungal", "fungi", "mold", "mould", "mushroom"];
const AS_CRYSTAL: [&str; 4] = [
    "as a crystalline creature",
    "is a crystalline creature",
    "were a crystalline creature",
    "are crystalline creatures",
];

pub fn read(block: &StatBlock, sheet: &Sheet) -> Vec<Slug> {
    let names = |label| lists::items(block.text(label)).filter_map(lists::name).take(MOST_ITEMS);
    // A weakness that is called `poison` must not grant the ability of that name.
    let weaknesses = names(BlockLabel::Weaknesses).filter_map(|name| {
        let is_own = !is_to_damage(&name)
            && (catalog::feature(&name).is_none() || has_stem(&name, &WEAKNESS));
        in_rules_words(&name).or(is_own.then_some(name))
    });
    // The 3.5 SRD has them among the qualities.
    let qualities = names(BlockLabel::Qualities).filter_map(|name| in_rules_words(&name));

    let is_fungus = sheet.creature_type.as_deref() == Some("plant")
        && Slug::new(&sheet.name).split('-').any(|word| FUNGI.contains(&word));
    let mut paragraphs = block.specials.iter().map(|it| &it.paragraph);
    let is_crystal = paragraphs.any(|text| AS_CRYSTAL.iter().any(|it| text.contains(it)));
    let substances = [is_fungus.then_some("fungus"), is_crystal.then_some("crystalline")];
    let substances = substances.into_iter().flatten().map(Slug::new);
    weaknesses.chain(qualities).chain(substances).unique().collect()
}

/// `Vulnerable to cold and fire`, which its defences hold.
fn is_to_damage(name: &str) -> bool {
    name.split('-').all(|word| {
        ["to", "and", "or", "damage"].contains(&word)
            || word.starts_with("vulnerab")
            || word.parse::<DamageType>().is_ok()
    })
}

fn has_stem(name: &str, stems: &[&str]) -> bool {
    name.split('-').any(|word| stems.iter().any(|stem| word.starts_with(stem)))
}

/// Books have several ways to say each of those that spells ask about.
fn in_rules_words(name: &str) -> Option<Slug> {
    let has = |stems: &[&str]| has_stem(name, stems);
    let is_of_sun = name.split('-').any(|word| ["sun", "sunlight", "daylight"].contains(&word));
    Some(Slug::new(match name {
        "blind" | "blindness" | "sightless" => "blind",
        "vampire-weakness" | "vampire-weaknesses" | "vampiric-weaknesses" => "vampire-weaknesses",
        "light-blindness" => "light-blindness",
        _ if has(&["light"]) && has(&["sensitiv"]) && !has(&["lightning"]) => "light-sensitivity",
        _ if is_of_sun && has(&["powerless"]) => "sunlight-powerlessness",
        _ if is_of_sun && has(&WEAKNESS) => "vulnerability-to-sunlight",
        _ => return None,
    }))
}
