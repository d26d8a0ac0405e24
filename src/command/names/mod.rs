//! Finds what a typed name means: an exact match first, then a unique prefix.

mod directory;

use std::borrow::Borrow;
use std::ops::RangeInclusive;

use itertools::Itertools;
use strum::{VariantArray, VariantNames};

pub use directory::{creature, creatures, creatures_among};

use crate::dice::LARGEST_FIGURE;
use crate::model::folded;

/// How many names a message lists.
const LISTED: usize = 12;

fn list(names: &[&str]) -> String {
    let more = (names.len() > LISTED).then(|| format!(" and {} more", names.len() - LISTED));
    names.iter().take(LISTED).join(", ") + &more.unwrap_or_default()
}

/// The choice that `typed` names. `noun` is what the choices are, for the message.
pub fn choose<'n, T>(
    noun: &str,
    typed: &str,
    choices: impl IntoIterator<Item = (&'n str, T), IntoIter: Clone>,
) -> Result<T, String> {
    let (choices, key) = (choices.into_iter(), folded(typed));
    let mut begun = Vec::new();
    for (name, choice) in choices.clone() {
        match folded(name) {
            whole if whole == key => return Ok(choice),
            whole if !key.is_empty() && whole.starts_with(&key) => begun.push((name, choice)),
            _ => {}
        }
    }
    match begun.into_iter().at_most_one() {
        Ok(Some((_, only))) => Ok(only),
        Ok(None) => Err(unknown(noun, typed, choices.map(|it| it.0))),
        Err(several) => Err(ambiguous(typed, &several.map(|it| it.0).collect_vec())),
    }
}

/// As [`choose`], where the choices are only names.
pub fn pick<'n, T: Borrow<str> + ?Sized>(
    noun: &str,
    typed: &str,
    names: impl IntoIterator<Item = &'n T>,
) -> Result<&'n T, String> {
    choose(noun, typed, names.into_iter().map(|name| (name.borrow(), name)).collect_vec())
}

fn ambiguous(typed: &str, names: &[&str]) -> String {
    format!("`{typed}` could be {}", list(names))
}

fn unknown<'n>(noun: &str, typed: &str, names: impl Iterator<Item = &'n str>) -> String {
    let names = names.collect_vec();
    let hint = match names.len() {
        1..=LISTED => format!(": there is {}", list(&names)),
        _ => suggestion(typed, names.into_iter()),
    };
    format!("there is no {noun} `{typed}`{hint}")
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

/// A whole number from `least` up to the limit on figures.
pub fn number(noun: &str, typed: &str, least: i32) -> Result<i32, String> {
    number_within(noun, typed, least.max(-LARGEST_FIGURE)..=LARGEST_FIGURE)
}

pub fn number_within(noun: &str, typed: &str, range: RangeInclusive<i32>) -> Result<i32, String> {
    let typed = typed.trim().replace(['–', '−'], "-");
    let digits = typed.strip_prefix(['+', '-']).unwrap_or(&typed);
    if digits.is_empty() || !digits.bytes().all(|b| b.is_ascii_digit()) {
        return Err(format!("{noun} must be a whole number, not `{typed}`"));
    }
    let (least, most) = (range.start(), range.end());
    let number = typed.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("{noun} must be from {least} to {most}, not {typed}"))
}
