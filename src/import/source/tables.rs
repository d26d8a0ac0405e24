//! The tables on a page, rewritten with each figure after its label.

use itertools::{Either, Itertools};

use super::record::column::key;
use super::roster::{self, RosterRow};
use crate::import::ImportError;
use crate::import::findings::Findings;
use crate::import::page::{LineMark, RawLine};
use crate::import::stat_block::label::{self, BlockLabel};
use crate::import::stat_block::{PrintedWeapon, figure};
use crate::import::text::clip;
use crate::model::AttackKind;

/// No book prints more side by side, and each one repeats every label.
const MOST_ABREAST: usize = 16;
/// A longer run of rows is taken as several tables, so that it is never held whole.
const MOST_ROWS: usize = 10_000;
/// In a wider row, the last cell holds all the rest.
const MOST_CELLS: usize = 64;
/// The titles of the column that has the figure itself and not a part of it, the surest first.
const TOTALS: [&str; 6] = ["total", "max", "score", "value", "bonus", "modifier"];

/// What was in the tables that no line can say.
pub struct Tables<'a> {
    /// The name of the file.
    pub title: &'a str,
    /// The creatures in tables that have one in each row or column.
    pub rosters: Result<Findings, ImportError>,
    pub has_labels_below: bool,
}

impl Tables<'_> {
    pub fn unstack(
        &mut self,
        lines: impl Iterator<Item = RawLine>,
    ) -> impl Iterator<Item = RawLine> {
        let is_row = |line: &RawLine| line.text.contains('\t');
        let passages = lines.peekable().batching(move |lines| {
            let table = lines.peeking_take_while(is_row).take(MOST_ROWS).collect_vec();
            Some(match (table.is_empty(), table.iter().find_map(creatures_in)) {
                (true, _) => Either::Left(unslashed(lines.next()?).into_iter()),
                (_, None) => Either::Left(self.rewritten(&table).into_iter()),
                (_, Some(count)) => {
                    Either::Right((0..count).flat_map(move |at| column(&table, at, count)))
                }
            })
        });
        passages.flatten()
    }

    fn rewritten(&mut self, table: &[RawLine]) -> Vec<RawLine> {
        let cells = |row| str::splitn(row, MOST_CELLS, '\t').map(str::trim).collect_vec();
        let rows = table.iter().map(|row| (row.number, cells(&row.text))).collect_vec();
        self.has_labels_below |= has_labels_below(&rows);
        let roster =
            roster::by_rows(&rows, self.title).or_else(|| roster::by_columns(&rows, 2, self.title));
        let is_roster = roster.is_some();
        if let Some((found, all)) = roster.zip(self.rosters.as_mut().ok())
            && let Err(error) = found.and_then(|found| all.extend(found))
        {
            self.rosters = Err(error);
        }
        let texts = match is_roster {
            true => rows.iter().map(|(_, cells)| barred(cells)).collect(),
            false => labelled(&rows),
        };
        let lines = table.iter().zip(texts).flat_map(|(row, text)| {
            let line = |text: &str| RawLine { text: text.into(), ..*row };
            text.split('\n').map(line).collect_vec()
        });
        lines.flat_map(unslashed).collect()
    }
}

/// A row that has been read already. With bars between its cells, it is kept but not read again.
fn barred(cells: &[&str]) -> String {
    format!("| {}", cells.join(" | "))
}

fn has_digit(cells: &[&str]) -> bool {
    cells.iter().any(|cell| cell.contains(|c: char| c.is_ascii_digit()))
}

