//! The 3.5 SRD prints related creatures side by side in one table. This sets them one below another.

use itertools::Itertools;

use crate::import::page::RawLine;

/// No book prints more, and each one repeats every label.
const MOST_COLUMNS: usize = 16;

pub fn unstack(lines: Vec<RawLine>) -> Vec<RawLine> {
    let mut unstacked = Vec::with_capacity(lines.len());
    let is_row = |line: &RawLine| line.text.contains('\t');
    for (_, table) in &lines.into_iter().chunk_by(is_row) {
        let table = table.collect_vec();
        match table.iter().find_map(creatures_in) {
            Some(count) => unstacked.extend((0..count).flat_map(|at| column(&table, at, count))),
            None => unstacked.extend(table),
        }
    }
    unstacked
}

fn cells(row: &RawLine) -> Vec<&str> {
    row.text.trim().split('\t').collect()
}

/// How many creatures a Hit Dice row is for, if more than one.
fn creatures_in(row: &RawLine) -> Option<usize> {
    let count = row.text.split('\t').filter(|cell| cell.trim_end().ends_with("hp)")).count();
    (2..=MOST_COLUMNS).contains(&count).then_some(count)
}

fn column(table: &[RawLine], at: usize, count: usize) -> Vec<RawLine> {
    let line = |row: &RawLine| {
        let cells = cells(row);
        // The rows of names and of types have no label.
        let labelled = cells.len() > count || cells[0].ends_with(':');
        let (label, values) = cells.split_at(labelled.into());
        let text = label.iter().chain(values.get(at)).join(" ");
        RawLine { text, number: row.number, heading: false }
    };
    let mut lines = table.iter().map(line).collect_vec();
    lines[0].heading = true;
    lines.push(RawLine::default());
    lines
}
