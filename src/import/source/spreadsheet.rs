//! Spreadsheets saved as text: a header, and a creature on each row.

use std::io::{Read, Take};

use csv::{ReaderBuilder, StringRecord};
use itertools::Itertools;

use super::LineCounter;
use super::record::ColumnRole;
use super::roster::{self, Header};
use crate::import::draft::DraftSheet;
use crate::import::findings::Findings;
use crate::import::text::clip;
use crate::import::{ImportError, LONGEST_ROW, MOST_COLUMNS};

/// How many lines of titles and notes may stand above the header.
const LOWEST_HEADER: usize = 50;
pub const DELIMITERS: &[u8] = b",;\t|";
/// Only a party is typed with a character in each column, so a longer text is not tried that way.
const LONGEST_TURNED: usize = 64 << 10;

struct SheetLayout {
    offset: usize,
    delimiter: u8,
    header: Header,
}

/// `None` if the text is no spreadsheet. `title` is the file's name, and `is_named_so` whether its
/// extension is a spreadsheet's.
pub fn read(text: &str, title: &str, is_named_so: bool) -> Option<Result<Findings, ImportError>> {
    match header_starts(text).find_map(|offset| layout_at(text, offset, title)) {
        Some(layout) => Some(rows(text, &layout)),
        None => turned(text, title)
            .or((is_named_so && is_regular(text)).then_some(Err(ImportError::NoHeader))),
    }
}

/// Where each line begins that may be the header.
pub fn header_starts(text: &str) -> impl Iterator<Item = usize> {
    let later = text.match_indices('\n').map(|(end, _)| end + 1);
    std::iter::once(0).chain(later).take(LOWEST_HEADER)
}

/// Whether its first lines each have as many of one mark, as rows do and a stat block's lines do not.
fn is_regular(text: &str) -> bool {
    let lines = text.lines().filter(|line| !line.is_empty()).take(3).collect_vec();
    let counts = |mark| lines.iter().map(move |line| line.matches(mark).count());
    lines.len() > 1
        && ",;\t|#^~".chars().any(|mark| counts(mark).all_equal_value().is_ok_and(|it| it > 1))
}

/// A sheet with its titles down the first column.
fn turned(text: &str, title: &str) -> Option<Result<Findings, ImportError>> {
    let first =
        text.lines().find(|line| !line.is_empty()).filter(|_| text.len() <= LONGEST_TURNED)?;
    delimiters_in(first).filter(|&it| it != b'|').find_map(|delimiter| {
        let records: Vec<_> = reader(text, delimiter).into_records().try_collect().ok()?;
        let filled = records.iter().filter(|row| row.iter().any(|cell| !cell.trim().is_empty()));
        let rows = filled.map(|row| (None, row.iter().take(64).collect_vec()));
        let rows = rows
            .skip_while(|(_, cells)| cells.iter().skip(1).all(|it| it.is_empty()))
            .collect_vec();
        let is_table = rows.iter().all(|(_, cells)| cells.len() > 1);
        roster::by_columns(&rows, 1, title).filter(|_| is_table)
    })
}

fn delimiters_in(line: &str) -> impl Iterator<Item = u8> {
    DELIMITERS.iter().copied().filter(|&mark| line.contains(char::from(mark)))
}

pub fn reader(text: &str, delimiter: u8) -> csv::Reader<Take<&[u8]>> {
    let mut builder = ReaderBuilder::new();
    let source = text.as_bytes().take(LONGEST_ROW as u64);
    builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(source)
}