/// A printed sheet has its boxes above `TOTAL FLAT TOUCH`, and no figures below.
fn has_labels_below(rows: &[RosterRow<'_>]) -> bool {
    (1..rows.len()).any(|at| {
        let has = |label| rows[at].1.iter().any(|cell| label::alone(cell) == Some(label));
        let has_figures = |at: usize| rows.get(at).is_some_and(|(_, cells)| has_digit(cells));
        has_figures(at - 1)
            && !has_figures(at)
            && !has_figures(at + 1)
            && has(BlockLabel::Touch)
            && has(BlockLabel::FlatFooted)
    })
}

/// The lines that each row becomes.
fn labelled(rows: &[RosterRow<'_>]) -> Vec<String> {
    let mut titles: &[&str] = &[];
    let mut is_first = false;
    let lines = rows.iter().map(|(_, cells)| {
        let is_below_titles = std::mem::take(&mut is_first);
        let is_title = |it: &&&str| label::alone(it).is_some() || total(&[it]).is_some();
        let has_titles = || {
            cells.iter().filter(is_title).count() > usize::from(label::alone(cells[0]).is_some())
        };
        if !has_digit(cells) && has_titles() {
            (titles, is_first) = (cells, true);
            return if is_across(titles) { String::new() } else { cells.join(" ") };
        }
        let across = (is_below_titles && is_across(titles)).then(|| across(titles, cells));
        weapon(titles, cells).or(across).unwrap_or_else(|| down(titles, cells))
    });
    lines.collect()
}

/// Notes put `Str Dex Con` on one row and the scores on the next.
fn is_across(titles: &[&str]) -> bool {
    titles.iter().filter(|title| label::alone(title).is_some_and(BlockLabel::is_figure)).count() > 1
}

fn across(titles: &[&str], cells: &[&str]) -> String {
    let pairs =
        titles.iter().zip(cells).filter(|(title, cell)| !title.is_empty() && !cell.is_empty());
    pairs.map(|(title, cell)| format!("{}: {cell}", title.trim_end_matches(':'))).join("\n")
}

/// The column of totals.
fn total(titles: &[&str]) -> Option<usize> {
    let is_titled = |title: &str, word: &str| clip(title, 40).split(' ').any(|it| key(it) == word);
    TOTALS.iter().find_map(|word| titles.iter().position(|title| is_titled(title, word)))
}

/// A row that begins with its label.
fn down(titles: &[&str], cells: &[&str]) -> String {
    let label = label::alone(cells[0]);
    let is_skill = titles.first().is_some_and(|title| key(title).starts_with("skill"));
    let own = total(titles)
        .filter(|&at| at > 0 && (is_skill || label.is_some_and(BlockLabel::is_figure)));
    match own.and_then(|at| cells.get(at)).filter(|cell| figure::begins(cell)) {
        Some(total) if is_skill && total.starts_with(char::is_numeric) => {
            format!("{} +{total}", cells[0])
        }
        Some(total) => format!("{} {total}", cells[0]),
        None if label.is_some_and(BlockLabel::needs_colon) && !cells[0].ends_with(':') => {
            format!("{}: {}", cells[0], cells[1..].join(" "))
        }
        None => cells.join(" "),
    }
}

/// A row under `Weapon`, `Attack` and `Damage`.
fn weapon(titles: &[&str], cells: &[&str]) -> Option<String> {
    let cell = |starts: &[&str], from: usize| {
        let is_titled = |title: &&str| starts.iter().any(|start| key(title).starts_with(start));
        cells.get(from + titles.get(from..)?.iter().position(is_titled)?).copied()
    };
    let weapon = PrintedWeapon {
        damage: cell(&["dam", "dmg"], 1).filter(|it| figure::first_dice(it).is_some())?.to_owned(),
        bonuses: PrintedWeapon::bonuses(cell(&["attack", "atk", "tohit", "hit", "bonus"], 1)?),
        name: cell(&["weapon", "name", "item", "attack"], 0)?.trim_start_matches('*').to_owned(),
        critical: cell(&["crit"], 1).unwrap_or_default().replace([' ', ','], "/"),
        ..PrintedWeapon::default()
    };
    let line = PrintedWeapon::line(&[weapon], AttackKind::Melee);
    Some(format!("Attack: {line}\n{}", barred(cells)))
}

/// The fields of `Fort/Ref/Will` and `+5/+3/+2`.
pub fn slashed<'a>(titles: &str, values: &'a str) -> Option<Vec<(BlockLabel, &'a str)>> {
    let labels = titles.split('/').map(|title| label::alone(title).filter(|it| it.is_figure()));
    let labels: Vec<_> =
        labels.take(8).collect::<Option<_>>().filter(|it: &Vec<_>| it.len() > 1)?;
    let values = values.splitn(labels.len() + 1, '/').map(str::trim).collect_vec();
    (values.len() == labels.len()).then(|| labels.into_iter().zip(values).collect())
}

fn unslashed(line: RawLine) -> Vec<RawLine> {
    let head = clip(&line.text, 60);
    let end = head
        .find(|c: char| c.is_ascii_digit() || ":+".contains(c))
        .filter(|&end| head[..end].contains('/'));
    let fields = end.and_then(|end| {
        slashed(head[..end].trim_start_matches("- "), line.text[end..].trim_start_matches(':'))
    });
    let field = |(label, value): (BlockLabel, &str)| RawLine {
        text: format!("{}: {value}", label.title()),
        ..line
    };
    fields.map(|fields| fields.into_iter().map(field).collect()).unwrap_or_else(|| vec![line])
}

/// How many creatures a Hit Dice row is for, where the 3.5 SRD gives each of several a column.
fn creatures_in(row: &RawLine) -> Option<usize> {
    let count = row.text.split('\t').filter(|cell| cell.trim_end().ends_with("hp)")).count();
    (2..=MOST_ABREAST).contains(&count).then_some(count)
}

fn column(table: &[RawLine], at: usize, count: usize) -> Vec<RawLine> {
    let line = |row: &RawLine| {
        let cells = row.text.trim().splitn(MOST_CELLS, '\t').collect_vec();
        // The rows of names and of types have no label.
        let labelled = cells.len() > count || cells[0].ends_with(':');
        let (label, values) = cells.split_at(labelled.into());
        let text = label.iter().chain(values.get(at)).join(" ");
        RawLine { text, number: row.number, mark: LineMark::Plain }
    };
    let mut lines = table.iter().map(line).collect_vec();
    lines[0].mark = LineMark::Heading(1);
    lines.push(RawLine::default());
    lines
}
