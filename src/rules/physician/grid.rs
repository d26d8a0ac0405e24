//! A body as its parts against the eight columns of the critical tables.

use strum::VariantNames;

use crate::model::Creature;
use crate::model::physician::Trauma;
use crate::rules::anatomy::Anatomy;
use crate::rules::grid::{Band, Column, Grid};

/// The grid's bands, each with the columns of the tables that it holds.
pub const BANDS: [(&str, std::ops::Range<usize>); 3] =
    [("melee", 0..3), ("surface", 3..5), ("shot", 5..8)];

/// The band and the row of a wound's box.
pub fn mark(trauma: Trauma) -> Option<(usize, usize)> {
    let band = BANDS.iter().position(|(_, columns)| columns.contains(&(trauma as usize)))?;
    Some((band, trauma as usize - BANDS[band].1.start))
}

/// A part shows its latest wound.
pub fn grid(creature: &Creature) -> Grid<'_> {
    let status = &creature.status;
    let columns = Anatomy::of(&creature.sheet.body).parts.into_iter().map(|part| {
        let latest = status.chart.lesions.iter().rfind(|it| it.part == *part.name);
        Column {
            mark: latest.and_then(|it| mark(it.trauma)),
            lost: status.has_lost(part.name) || status.chart.has_lost(part.name),
            ..Column::new(part.name, part.kind)
        }
    });
    let names = Trauma::VARIANTS;
    let bands = BANDS.map(|(name, columns)| Band { name, rows: &names[columns] });
    Grid { columns: columns.collect(), bands: bands.into() }
}
