//! The spells and the rage that a block is printed with, and those that it takes before a fight.

use itertools::Itertools;

use super::exceptions::spells_among;
use super::words::{Text, has};
use crate::import::text::clip;
use crate::model::{Instant, Sheet, Slug};
use crate::rules::engine::catalog::Category;

/// No list of them is so long, in bytes.
const LONGEST_LIST: usize = 400;
const NEXT_HEADINGS: [&str; 4] = ["During Combat", "Morale", "Statistics", "STATISTICS"];

/// `Base Statistics Without barkskin and bull's strength, the druid's statistics are AC 23`.
pub fn read(text: &str) -> Vec<Slug> {
    let Some((_, rest)) = text.split_once("Base Statistics") else { return Vec::new() };
    let list = Text::new(clip(rest, LONGEST_LIST).split("statistics").next().unwrap_or_default());
    let words = list.words();
    let rage = has("not raging", &words).then(|| Slug::new("rage"));
    spells_among(&words).into_iter().chain(rage).collect()
}

/// `Before Combat The ranger casts barkskin and drinks a potion of fly.` It leaves out a spell that gives
/// temporary hit points, since the printed hit points hold those, and an immunity to spells that the block lists.
pub fn before_combat(sheet: &Sheet) -> Vec<Slug> {
    let Some((_, rest)) = sheet.text.split_once("Before Combat") else { return Vec::new() };
    let rest = clip(rest, LONGEST_LIST);
    let paragraph =
        NEXT_HEADINGS.iter().fold(rest, |text, it| text.split(it).next().unwrap_or(text));
    let lasts = |name: &Slug| {
        Category::Spell.get(name).is_some_and(|(_, it)| {
            let is_printed =
                |form: &Slug| Category::Spell.has(form) && sheet.defenses.immune.contains(form);
            it.harmless
                && !it.choices.iter().any(is_printed)
                && (!it.effects.is_empty() || (it.told && it.lasts.is_some()))
                && !it.used.iter().any(|it| matches!(it, Instant::Temporary(..)))
        })
    };
    let paragraph = Text::new(paragraph);
    spells_among(&paragraph.words()).into_iter().filter(lasts).unique().collect()
}
