//! A silhouette of the body, shaded and coloured by its wounds.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use ratatui::style::Style;
use serde::Deserialize;

use crate::model::{Creature, Slug};
use crate::rules::assets::asset;
use crate::rules::grid::{Column, Grid};
use crate::ui::pen::Pen;
use crate::ui::theme;

const WIDTH: usize = 22;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Diagrams {
    legend: BTreeMap<char, Vec<Slug>>,
    upright: Vec<String>,
    bodies: BTreeMap<Slug, Vec<String>>,
}

pub static DIAGRAMS: LazyLock<Diagrams> = LazyLock::new(|| asset!("diagrams.ron"));

fn shade(column: &Column) -> (&'static str, Style) {
    match column.mark {
        _ if column.lost => ("·", theme::HARM),
        None => ("░", theme::PLAIN),
        Some((0, _)) => ("▒", theme::WORN),
        Some((1, _)) => ("▓", theme::HARM),
        Some(_) => ("█", theme::GRAVE),
    }
}

pub fn write(pen: &mut Pen, creature: &Creature) {
    let (body, grid) = (&creature.sheet.body, Grid::of(creature));
    let art = |profile| DIAGRAMS.bodies.get(profile).unwrap_or(&DIAGRAMS.upright);
    let column =
        |names: &Vec<Slug>| grid.columns.iter().position(|column| names.contains(column.part));
    let legend: Vec<_> = DIAGRAMS
        .legend
        .iter()
        .filter_map(|(&letter, names)| Some((letter, column(names)?)))
        .collect();
    let mut drawn = vec![false; grid.columns.len()];
    let left = pen.width().saturating_sub(WIDTH) / 2;

    // A lower half is drawn without the parts that the upper one has shown.
    let upper = art(&body.profile).iter().map(|line| (line, ""));
    for (line, without) in upper.chain(body.lower.iter().flat_map(art).map(|line| (line, "hwxab")))
    {
        for (x, letter) in
            line.char_indices().filter(|&(_, letter)| letter != ' ' && !without.contains(letter))
        {
            if let Some(&(_, index)) = legend.iter().find(|&&(known, _)| known == letter) {
                let (symbol, style) = shade(&grid.columns[index]);
                pen.at(left + x).repeat(symbol, 1, style);
                drawn[index] = true;
            }
        }
        if line
            .chars()
            .any(|letter| !without.contains(letter) && legend.iter().any(|it| it.0 == letter))
        {
            pen.down();
        }
    }
    for (column, _) in grid.columns.iter().zip(drawn).filter(|(_, drawn)| !drawn) {
        let (symbol, style) = shade(column);
        pen.at(left)
            .repeat(symbol, 2, style)
            .put(&format!(" {}", column.part.spoken()), theme::FAINT)
            .down();
    }
}
