//! Inside the wound grid, where a box is marked or cleared.

use crossterm::event::KeyEvent;

use super::{Attempt, Modal, Next, Preview, Stage};
use crate::command::quote;
use crate::rules::combat::grid::Grid;
use crate::text::reference::{self, Article};
use crate::ui::desk::Desk;
use crate::ui::panes::grid::Spot;
use crate::ui::panes::{self, creature};
use crate::ui::pen::{self, Pen};
use crate::ui::theme;

struct InGrid {
    column: usize,
    /// Counted through all the bands.
    row: usize,
}

/// Starts on the first wound, if there is one.
pub fn grid(desk: &Desk) -> Box<dyn Modal> {
    let marked = desk.grid().and_then(|grid| {
        let column = grid.columns.iter().position(|column| column.mark.is_some())?;
        Some((column, rows(&grid).iter().position(|&row| Some(row) == grid.columns[column].mark)?))
    });
    let (column, row) = marked.unwrap_or_default();
    Box::new(InGrid { column, row })
}

fn rows(grid: &Grid) -> Vec<(usize, usize)> {
    grid.bands
        .iter()
        .enumerate()
        .flat_map(|(index, band)| (0..band.rows.len()).map(move |row| (index, row)))
        .collect()
}

impl InGrid {
    fn spot(&self, grid: &Grid) -> Option<Spot> {
        let &(band, row) = rows(grid).get(self.row)?;
        Some((self.column.min(grid.columns.len().checked_sub(1)?), band, row))
    }

    /// The command for the box under the cursor: a marked one is cleared.
    fn line(&self, desk: &Desk, clear: bool) -> Option<String> {
        let (creature, grid) = desk.creature().zip(desk.grid())?;
        let (column, band, row) = self.spot(&grid)?;
        let (name, column) = (quote(creature.name()), &grid.columns[column]);
        Some(if clear || column.mark == Some((band, row)) {
            format!("mend {name} {}", column.part)
        } else {
            format!(
                "wound {name} {} {} {}",
                column.part, grid.bands[band].name, grid.bands[band].rows[row]
            )
        })
    }
}

impl Modal for InGrid {
    fn draw(&mut self, stage: &mut Stage, desk: &mut Desk) {
        let Some((creature, grid)) = desk.creature().zip(desk.grid()) else { return };
        // A beast's columns need more than the pane has, and take it from the list.
        let (mut area, wanted) = (stage.areas.creature, 15 + 4 * grid.columns.len().min(50) as u16);
        let extra = wanted.saturating_sub(area.width).min(area.x);
        (area.x, area.width) = (area.x - extra, area.width + extra);
        let inside = pen::popup(stage.canvas, area, &creature::title(creature));
        let mut pen = Pen::new(stage.canvas, inside);
        let spot = self.spot(&grid);
        panes::grid::write(&mut pen, &grid, true, spot);
        if let Some((column, band, row)) = spot {
            let (part, band) = (grid.columns[column].part.spoken(), &grid.bands[band]);
            pen.down().paragraph(&format!("{part}: {} {}", band.name, band.rows[row]), theme::KEY);
        }
        stage.preview(
            &Preview::of(self.line(desk, false).ok_or_else(String::new), desk).if_entered(),
            desk,
        );
        stage.hints(&[
            ("hjkl", "move"),
            ("⏎", "mark or clear"),
            ("x", "clear the part"),
            ("u", "undo"),
            ("?", "rule"),
            ("esc", "back"),
        ]);
    }

    fn key(&mut self, name: &str, _: KeyEvent, desk: &mut Desk) -> Next {
        let Some(grid) = desk.grid() else { return Next::Close };
        let (columns, rows) = (grid.columns.len().max(1), rows(&grid).len().max(1));
        match name {
            "left" | "h" => self.column = (self.column + columns - 1) % columns,
            "right" | "l" => self.column = (self.column + 1) % columns,
            "up" | "k" => self.row = (self.row + rows - 1) % rows,
            "down" | "j" => self.row = (self.row + 1) % rows,
            "enter" | "space" | "x" | "backspace" => {
                let line = self.line(desk, name == "x" || name == "backspace");
                return line.map_or(Next::Stay, |line| Next::Run(Attempt::staying(line)));
            }
            "u" => return Next::Run(Attempt::staying("undo".into())),
            "?" => return Next::Open(super::reference(desk)),
            "g" | "q" => return Next::Close,
            _ => {}
        }
        Next::Stay
    }

    fn article(&self, desk: &Desk) -> Option<&'static Article> {
        reference::for_part(
            desk.encounter(),
            desk.creature()?,
            desk.grid()?.columns.get(self.column)?.part,
        )
    }

    fn is_backdrop(&self) -> bool {
        true
    }
}
