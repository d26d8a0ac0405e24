//! A table with a creature in each row or in each column, whether a spreadsheet's or a page's.

use itertools::Itertools;

use super::record::{ColumnRole, RecordColumn, SourceRecord, column};
use crate::import::ImportError;
use crate::import::draft::DraftSheet;
use crate::import::findings::Findings;
use crate::import::grammar::topics;
use crate::import::stat_block::BlockLabel;
use crate::model::Side;

pub struct Header {
    pub columns: Vec<RecordColumn>,
    side: Side,
}

impl Header {
    /// `title` is the name of the file.
    pub fn new<'a>(titles: impl Iterator<Item = &'a str>, title: &str) -> Self {
        let mut header = Self { columns: titles.map(RecordColumn::new).collect(), side: Side::Foe };
        if !header.has(ColumnRole::is_name)
            && header.has(ColumnRole::is_hit_points)
            && header.has_field(BlockLabel::Ac)
        {
            let is_names = |(at, it): &(usize, &mut RecordColumn)| {
                *at == 0 && it.title.is_empty() || *it.role == ColumnRole::Field(BlockLabel::Player)
            };
            if let Some((_, names)) = header.columns.iter_mut().enumerate().find(is_names) {
                *names =
                    RecordColumn::new(if names.title.is_empty() { "Name" } else { "Character" });
            }
        }
        header.side = header.usual_side(title);
        header
    }

    pub fn has(&self, is: impl Fn(&ColumnRole) -> bool) -> bool {
        self.columns.iter().any(|column| is(column.role))
    }

    pub fn has_field(&self, label: BlockLabel) -> bool {
        self.has(|role| *role == ColumnRole::Field(label))
    }

    /// Foes have a CR, and characters a player or a class.
    fn usual_side(&self, title: &str) -> Side {
        let names =
            self.columns.iter().filter(|it| it.role.is_name()).map(|it| column::key(&it.title));
        let names = names.collect_vec();
        let is_titled = |starts: &[&str]| {
            names.iter().any(|it| starts.iter().any(|start| it.starts_with(start)))
        };
        // Where there is a column of players, each row says for itself.
        if self.has_field(BlockLabel::Cr)
            || self.has_field(BlockLabel::Player)
            || is_titled(&["monster", "npc", "creature"])
        {
            return Side::Foe;
        }
        let has_class = self.has_field(BlockLabel::Class) || self.has_field(BlockLabel::Level);
        let is_party = has_class || is_titled(&["character", "pc", "hero"]);
        column::side(title).unwrap_or(if is_party { Side::Party } else { Side::Foe })
    }

    pub fn creature<'a>(&self, cells: impl Iterator<Item = &'a str>) -> Result<DraftSheet, String> {
        let (mut record, mut side) = (SourceRecord::default(), self.side);
        for (column, cell) in self.columns.iter().zip(cells) {
            // In a party's sheet, a character whose player is not filled in is no foe.
            if *column.role == ColumnRole::Field(BlockLabel::Player)
                && cell.trim().is_empty()
                && !self.has_field(BlockLabel::Cr)
            {
                side = Side::Party;
            }
            record.cell(column, cell);
        }
        record.finish(None, side).and_then(DraftSheet::printed)
    }
}

/// A row of a table, with its line.
pub type RosterRow<'a> = (Option<usize>, Vec<&'a str>);

/// `None` unless the first row has titles that only a table of creatures would have.
pub fn by_rows(rows: &[RosterRow<'_>], title: &str) -> Option<Result<Findings, ImportError>> {
    let ((_, titles), rows) = rows.split_first()?;
    let header = Header::new(titles.iter().copied(), title);
    let is_roster = header.has(ColumnRole::is_name)
        && header.has(ColumnRole::is_hit_points)
        && header.has_field(BlockLabel::Ac);
    // Without a title, the first column may hold `Base` and `Total`.
    let rows = || rows.iter().filter(|(_, cells)| cells.iter().any(|it| !it.is_empty()));
    let is_named =
        |(_, cells): &RosterRow<'_>| !titles[0].trim().is_empty() || !topics::is_topic(cells[0]);
    (is_roster && rows().all(is_named)).then(|| {
        let mut findings = Findings::default();
        for (line, cells) in rows() {
            findings.add(*line, header.creature(cells.iter().copied()))?;
        }
        Ok(findings)
    })
}

/// The same for a table whose titles run down its first column. `least` is how many creatures it
/// must have.
pub fn by_columns(
    rows: &[RosterRow<'_>],
    least: usize,
    title: &str,
) -> Option<Result<Findings, ImportError>> {
    let (line, names) = rows.first()?;
    let is_name =
        |name: &&str| name.trim().is_empty() || !topics::is_topic(name) && !name.contains(':');
    let are_names = names[1..].iter().all(is_name)
        && names[1..].iter().filter(|it| !it.trim().is_empty()).count() >= least;
    if !are_names {
        return None;
    }
    let column = |at: usize| {
        rows.iter().map(|(_, cells)| cells.get(at).copied().unwrap_or_default()).collect_vec()
    };
    let mut turned = (0..names.len()).map(|at| (*line, column(at))).collect_vec();
    let corner = &mut turned[0].1[0];
    if topics::is_topic(corner) && !ColumnRole::of(corner).is_name() {
        *corner = "";
    }
    by_rows(&turned, title)
}
