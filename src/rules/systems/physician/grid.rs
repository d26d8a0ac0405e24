//! A body as its parts against the eight columns of the critical tables.

use strum::{VariantArray, VariantNames};

use super::location::Within;
use super::{Physician, wounds};
use crate::model::{CreatureId, Fact, Finding, Slug, Trauma};
use crate::rules::combat::attack::Base;
use crate::rules::combat::grid::{Band, Column, Grid, GridRules};
use crate::rules::engine::anatomy::Anatomy;
use crate::rules::engine::{Ruling, Table};
use crate::rules::figures::Figures;

/// The grid's bands, each with the columns of the tables that it holds.
pub const BANDS: [(&str, std::ops::Range<usize>); 3] =
    [("melee", 0..3), ("surface", 3..5), ("shot", 5..8)];

/// The band and the row of a wound's box.
pub fn spot_of(trauma: Trauma) -> Option<(usize, usize)> {
    let band = BANDS.iter().position(|(_, columns)| columns.contains(&(trauma as usize)))?;
    Some((band, trauma as usize - BANDS[band].1.start))
}

impl GridRules for Physician {
    fn mark(
        &self,
        table: &mut Table,
        id: CreatureId,
        part: &Slug,
        (band, row): (usize, usize),
        _: (i32, Base),
    ) -> Ruling {
        wounds::injure(
            table,
            id,
            <Trauma as VariantArray>::VARIANTS[BANDS[band].1.start + row],
            Within::Part(part),
        )
    }

    fn degrees(&self) -> [&'static str; 3] {
        BANDS.map(|(name, _)| name)
    }

    fn degree(&self, fact: &Fact) -> Option<usize> {
        let Fact::Physician(Finding::Struck { trauma, .. }) = fact else { return None };
        spot_of(*trauma).map(|it| it.0)
    }

    /// Its bands are kinds of damage, and none is graver than another.
    fn looks(&self, _: usize) -> Option<usize> {
        Some(0)
    }

    /// A part shows its latest wound.
    fn grid<'a>(&self, &Figures { creature, .. }: &Figures<'a>) -> Grid<'a> {
        let status = &creature.status;
        let columns = Anatomy::of(&creature.sheet.body).parts.into_iter().map(|part| {
            let latest = status.chart.lesions.iter().rfind(|it| it.part == *part.name);
            Column {
                mark: latest.and_then(|it| spot_of(it.trauma)),
                lost: creature.has_lost(part.name),
                ..Column::new(part.name, part.kind)
            }
        });
        let names = <Trauma as VariantNames>::VARIANTS;
        let bands = BANDS.map(|(name, columns)| Band { name, rows: &names[columns] });
        Grid { columns: columns.collect(), bands: bands.into() }
    }
}
