//! What the beaten foes carry.

use std::collections::HashSet;

use itertools::{Either, Itertools};

use super::some_of;
use crate::model::{self, Creature, Encounter, Event, Fact, Out, Slug, Wielded};
use crate::rules::combat::powers::items;
use crate::rules::figures::Figures;
use crate::text::{counted, lists, spell_list};

/// The lines of a stat block that say what its owner has.
const GEAR_LABELS: [&str; 6] =
    ["Combat Gear", "Other Gear", "Gear", "Equipment", "Possessions", "Treasure"];

/// A line for each kind of foe that is left on the field: `Goblin x4: short sword, short bow`.
pub fn gear(encounter: &Encounter, steps: &[Vec<Event>]) -> Vec<String> {
    // Those who fell in an earlier fight have been searched already.
    let is_news = |it: &&Event| !matches!(it.what, Fact::Ended { .. } | Fact::Remarked(_));
    let mentioned =
        steps.iter().flatten().filter(is_news).flat_map(|it| it.who.iter().chain(&it.whom));
    let fought: HashSet<_> = mentioned.map(|it| it.id).collect();
    let is_beaten = |it: &&Creature| {
        let is_down = it.status.dead || Figures::of(it, &encounter.rules).is("helpless");
        let is_here = it.status.out.map_or(is_down, |it| it == Out::Surrendered);
        !it.in_party() && it.status.summoned.is_none() && is_here && fought.contains(&it.id)
    };
    let beaten = encounter.creatures.iter().filter(is_beaten);
    let spent = steps.iter().flatten().filter_map(|it| match &it.what {
        Fact::Spent { name, .. } => Some((it.who.as_ref()?.id, name)),
        _ => None,
    });
    let spent = spent.unique().into_group_map();
    let spent_by = |it: &Creature| spent.get(&it.id).map_or(&[][..], Vec::as_slice);
    let kinds = beaten.map(|it| (model::stem(it.name()), belongings(it, spent_by(it))));
    let kinds = kinds.filter(|it| !it.1.is_empty()).collect_vec();
    let counts = kinds.iter().counts();
    let told = |it: &(&str, String)| {
        format!("{}: {}", counted(model::short_name(it.0).into(), counts[it]), it.1)
    };
    some_of(kinds.iter().unique().map(told))
}

/// The label and the rest, if this part of a block lists something that its owner has.
fn labelled(part: &str) -> Option<(&str, &str)> {
    let (label, rest) =
        GEAR_LABELS.into_iter().find_map(|it| Some((it, part.trim().strip_prefix(it)?)))?;
    // A web page may lose the space after a label. After one word, that could be a longer word.
    let is_label = label.contains(' ') || !rest.starts_with(char::is_alphabetic);
    Some((label, rest.trim_start_matches([' ', ':'])))
        .filter(|it| is_label && !matches!(it.1, "" | "none"))
}

/// As its block prints them, or else as far as the rules know them.
fn belongings(Creature { sheet, status, .. }: &Creature, spent: &[&Slug]) -> String {
    let parts = sheet.text.lines().flat_map(|line| line.split("; ")).filter_map(labelled);
    let (treasure, printed): (Vec<_>, Vec<_>) = parts.partition_map(|(label, what)| match label {
        "Treasure" => Either::Left(format!("treasure: {what}")),
        _ => Either::Right(what.to_owned()),
    });
    let weapons = sheet.attacks.iter().filter(|it| !matches!(it.wielded, Wielded::Natural(_)));
    let weapons = weapons.filter(|it| !it.guessed && !it.touch).map(|it| it.name.clone());
    let known = weapons
        .chain(sheet.gear.iter().map(Slug::spoken))
        .chain(sheet.carried.iter().filter(|it| it.count > 0).map(spell_list::carried));
    // The block's words still list what it has drunk, read or thrown in the fight.
    let drunk = spent.iter().filter_map(|&name| Some((name, items::left(sheet, name)? as i32)));
    let thrown =
        status.supplies.iter().filter(|it| sheet.supplies.get(it.0).is_some_and(|had| had != it.1));
    let used = drunk.chain(thrown.map(|(name, &left)| (name, left))).collect_vec();
    let as_left = |item: &str| match used.iter().find(|it| is_printed_as(it.0, item)) {
        Some((_, 0)) => None,
        Some((name, left)) => Some(format!("{} ({left} left)", name.spoken())),
        None => Some(item.to_owned()),
    };
    let own = match printed.is_empty() {
        true => known.unique().collect_vec(),
        false => {
            printed.iter().flat_map(|it| lists::split(it, &[','])).filter_map(as_left).collect()
        }
    };
    own.into_iter().chain(treasure).join(", ")
}

/// Whether `potions of fly (2)` is the item `potion-of-fly`.
fn is_printed_as(name: &str, item: &str) -> bool {
    let item = Slug::new(item);
    name.split('-')
        .all(|word| item.split('-').any(|it| it == word || it.strip_suffix('s') == Some(word)))
}
