//! Spreadsheets saved as text: a header, and a creature on each row.

use csv::{ReaderBuilder, StringRecord};
use itertools::Itertools;

use super::LineCounter;
use super::record::{self, RecordColumn};
use crate::import::{Import, ImportError, Imported, MOST_COLUMNS};

/// How many lines of titles and notes may stand above the header.
const LOWEST_HEADER: usize = 50;

struct Header {
    offset: usize,
    delimiter: u8,
    columns: Vec<RecordColumn>,
}

/// `None` if the text has no header, and so is no spreadsheet.
pub fn read(text: &str) -> Option<Result<Import, ImportError>> {
    let starts = std::iter::once(0).chain(text.match_indices('\n').map(|(end, _)| end + 1));
    let header = starts.take(LOWEST_HEADER).find_map(|offset| header_at(text, offset))?;
    Some(rows(text, &header))
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

fn header_at(text: &str, offset: usize) -> Option<Header> {
    let line = text[offset..].lines().next()?;
    b",;\t".iter().find_map(|&delimiter| {
        // Any line is tried, and a record of millions of cells is many times their size.
        let end = line.match_indices(char::from(delimiter)).nth(MOST_COLUMNS);
        let line = end.map_or(line, |(end, _)| &line[..end]);
        let titles = reader(line, delimiter).into_records().next()?.ok()?;
        let columns = titles.iter().map(RecordColumn::new).collect_vec();
        let has = |is: fn(&RecordColumn) -> bool| columns.iter().any(is);
        // A table of ability scores in a note has known titles too, but neither of these.
        let enough = match (has(RecordColumn::is_name), has(RecordColumn::is_hit_points)) {
            (true, true) => 2,
            (true, false) => 4,
            (false, true) => 8,
            (false, false) => return None,
        };
        let known = columns.iter().filter(|column| column.is_known()).count();
        (known >= enough).then_some(Header { offset, delimiter, columns })
    })
}

fn rows(text: &str, header: &Header) -> Result<Import, ImportError> {
    let mut counter = LineCounter::new(text);
    let line = counter.line_at(header.offset);
    if header.columns.len() > MOST_COLUMNS {
        return Err(ImportError::TooManyColumns);
    }
    if !header.columns.iter().any(RecordColumn::is_name) {
        return Err(ImportError::MissingColumn { line, column: "Name" });
    }
    if !header.columns.iter().any(RecordColumn::is_hit_points) {
        return Err(ImportError::MissingColumn { line, column: "HP" });
    }

    let table = &text[header.offset..];
    let mut records = reader(table, header.delimiter).into_records();
    let titles = records.next().and_then(Result::ok);
    let mut import = Import::default();
    for row in records {
        let row = row.map_err(std::io::Error::from)?;
        if row.iter().all(|cell| cell.trim().is_empty()) || Some(&row) == titles.as_ref() {
            continue;
        }
        // The reader's position is that of any blank lines above the row.
        let start = row.position().map_or(0, |position| position.byte() as usize);
        let from_row = table.get(start..).unwrap_or_default().trim_start_matches('\n');
        let line = counter.line_at(text.len() - from_row.len());
        import.add(Some(line), creature(&row, header))?;
    }
    if import == Import::default() { Err(ImportError::NoRows) } else { Ok(import) }
}

fn creature(row: &StringRecord, header: &Header) -> Result<Imported, String> {
    let (cells, columns) = (row.len(), header.columns.len());
    let miscount = format!("the row has {cells} cells and the header {columns}");
    if row.iter().skip(columns).any(|cell| !cell.trim().is_empty()) {
        let delimiter = char::from(header.delimiter).escape_default();
        return Err(format!("{miscount}: put quotes round a cell that holds `{delimiter}`"));
    }
    let is_short = cells < columns;
    if is_short && row.iter().next_back().is_some_and(|last| last.contains('\n')) {
        return Err("a quote is never closed, and takes in the rows below it".into());
    }
    // Some programs leave off a row's empty cells at the end, so a short row may be sound.
    let mut creature = record::read(header.columns.iter().zip(row))?;
    creature.doubts.extend(is_short.then(|| format!("Figures may be missing: {miscount}.")));
    Ok(creature)
}
