//! AD&D 2nd edition's monster tables and the one-line entries of its modules.
//!
//! They share labels with later stat blocks, but AC descends and damage is a range, so an entry is
//! known by a label that only they have, such as `THAC0`. `labels` finds the labels in a text,
//! `entries` groups them by creature, and `sheet` makes a sheet of each.

mod attacks;
mod entries;
mod figures;
mod labels;
mod names;
mod sheet;

use crate::import::draft::DraftSheet;
use std::collections::BTreeMap;

use super::ImportError;
use super::findings::Findings;
use super::grammar::{self, NO_NAME};
use super::page::{Page, RawLine};
use super::text::tidy;
use entries::Entry;
use labels::Field;

/// Parts a table's cells once its tabs are tidied away.
const BAR: char = '|';

/// A quick look, which spares other texts a second reading.
pub fn may_be_in(text: &str) -> bool {
    let marks = ["THAC", "Thac", "thac", "#A", "# A", "#at", ". of Att", ". of att", ". OF ATT"];
    marks.iter().any(|mark| text.contains(mark))
}

/// Every entry, and any later edition's blocks between them. `None` if there is no entry.
pub fn read(
    lines: impl Iterator<Item = RawLine>,
    title: Option<&str>,
) -> Result<Option<Findings>, ImportError> {
    let page = Page::new(lines.map(barred))?;
    let mut findings = Findings::default();
    let mut is_taken = vec![false; page.lines.len()];
    let mut entries = entries::all(page.from(0)).filter(Entry::is_creature).peekable();
    while let Some(entry) = entries.next() {
        let heading = names::heading(&page, &entry, title);
        let (first, last) = (page.line_at(entry.span.start), page.line_at(entry.span.end - 1));
        is_taken[heading.line..=last].fill(true);

        let next = entries.peek().map(|next| names::heading(&page, next, title).line);
        let mut below = last + 1..next.unwrap_or(page.lines.len()).max(last + 1);
        let end = below.end;
        let end = below.find(|&line| grammar::begins_block(page.line(line))).unwrap_or(end);
        let text = page.text(heading.line..end);

        let number = page.lines[first].number();
        if heading.names.is_empty() {
            findings.add(number, Err(NO_NAME.into()))?;
        }
        for (column, name) in heading.names.iter().enumerate() {
            let draft = sheet::draft(name, &entry.column(column), None);
            findings.add(number, draft.map(|draft| draft.keeping(text)))?;
        }
    }
    if findings.is_empty() {
        return Ok(None);
    }
    let others = (0..page.lines.len()).filter(|&line| !is_taken[line]).map(|line| RawLine {
        text: page.line(line).replace(BAR, " "),
        number: page.lines[line].number(),
        mark: page.lines[line].mark,
    });
    let others = grammar::read_standard(&Page::new(others)?, &findings)?;
    findings.extend(others).map(|()| Some(findings))
}

/// A note or a spreadsheet's row was read as Pathfinder's. With a THAC0 in it, it is read again.
pub fn reread(draft: &DraftSheet) -> Option<Result<DraftSheet, String>> {
    let read = &draft.sheet;
    if read.touch.is_some() || read.bab.is_some() || !may_be_in(&read.text) {
        return None;
    }
    let mut values = BTreeMap::new();
    for (field, value) in entries::all(&read.text).flat_map(|entry| entry.column(0)) {
        values.entry(field).or_insert(value);
    }
    let again = || sheet::draft(&read.name, &values, Some(read)).map(|it| it.keeping(&read.text));
    values.keys().any(|field| field.is_telling()).then(again)
}

type Values = BTreeMap<Field, String>;

fn barred(line: RawLine) -> RawLine {
    let cells: Vec<_> =
        line.text.trim().splitn(entries::MOST_ABREAST + 2, '\t').map(tidy).collect();
    RawLine { text: cells.join(&format!(" {BAR} ")), ..line }
}
