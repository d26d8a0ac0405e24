//! One creature's tracker sheet, as words and marks that any format can lay out.

use itertools::Itertools;

use super::{bracketed, led, recovery, systems};
use crate::model::{Body, Creature, Encounter, Slug};
use crate::rules::combat::grid::Grid;
use crate::rules::figures::Figures;
use crate::rules::recovery::Activity;
use crate::rules::recovery::prognosis::Prognosis;
use crate::text::capitalized;
use crate::text::figure::ShownFigure;
use crate::text::summary::{self, StatusLine};

#[derive(PartialEq, Eq)]
pub struct TrackerSheet {
    pub name: String,
    /// `Large humanoid (giant), CR 5`.
    pub kind: String,
    pub hp: i32,
    pub max_hp: i32,
    pub badges: Vec<String>,
    pub figures: Vec<ShownFigure>,
    pub skills: Vec<ShownFigure>,
    pub wounds: Vec<WoundLine>,
    /// Its wounds again, in brief, among all else that it is under.
    pub status_lines: Vec<StatusLine>,
    /// Between fights, the day on which rest would mend each thing that [`Self::wounds`] leaves out.
    pub forecasts: Vec<StatusLine>,
    pub notes: String,
    /// The columns of the grid.
    pub parts: Vec<SheetColumn>,
    pub rows: Vec<SheetRow>,
    pub body: Body,
    /// The parts of it that are gone, which not every grid has a column for.
    pub lost: Vec<Slug>,
}

/// A wound, with its penalties and dates.
#[derive(PartialEq, Eq)]
pub struct WoundLine {
    pub what: String,
    pub grade: String,
    pub penalties: String,
    pub taken: String,
    pub heals: String,
}

#[derive(PartialEq, Eq)]
pub struct SheetColumn {
    pub part: Slug,
    pub name: String,
    /// The band of its marked box.
    pub band: Option<usize>,
    pub lost: bool,
}

#[derive(PartialEq, Eq)]
pub struct SheetRow {
    /// `Mild bludgeoning`.
    pub name: String,
    pub opens_band: bool,
    /// For each part, whether this box is marked.
    pub marks: Vec<bool>,
}

impl TrackerSheet {
    pub fn of(encounter: &Encounter, creature: &Creature) -> Self {
        let (figures, grid) =
            (Figures::of(creature, &encounter.rules), Grid::under(&encounter.rules, creature));

        let parts = grid.columns.iter().map(|column| SheetColumn {
            part: column.part.clone(),
            name: column.part.titled(),
            band: column.mark.map(|(band, _)| band),
            lost: column.lost,
        });
        let wounds = systems::wound_entries(encounter, creature);
        Self {
            name: creature.name().to_owned(),
            kind: summary::kind(&creature.sheet) + &led(", CR ", creature.sheet.cr),
            hp: figures.hp(),
            max_hp: figures.max_hp().value(),
            badges: summary::badges(encounter, &figures),
            figures: ShownFigure::listed(&figures).filter(|it| !it.is_blank()).collect(),
            skills: ShownFigure::skills(&figures),
            forecasts: forecasts(encounter, creature, &wounds),
            wounds,
            status_lines: summary::status_lines(encounter, &figures),
            notes: creature.sheet.notes.clone(),
            parts: parts.collect(),
            rows: rows(&grid),
            body: creature.sheet.body.clone(),
            lost: creature.lost_parts().cloned().collect(),
        }
    }

    /// `31/44 hp, bleed, shaken`.
    pub fn standing(&self) -> String {
        [&format!("{}/{} hp", self.hp, self.max_hp)].into_iter().chain(&self.badges).join(", ")
    }

    /// Whether the grid has anything on it.
    pub fn is_marked(&self) -> bool {
        self.parts.iter().any(|part| part.band.is_some() || part.lost)
    }

    /// The status lines that [`Self::wounds`] leaves out, and any wound that is about to kill.
    pub fn conditions(&self) -> Vec<&StatusLine> {
        let entered = |line: &StatusLine| self.wounds.iter().any(|it| it.what == line.what);
        self.status_lines.iter().filter(|it| it.urgent || !entered(it)).collect()
    }

    /// How much of its health bar is filled, and out of how much.
    pub fn bar(&self) -> (usize, usize) {
        (self.hp.max(0) as usize, self.max_hp.max(1) as usize)
    }
}

/// `Shaken (3 rd)`.
pub fn timed(line: &StatusLine) -> String {
    bracketed(line.what.clone(), [line.timer.clone()])
}

fn forecasts(encounter: &Encounter, creature: &Creature, wounds: &[WoundLine]) -> Vec<StatusLine> {
    if encounter.fight.is_some() || !creature.in_party() || creature.status.dead {
        return Vec::new();
    }
    let prognosis = Prognosis::of(encounter, creature.id, Activity::Resting);
    let lines = recovery::patient(encounter, &prognosis).lines.into_iter();
    let others = lines.filter(|line| wounds.iter().all(|it| it.what != line.what));
    let dated = others.filter_map(|it| Some((it.ends.clock()?.day(), it.what)));
    dated.map(|(day, what)| StatusLine::plain(what, format!("Day {day}"))).collect()
}

fn rows(grid: &Grid) -> Vec<SheetRow> {
    let mut rows = Vec::new();
    for (index, band) in grid.bands.iter().enumerate() {
        rows.extend(band.rows.iter().enumerate().map(|(row, name)| SheetRow {
            name: capitalized(&format!("{} {name}", band.name)),
            opens_band: row == 0,
            marks: grid.columns.iter().map(|it| it.mark == Some((index, row))).collect(),
        }));
    }
    rows
}
