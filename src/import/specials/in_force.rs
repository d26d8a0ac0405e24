//! The spells and the rage that a block is printed with, which its base statistics leave out.

use super::exceptions::spells_among;
use super::words::{Text, has};
use crate::import::text::clip;
use crate::model::Slug;

/// No list of them is so long, in bytes.
const LONGEST_LIST: usize = 400;

/// `Base Statistics Without barkskin and bull's strength, the druid's statistics are AC 23`.
pub fn read(text: &str) -> Vec<Slug> {
    let Some((_, rest)) = text.split_once("Base Statistics") else { return Vec::new() };
    let list = Text::new(clip(rest, LONGEST_LIST).split("statistics").next().unwrap_or_default());
    let words = list.words();
    let rage = has("not raging", &words).then(|| Slug::new("rage"));
    spells_among(&words).into_iter().chain(rage).collect()
}
