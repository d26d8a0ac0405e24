//! A silhouette of the body, shaded and coloured by its wounds.

use ratatui::style::Style;

use crate::model::{Creature, Ruleset};
use crate::rules::combat::grid::{Column, Grid};
use crate::text::silhouette::Silhouette;
use crate::ui::theme;
use crate::ui::writer::Writer;

fn shade(column: &Column) -> (char, Style) {
    match column.mark {
        _ if column.lost => ('·', theme::HARM),
        None => ('░', theme::PLAIN),
        Some((0, _)) => ('▒', theme::WORN),
        Some((1, _)) => ('▓', theme::HARM),
        Some(_) => ('█', theme::GRAVE),
    }
}

pub fn write(out: &mut Writer, creature: &Creature, rules: &Ruleset) {
    let grid = Grid::under(rules, creature);
    let silhouette = Silhouette::of(&creature.sheet.body, &grid);
    let left = out.width().saturating_sub(Silhouette::WIDTH) / 2;
    for row in &silhouette.rows {
        out.at(left);
        for run in row.chunk_by(PartialEq::eq) {
            match run[0].map(|index| shade(&grid.columns[index])) {
                Some((symbol, style)) => out.repeat(symbol, run.len(), style),
                None => out.skip(run.len()),
            };
        }
        out.down();
    }
    let undrawn = grid.columns.iter().enumerate().filter(|(it, _)| !silhouette.shows(*it));
    for (_, column) in undrawn.filter(|(_, it)| it.short.is_none() || it.mark.is_some()) {
        let (symbol, style) = shade(column);
        out.at(left)
            .repeat(symbol, 2, style)
            .put(&format!(" {}", column.part.spoken()), theme::FAINT)
            .down();
    }
}
