//! Finds what a typed name means: an exact match first, then a unique prefix.

use std::str::FromStr;

use itertools::Itertools;
use strum::{VariantArray, VariantNames};

use crate::dice::LARGEST_FIGURE;
use crate::model::{Creature, CreatureId, Encounter, folded};

/// How many names a message lists.
const LISTED: usize = 12;

enum Miss<'n> {
    Unknown,
    Ambiguous(Vec<&'n str>),
}

fn find<'n, T>(typed: &str, choices: impl Iterator<Item = (&'n str, T)>) -> Result<T, Miss<'n>> {
    let key = folded(typed);
    let mut begun = Vec::new();
    for (name, choice) in choices {
        match folded(name) {
            whole if whole == key => return Ok(choice),
            whole if !key.is_empty() && whole.starts_with(&key) => begun.push((name, choice)),
            _ => {}
        }
    }
    match begun.into_iter().at_most_one() {
        Ok(only) => only.map(|(_, choice)| choice).ok_or(Miss::Unknown),
        Err(several) => Err(Miss::Ambiguous(several.map(|(name, _)| name).collect())),
    }
}

fn list(names: &[&str]) -> String {
    let more = if names.len() > LISTED {
        format!(" and {} more", names.len() - LISTED)
    } else {
        String::new()
    };
    names.iter().take(LISTED).join(", ") + &more
}

/// The choice that `typed` names. `noun` is what the choices are, for the message.
pub fn choose<'n, T>(
    noun: &str,
    typed: &str,
    choices: impl IntoIterator<Item = (&'n str, T), IntoIter: Clone>,
) -> Result<T, String> {
    let choices = choices.into_iter();
    find(typed, choices.clone()).map_err(|miss| match miss {
        Miss::Ambiguous(names) => format!("`{typed}` could be {}", list(&names)),
        Miss::Unknown => {
            let names = choices.map(|(name, _)| name).collect_vec();
            let hint = match names.len() {
                1..=LISTED => format!(": there is {}", list(&names)),
                _ => suggestion(typed, names.into_iter()),
            };
            format!("there is no {noun} `{typed}`{hint}")
        }
    })
}

/// One of the variants of a word enum.
pub fn word<T: VariantNames + VariantArray + Copy>(noun: &str, typed: &str) -> Result<T, String> {
    let names = <T as VariantNames>::VARIANTS.iter().copied();
    choose(noun, typed, names.zip(<T as VariantArray>::VARIANTS.iter().copied()))
}

/// The end of a message about an unknown name: the known one that it is a slip for, if any.
pub fn suggestion<'n>(typed: &str, names: impl Iterator<Item = &'n str>) -> String {
    let typed: String = folded(typed).chars().take(40).collect();
    let near = names
        .map(|name| (strsim::jaro(&typed, &folded(name)), name))
        .filter(|(score, _)| *score > 0.8);
    near.max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| format!("; did you mean `{name}`?"))
        .unwrap_or_default()
}

/// By name, or failing that by tag.
pub fn creature(encounter: &Encounter, typed: &str) -> Result<CreatureId, String> {
    let creatures = || encounter.creatures.iter();
    // Keys send names exactly, and folding a thousand of them would cost a frame.
    if let Some(exact) = creatures().find(|it| it.name() == typed) {
        return Ok(exact.id);
    }
    let named = creatures().map(|it| (it.name(), it.id));
    let tag =
        char::from_str(typed.trim_start_matches('#')).ok().map(|tag| tag.to_ascii_uppercase());
    match (find(typed, named.clone()), creatures().find(|it| tag.is_some() && it.status.tag == tag))
    {
        (Ok(id), _) => Ok(id),
        (Err(Miss::Unknown), Some(tagged)) => Ok(tagged.id),
        _ => choose("creature", typed, named),
    }
}

/// A list of names, in which `party`, `foes`, `all` and `goblin*` each stand for several.
pub fn creatures(encounter: &Encounter, items: &[String]) -> Result<Vec<CreatureId>, String> {
    creatures_among(encounter, items, |_| true)
}

/// As [`creatures`], with each group cut down to those that `counts` picks.
pub fn creatures_among(
    encounter: &Encounter,
    items: &[String],
    counts: fn(&Creature) -> bool,
) -> Result<Vec<CreatureId>, String> {
    let named =
        |typed: &str| encounter.creatures.iter().find(|it| folded(it.name()) == folded(typed));
    if let Some(whole) = (items.len() > 1).then(|| named(&items.join(","))).flatten() {
        return Ok(vec![whole.id]);
    }
    let mut ids = Vec::new();
    for item in items.iter().unique() {
        let key = folded(item);
        let is_group = matches!(&*key, "party" | "foes" | "all") || key.ends_with('*');
        if !is_group || named(item).is_some() {
            ids.push(creature(encounter, item)?);
            continue;
        }
        let group = encounter.creatures.iter().filter(|it| match key.strip_suffix('*') {
            Some(start) => folded(it.name()).starts_with(start),
            None => key == "all" || it.in_party() == (key == "party"),
        });
        let before = ids.len();
        ids.extend(group.filter(|it| counts(it)).map(|it| it.id));
        if ids.len() == before {
            return Err(format!("`{item}` matches nobody"));
        }
    }
    Ok(ids.into_iter().unique().collect())
}

/// A whole number from `least` up to the limit on figures.
pub fn number(noun: &str, typed: &str, least: i32) -> Result<i32, String> {
    let typed = typed.trim().replace(['–', '−'], "-");
    let digits = typed.strip_prefix(['+', '-']).unwrap_or(&typed);
    if digits.is_empty() || !digits.bytes().all(|b| b.is_ascii_digit()) {
        return Err(format!("{noun} must be a whole number, not `{typed}`"));
    }
    let least = least.max(-LARGEST_FIGURE);
    let number = typed.parse().ok().filter(|number| (least..=LARGEST_FIGURE).contains(number));
    number.ok_or_else(|| format!("{noun} must be from {least} to {LARGEST_FIGURE}, not {typed}"))
}
