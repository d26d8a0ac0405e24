//! The shape of a body, as cells that each belong to a column of its wound grid.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::model::{Body, Slug};
use crate::rules::combat::grid::Grid;
use crate::rules::engine::assets::asset;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Diagrams {
    legend: BTreeMap<char, Vec<Slug>>,
    upright: Vec<String>,
    bodies: BTreeMap<Slug, Vec<String>>,
}

static DIAGRAMS: LazyLock<Diagrams> = LazyLock::new(|| asset!("diagrams.ron"));

/// The letters that only one half of a combined body draws.
const UPPER_PARTS: &str = "hwxab";
const LOWER_PARTS: &str = "rlq";

/// Its cells are a terminal's: twice as tall as they are wide.
pub struct Silhouette {
    /// From the top. A cell holds the index of its part's column in the grid.
    pub rows: Vec<Vec<Option<usize>>>,
}

impl Silhouette {
    pub const WIDTH: usize = 22;

    pub fn of(body: &Body, grid: &Grid) -> Self {
        let art = |profile| DIAGRAMS.bodies.get(profile).unwrap_or(&DIAGRAMS.upright);
        // Where several places share a letter, a marked one shows.
        let column = |names: &[Slug]| {
            let named = grid.columns.iter().enumerate().filter(|(_, it)| names.contains(it.part));
            named.min_by_key(|(_, it)| it.mark.is_none()).map(|it| it.0)
        };
        let legend: BTreeMap<_, _> = (DIAGRAMS.legend.iter())
            .filter_map(|(&letter, names)| Some((letter, column(names)?)))
            .collect();
        let below = if body.lower.is_some() { LOWER_PARTS } else { "" };
        let upper = art(&body.profile).iter().map(|line| (line, below));
        let lower = body.lower.iter().flat_map(art).map(|line| (line, UPPER_PARTS));
        let rows = upper.chain(lower).map(|(line, without)| {
            let cell = |letter| legend.get(&letter).copied().filter(|_| !without.contains(letter));
            line.chars().map(cell).collect::<Vec<_>>()
        });
        Self { rows: rows.filter(|row| row.iter().any(Option::is_some)).collect() }
    }

    /// False for a part that was added to the body, which no drawing has a place for.
    pub fn shows(&self, column: usize) -> bool {
        self.rows.iter().any(|row| row.contains(&Some(column)))
    }
}
