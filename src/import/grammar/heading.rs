//! The line at the head of a block that has its name.

use itertools::Itertools;

use super::topics;
use crate::import::stat_block::label::{self, BlockLabel};
use crate::import::stat_block::{figure, kind};
use crate::import::text::{capitalised, clip, has_digit, small_words};
use crate::model::Sheet;

/// Splits `Goblin CR 1/3` into the name and the rest of the line.
pub fn title(line: &str) -> Option<(&str, &str)> {
    let head = clip(line, 2 * Sheet::LONGEST_NAME);
    head.match_indices("CR").chain(head.match_indices("cr ")).find_map(|(at, _)| {
        let (name, rest) = line.split_at(at);
        let (_, rating) = label::at(rest)?;
        let after =
            rating.trim_start_matches(|c: char| c.is_ascii_digit() || "/-—.MR) ".contains(c));
        let ends = after.is_empty() && !rating.ends_with('.')
            || matches!(
                label::at(after.trim_start_matches([',', ';', '(', ' '])),
                Some((BlockLabel::Xp, _))
            )
            || kind::at(after.trim_start_matches([';', ' '])).is_some_and(|line| line.whole)
            || after.contains(" hp ");
        let name = name.trim_end_matches([' ', '(', ',', ':', '-', '—', '|', ';']);
        // An adventure's one-line block has `Krusk: Male half-orc Bbn3; CR 3`.
        let race = [": Male ", ": Female "].iter().find_map(|gender| name.find(gender));
        let name = &name[..race.unwrap_or(name.len())];
        let is_rating = figure::begins(rating) && !rating.starts_with('+');
        let is_name =
            name.contains(char::is_alphanumeric) && !is_entry(name) && !topics::is_paper(name);
        (ends && is_rating && is_name).then_some((name, rest))
    })
}

/// Whether a line could be a name: short, and neither a sentence nor a field.
pub fn is_short(line: &str) -> bool {
    let is_field = label::at(line)
        .is_some_and(|(label, value)| label.is_figure() || value.is_empty() || has_digit(value));
    line.split(' ').nth(12).is_none()
        && line.contains(char::is_alphabetic)
        && !line.ends_with(['.', ',', ';', '!', '?'])
        && !is_field
}

/// `Race: Elf`, and not `Name: Tam` or `Area 3: Goblin`.
pub fn is_entry(line: &str) -> bool {
    let is_name = matches!(label::at(line), Some((BlockLabel::Name, _)));
    let is_key = |key: &str| label::alone(key).is_some() || key.starts_with("Level ");
    !is_name && line.split_once(':').is_some_and(|(key, _)| is_key(key))
}

/// Whether it holds the marks of a list, a template or a row of some program's.
pub fn is_code(name: &str) -> bool {
    ["['", "[\"", "{{", "<%", "${", "\":"].iter().any(|mark| name.contains(mark))
        || ['#', '|'].iter().any(|&mark| name.matches(mark).count() > 1)
}

/// Whether any word but the first is this label, with its value.
pub fn has_label(line: &str, wanted: BlockLabel) -> bool {
    let mut words = line.match_indices(' ').map(|(at, _)| &line[at + 1..]);
    words.any(|word| label::at(word).is_some_and(|(label, _)| label == wanted))
}

/// Whether a line is written as a name is: short, and with capitals.
pub fn is_name(line: &str) -> bool {
    is_short(line)
        && !line.starts_with(char::is_lowercase)
        && !line.contains(';')
        && small_words(line, 4) <= 1
}

/// `GIANT OF THE MOOR` as `Giant of the Moor`. Any other name stays as it is.
pub fn proper_name(name: &str) -> String {
    if name.contains(char::is_lowercase) {
        return name.to_owned();
    }
    let word = |(index, word): (usize, &str)| {
        let is_numeral = word.len() <= 4 && word.chars().all(|c| "IVX".contains(c));
        if is_numeral || has_digit(word) {
            word.to_owned()
        } else if index > 0 && ["OF", "THE", "AND", "IN"].contains(&word) {
            word.to_lowercase()
        } else {
            word.split_inclusive('-').map(capitalised).collect()
        }
    };
    name.split(' ').enumerate().map(word).join(" ")
}
