//! Tells that two texts in different layouts are of one creature. An earlier release laid out a
//! spreadsheet's row otherwise than this one does.

use std::collections::HashSet;

use super::kept::read_again;
use super::stat_block::label::LABELS;
use crate::model::Sheet;

/// All that is read from a text, in a form that can be compared.
pub fn figures_of(text: &str) -> Option<String> {
    let read = read_again(text)?;
    let sheet = Sheet { name: String::new(), text: String::new(), ..read.sheet.clone() };
    Some(format!("{sheet:?}"))
}

/// Whether the new text has no word that the old one lacks, but for its labels and headings.
pub fn adds_no_words(old: &str, new: &str) -> bool {
    let spellings = LABELS.iter().flat_map(|(_, all)| all).map(String::as_str);
    let known: HashSet<_> = spellings.chain([old]).flat_map(words).collect();
    words(new).all(|word| known.contains(&word))
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphabetic()).filter(|it| !it.is_empty()).map(str::to_lowercase)
}
