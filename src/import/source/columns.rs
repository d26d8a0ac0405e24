//! Tables that set figures side by side, rewritten with each figure after its label.

use std::iter;

use itertools::{Either, Itertools};

use crate::import::block::is_figure_title;
use crate::import::page::RawLine;

/// No book prints more side by side, and each one repeats every label.
const MOST_ABREAST: usize = 16;
/// A longer run of rows is taken as several tables, so that it is never held whole.
const MOST_ROWS: usize = 10_000;
/// In a wider row, the last cell holds all the rest.
const MOST_CELLS: usize = 64;

pub fn unstack(lines: impl Iterator<Item = RawLine>) -> impl Iterator<Item = RawLine> {
    let is_row = |line: &RawLine| line.text.contains('\t');
    let passages = lines.peekable().batching(move |lines| {
        let table = lines.peeking_take_while(is_row).take(MOST_ROWS).collect_vec();
        Some(match table.is_empty() {
            true => Either::Left(iter::once(lines.next()?)),
            false => Either::Right(rewritten(table)),
        })
    });
    passages.flatten()
}

fn rewritten(table: Vec<RawLine>) -> impl Iterator<Item = RawLine> {
    match table.iter().find_map(creatures_in) {
        Some(count) => Either::Left((0..count).flat_map(move |at| column(&table, at, count))),
        None => Either::Right(with_titles_beside(table).into_iter()),
    }
}

fn cells(row: &RawLine) -> Vec<&str> {
    row.text.trim().splitn(MOST_CELLS, '\t').collect()
}

/// Notes put `Str Dex Con` on one row and the scores on the next.
fn with_titles_beside(mut table: Vec<RawLine>) -> Vec<RawLine> {
    for below in 1..table.len() {
        let (titles, values) = (cells(&table[below - 1]), cells(&table[below]));
        if titles.len() > 1
            && titles.len() == values.len()
            && titles.iter().all(|title| is_figure_title(title.trim()))
        {
            let pairs = titles.iter().zip(values).map(|(title, value)| format!("{title} {value}"));
            let text = pairs.collect_vec().join(", ");
            table[below - 1].text.clear();
            table[below].text = text;
        }
    }
    table
}

/// How many creatures a Hit Dice row is for, where the 3.5 SRD gives each of several a column.
fn creatures_in(row: &RawLine) -> Option<usize> {
    let count = row.text.split('\t').filter(|cell| cell.trim_end().ends_with("hp)")).count();
    (2..=MOST_ABREAST).contains(&count).then_some(count)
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