fn layout_at(text: &str, offset: usize, title: &str) -> Option<SheetLayout> {
    // A row between bars is of a Markdown table, which is read with the rest of its note.
    let line = text[offset..].lines().next().filter(|line| !line.trim_start().starts_with('|'))?;
    delimiters_in(line).find_map(|delimiter| {
        // Any line is tried, and a record of millions of cells is many times their size.
        let end = line.match_indices(char::from(delimiter)).nth(MOST_COLUMNS);
        let line = end.map_or(line, |(end, _)| &line[..end]);
        let titles = reader(line, delimiter).into_records().next()?.ok()?;
        let header = Header::new(titles.iter(), title);
        // A table of ability scores in a note has known titles too, but neither of these.
        let enough = match (header.has(ColumnRole::is_name), header.has(ColumnRole::is_hit_points))
        {
            (true, true) => 2,
            (true, false) => 4,
            (false, true) => 8,
            (false, false) => return None,
        };
        let known = header.columns.iter().filter(|column| column.role.is_telling()).count();
        let is_markdown = delimiter == b'|' && clip(&text[offset + line.len()..], 8).contains("--");
        (known >= enough && !is_markdown).then_some(SheetLayout { offset, delimiter, header })
    })
}

fn rows(text: &str, layout: &SheetLayout) -> Result<Findings, ImportError> {
    let header = &layout.header;
    let line = LineCounter::new(text).line_at(layout.offset);
    if header.columns.len() > MOST_COLUMNS {
        return Err(ImportError::TooManyColumns);
    }
    if !header.has(ColumnRole::is_name) {
        return Err(ImportError::MissingColumn { line, column: "Name" });
    }
    if !header.has(ColumnRole::is_hit_points) {
        return Err(ImportError::MissingColumn { line, column: "HP" });
    }

    each_row(text, layout.offset, layout.delimiter, |findings, line, row| {
        findings.add(Some(line), creature(row, layout))
    })
}

/// Gives `take` each row below the header at `offset` that has anything in it, with its line.
pub fn each_row(
    text: &str,
    offset: usize,
    delimiter: u8,
    take: impl Fn(&mut Findings, usize, &StringRecord) -> Result<(), ImportError>,
) -> Result<Findings, ImportError> {
    let mut findings = Findings::default();
    let (table, mut counter) = (&text[offset..], LineCounter::new(text));
    let mut records = reader(table, delimiter).into_records();
    let titles = records.next().and_then(Result::ok);
    loop {
        // A row of empty cells takes sixteen times its size, so the reader is given only so much.
        records.reader_mut().get_mut().set_limit(LONGEST_ROW as u64);
        let Some(row) = records.next() else { break };
        if records.reader().get_ref().limit() == 0 {
            return Err(ImportError::LongRow);
        }
        let row = row.map_err(std::io::Error::from)?;
        if row.iter().all(|cell| cell.trim().is_empty()) || Some(&row) == titles.as_ref() {
            continue;
        }
        // The reader's position is that of any blank lines above the row.
        let start = row.position().map_or(0, |position| position.byte() as usize);
        let from_row = table.get(start..).unwrap_or_default().trim_start_matches('\n');
        let line = counter.line_at(text.len() - from_row.len());
        take(&mut findings, line, &row)?;
    }
    if findings.is_empty() { Err(ImportError::NoRows) } else { Ok(findings) }
}

fn creature(row: &StringRecord, layout: &SheetLayout) -> Result<DraftSheet, String> {
    let (cells, columns) = (row.len(), layout.header.columns.len());
    let miscount = format!("the row has {cells} cells and the header {columns}");
    if row.iter().skip(columns).any(|cell| !cell.trim().is_empty()) {
        let delimiter = char::from(layout.delimiter).escape_default();
        return Err(format!("{miscount}: put quotes round a cell that holds `{delimiter}`"));
    }
    let is_short = cells < columns;
    if is_short && row.iter().next_back().is_some_and(|last| last.contains('\n')) {
        return Err("a quote is never closed, and takes in the rows below it".into());
    }
    // Some programs leave off a row's empty cells at the end, so a short row may be sound.
    let mut creature = layout.header.creature(row.iter())?;
    creature.doubts.extend(is_short.then(|| format!("Figures may be missing: {miscount}.")));
    Ok(creature)
}
