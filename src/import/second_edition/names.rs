//! Finds an entry's name: before its first label, on a line above, or at the head of its column.

use itertools::Itertools;

use super::BAR;
use super::entries::Entry;
use super::labels::{self, Field};
use crate::import::grammar::{is_name, proper_name, topics};
use crate::import::page::Page;
use crate::import::text::{capitalised, clip, has_digit};

/// How many lines may stand between a name and its table.
const FURTHEST: usize = 6;
/// Before a bracket, more words than this are a sentence.
const LONGEST_NAME: usize = 5;

pub struct Heading {
    /// The line on which the creature's text begins.
    pub line: usize,
    /// One for each column, or none.
    pub names: Vec<String>,
}

/// `title` is the name of the note, for a creature that has no other.
pub fn heading(page: &Page, entry: &Entry<'_>, title: Option<&str>) -> Heading {
    let line = page.line_at(entry.span.start);
    let abreast = entry.abreast();
    let stated = (0..abreast).map(|column| entry.column(column).remove(&Field::Name));
    if let Some(names) = stated.collect() {
        return Heading { line, names };
    }
    let text = &page.from(0)[..entry.span.start];
    let lead = &text[text.ceil_char_boundary(text.len().saturating_sub(300))..];
    if let Some(name) = lead.rsplit('\n').next().and_then(in_lead).filter(|_| abreast == 1) {
        return Heading { line, names: vec![name] };
    }
    if abreast > 1 {
        return columns(page, line, abreast);
    }
    let found = above(page, line);
    let name = found.and_then(|line| in_lead(page.line(line))).or(title.map(str::to_owned));
    Heading { line: found.unwrap_or(line), names: name.into_iter().collect() }
}

/// The nearest line above that is written as a name, short of the entry before.
fn above(page: &Page, line: usize) -> Option<usize> {
    let lines = (line.saturating_sub(FURTHEST)..line).rev();
    let mut lines = lines.take_while(|&line| labels::all(clip(page.line(line), 300)).count() < 2);
    lines.find(|&line| {
        let text = clip(page.line(line), 300);
        let is_field = labels::all(text).any(|label| label.start == 0 && label.value < text.len());
        let is_lead = text.ends_with([':', '(']) && !text.contains(';');
        !is_field
            && (is_lead || is_name(text))
            && topics::name_in(text.trim_end_matches(':')).is_some()
    })
}

/// `Black` under the title `Bear` is `Bear, Black`.
fn columns(page: &Page, line: usize, abreast: usize) -> Heading {
    let cells = line.checked_sub(1).map_or("", |head| page.line(head)).split(BAR).map(str::trim);
    let cells = cells.filter(|cell| !cell.is_empty()).collect_vec();
    let Some(cells) = cells.len().checked_sub(abreast).map(|extra| &cells[extra..]) else {
        return Heading { line, names: Vec::new() };
    };
    let found = above(page, line - 1).filter(|&at| !page.line(at).contains(BAR));
    let title = found.map_or("", |at| page.line(at));
    let name = |cell: &&str| match cell.to_lowercase().contains(&title.to_lowercase()) {
        true => (*cell).to_owned(),
        false => format!("{}, {cell}", proper_name(title)),
    };
    Heading { line: found.unwrap_or(line - 1), names: cells.iter().map(name).collect() }
}

/// The name in `Ditch Bandits (6):`, `4. Cellar. 3 giant rats (` or `Brother Aldo, C3:`.
fn in_lead(lead: &str) -> Option<String> {
    let lead = lead.trim_end_matches([' ', ':', '(', '[', ',', ';', '.', '-', '—', BAR]);
    // The stop in `St. Aldo` ends no sentence.
    let stops =
        lead.match_indices(". ").chain(lead.match_indices(": ")).chain(lead.match_indices("). "));
    let stops = stops.filter(|&(at, _)| {
        let word = lead[..at].rsplit(' ').next().unwrap_or_default();
        !(word.len() <= 3 && word.starts_with(char::is_uppercase))
    });
    let sentence = &lead[stops.map(|(at, stop)| at + stop.len()).max().unwrap_or(0)..];

    let name = match sentence.split_once(" (") {
        Some((name, count)) if has_digit(count) => name,
        _ => sentence,
    };
    let name = match name.split_once(", ") {
        Some((name, class)) if has_digit(class) && name.split(' ').count() < LONGEST_NAME => name,
        _ => name,
    };
    let words = name.split(' ').collect_vec();
    let is_count = |word: &&str| {
        let counts = "a an the two three four five six seven eight nine ten twelve";
        word.starts_with(char::is_numeric) || counts.split(' ').any(|count| count == *word)
    };
    let is_sentence =
        !is_name(name) || words.len() > LONGEST_NAME || words[0].starts_with(char::is_numeric);
    let count = words[..words.len() - 1].iter().rposition(is_count).filter(|_| is_sentence);
    let words = &words[count.map_or(0, |at| at + 1)..];
    let name =
        words.iter().map(|&word| match word.starts_with(char::is_lowercase) && is_sentence {
            true => capitalised(word),
            false => word.to_owned(),
        });
    Some(name.collect_vec().join(" "))
        .filter(|name| name.contains(char::is_alphabetic) && words.len() <= 2 * LONGEST_NAME)
}
