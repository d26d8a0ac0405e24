//! A body as two tracks: Vitality and Wound Points.

use std::sync::LazyLock;

use super::Vitality;
use super::wound_points::{bleed, change, limit};
use crate::model::{Ability, Creature, CreatureId, Fact, PartKind, Shift, Slug, VitalityFact};
use crate::rules::Table;
use crate::rules::combat::attack::Base;
use crate::rules::combat::grid::{Band, Column, Grid, GridRules};
use crate::rules::combat::harm::HarmRules;
use crate::rules::combat::health;
use crate::rules::engine::Ruling;
use crate::rules::engine::validate::{Checked, NATURAL, within};
use crate::rules::figures::{Extent, Figures, HarmFigures};

static TRACKS: LazyLock<[Slug; 2]> = LazyLock::new(|| ["vitality", "wounds"].map(Slug::new));
const HEADINGS: [&str; 2] = ["Vit", "WP"];
const BANDS: [&str; 3] = ["some", "half", "all"];

/// The least of a track's `whole` that each band stands for.
fn thresholds(whole: i32) -> [i32; 3] {
    [1, (whole + 1) / 2, whole].map(|least| least.max(1))
}

/// For each track, how much is lost and of what whole.
fn tracks(figures: &Figures) -> [(i32, i32); 2] {
    let whole = figures.max_hp().value();
    [(whole - figures.hp(), whole), (figures.creature.status.vitality.wound_points, limit(figures))]
}

impl HarmFigures for Vitality {
    fn injuries<'a>(&self, creature: &'a Creature) -> Vec<(&'a Slug, Extent)> {
        Vec::from_iter(
            (creature.status.vitality.wound_points > 0).then(|| (&TRACKS[1], Extent::Hurt)),
        )
    }

    fn check(&self, creature: &Creature) -> Checked {
        let harm = &creature.status.vitality;
        within("wound_points", NATURAL, [harm.wound_points])?;
        within("advantage", NATURAL, [harm.advantage])?;
        within("recent", NATURAL, harm.recent.iter().flat_map(|it| [it.vitality, it.wound_points]))
    }
}

impl HarmRules for Vitality {
    fn erase(&self, table: &mut Table, id: CreatureId, place: &Slug) -> bool {
        TRACKS.contains(place).then(|| set(table, id, place, None)).is_some()
    }

    /// A spell heals a Wound Point for each of its dice. A bare amount is taken for so many d8s.
    fn healed_by_magic(&self, table: &mut Table, id: CreatureId, amount: i32, dice: u32) {
        if amount > 0 && table[id].status.vitality.wound_points > 0 {
            let dice = if dice == 0 { (amount / 8).max(1) } else { dice as i32 };
            let points = dice + table.figures(id).modifier(Ability::Con);
            change(table, id, -points.max(1));
        }
    }
}

impl GridRules for Vitality {
    fn mark(
        &self,
        table: &mut Table,
        id: CreatureId,
        track: &Slug,
        (band, _): (usize, usize),
        _: (i32, Base),
    ) -> Ruling {
        set(table, id, track, Some(band));
        Ok(())
    }

    fn degrees(&self) -> [&'static str; 3] {
        ["wounded", "", ""]
    }

    fn degree(&self, fact: &Fact) -> Option<usize> {
        let Fact::Vitality(VitalityFact::Pierced { total, .. } | VitalityFact::WoundPoints(total)) =
            fact
        else {
            return None;
        };
        (total.1 > total.0).then_some(0)
    }

    /// Its columns are figures, and not parts that anyone could see.
    fn looks(&self, _: usize) -> Option<usize> {
        None
    }

    fn grid<'a>(&self, figures: &Figures<'a>) -> Grid<'a> {
        let columns = TRACKS.iter().zip(HEADINGS).zip(tracks(figures)).map(
            |((name, heading), (lost, whole))| Column {
                short: Some(heading),
                mark: thresholds(whole)
                    .iter()
                    .rposition(|&least| lost >= least)
                    .map(|band| (band, 0)),
                figure: Some(whole - lost),
                ..Column::new(name, PartKind::Torso)
            },
        );
        Grid {
            columns: columns.collect(),
            bands: BANDS.map(|name| Band { name, rows: &["lost"] }).into(),
        }
    }
}

/// Sets a track to the start of a band, or with `None` clears it.
fn set(table: &mut Table, id: CreatureId, track: &Slug, band: Option<usize>) {
    let is_vitality = *track == TRACKS[0];
    let (lost, whole) = tracks(&table.figures(id))[usize::from(!is_vitality)];
    let more = band.map_or(0, |band| thresholds(whole)[band]) - lost;
    if is_vitality {
        let before = table.figures(id).hp();
        let status = table.status(id);
        status.hp = (status.hp - more).max(0);
        table.log(id, Fact::Recovered { hp: Shift(before, table.figures(id).hp()) });
    } else {
        let total = change(table, id, more);
        bleed(table, id, total);
    }
    health::settle(table, id);
}
