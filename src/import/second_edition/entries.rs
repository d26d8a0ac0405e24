//! Groups labels by creature, and finds where each value ends.

use std::ops::Range;

use itertools::Itertools;

use super::figures::leading;
use super::labels::{self, Field, Label};
use super::{BAR, Values};
use crate::import::grammar::begins_block;
use crate::import::text::clip;

/// No book prints more creatures side by side.
pub const MOST_ABREAST: usize = 16;
/// In bytes, for all of a row's columns.
const LONGEST_VALUE: usize = 1_000;
/// More text than this between two labels is prose, and ends an entry.
const LONGEST_GAP: usize = 200;

pub struct Entry<'a> {
    /// From its first label to the end of its last value.
    pub span: Range<usize>,
    values: Vec<(Field, &'a str)>,
}

#[derive(Clone, Copy)]
struct Item<'a> {
    label: Label,
    value: &'a str,
    /// What stands between the value above and this label: a name, perhaps.
    gap: &'a str,
}

impl Item<'_> {
    fn follows_words(&self) -> bool {
        self.gap.contains(char::is_alphabetic)
    }

    /// Whether prose, another paragraph or a later edition's block comes before it.
    fn stands_apart(&self) -> bool {
        self.gap.len() > LONGEST_GAP
            || self.gap.split_once("\n\n").is_some_and(|it| it.1.contains(char::is_alphabetic))
            || self.gap.lines().any(begins_block)
    }
}

/// A label that comes again begins the next entry.
pub fn all(text: &str) -> impl Iterator<Item = Entry<'_>> {
    let mut items = items(text).peekable();
    let mut run: Vec<Item<'_>> = Vec::new();
    std::iter::from_fn(move || {
        while let Some(&item) = items.peek() {
            let is_again = run.iter().any(|it| it.label.field == item.label.field);
            if is_again && !item.follows_words() {
                // The next entry began with labels that this one lacks.
                let cut = run.iter().rposition(Item::follows_words).filter(|&at| at > 0);
                let later = run.split_off(cut.unwrap_or(run.len()));
                return entry(&std::mem::replace(&mut run, later));
            } else if is_again || item.stands_apart() && !run.is_empty() {
                break;
            }
            run.extend(items.next());
        }
        entry(&std::mem::take(&mut run))
    })
}

fn entry<'a>(run: &[Item<'a>]) -> Option<Entry<'a>> {
    let (first, last) = (run.first()?, run.last()?);
    let values = run.iter().map(|item| (item.label.field, item.value)).collect();
    Some(Entry { span: first.label.start..last.label.value + last.value.len(), values })
}

fn items(text: &str) -> impl Iterator<Item = Item<'_>> {
    // `THAC0: 7-8 HD: 13` is one value.
    let is_in_value = |label: &Label| {
        label.field == Field::HitDice
            && text[label.start..label.value].contains(':')
            && text[..label.start].trim_end_matches(' ').ends_with(|c: char| c.is_ascii_digit())
            && text[label.start..].starts_with("HD")
    };
    let mut labels = labels::all(text).filter(move |label| !is_in_value(label)).peekable();
    let mut end = 0;
    std::iter::from_fn(move || {
        let label = labels.next()?;
        let next = labels.peek().map_or(text.len(), |next| next.start);
        let item =
            Item { label, value: value(&text[label.value..next]), gap: &text[end..label.start] };
        end = label.value + item.value.len();
        Some(item)
    })
}

/// The start of what lies between one label and the next.
fn value(between: &str) -> &str {
    let between = clip(between, LONGEST_VALUE);
    // In a list, a line may be wrapped anywhere.
    let is_listed =
        between.trim_end().ends_with(';') && between.len() < LONGEST_GAP && !between.contains(':');
    let mut depth = 0;
    let end = between.char_indices().find(|&(at, c)| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        let (before, after) = (&between[..at], &between[at + c.len_utf8()..]);
        let goes_on = || before.ends_with(['/', ',', '-', '+']) || before.ends_with(" or");
        match c {
            ')' => depth < 0,
            ';' => depth == 0,
            '.' => {
                depth == 0
                    && (after.is_empty() || after.starts_with([' ', '\n']))
                    && !after.contains(BAR)
            }
            '\n' => after.starts_with('\n') || !(is_listed || goes_on() || after.starts_with('/')),
            _ => false,
        }
    });
    between[..end.map_or(between.len(), |it| it.0)].trim_end_matches([' ', ',', '\n', '(', BAR])
}

impl Entry<'_> {
    /// A spreadsheet's header has the labels too, but no figures after them.
    pub fn is_creature(&self) -> bool {
        let has = |field| self.values.iter().any(|it| it.0 == field);
        let ac = self.values.iter().find(|it| it.0 == Field::Ac && !it.1.is_empty());
        let telling = self.values.iter().find(|it| it.0.is_telling() && !it.1.is_empty());
        ac.zip(telling).is_some_and(|(ac, it)| leading(ac.1).or(leading(it.1)).is_some())
            && (has(Field::HitDice) || has(Field::HitPoints) || has(Field::Movement))
    }

    /// How many creatures stand side by side in it.
    pub fn abreast(&self) -> usize {
        let figures = [Field::Ac, Field::HitDice, Field::HitPoints, Field::Thac0];
        let rows = self.values.iter().filter(|it| figures.contains(&it.0));
        rows.map(|it| it.1.split(BAR).count()).max().unwrap_or(1).min(MOST_ABREAST)
    }

    /// A row with one cell is for every column.
    pub fn column(&self, column: usize) -> Values {
        let cell = |row: &str| {
            let cell = if row.contains(BAR) { row.split(BAR).nth(column)? } else { row };
            Some(cell.split_whitespace().join(" ")).filter(|cell| !cell.is_empty())
        };
        self.values.iter().filter_map(|&(field, row)| Some((field, cell(row)?))).collect()
    }
}
