//! Inside the wound grid, where a box is marked or cleared.

use crossterm::event::KeyEvent;

use super::{Modal, Next, PendingCommands};
use crate::command::quote;
use crate::export::reference::{self, Article};
use crate::rules::grid::Grid;
use crate::ui::panes::grid::GridBox;
use crate::ui::panes::{self, creature};
use crate::ui::{Preview, ScreenFrame, UiState, Writer, layout, theme};

struct GridEditor {
    column: usize,
    /// Counted through all the bands.
    row: usize,
}

/// Starts on the first wound, if there is one.
pub fn grid(ui: &UiState) -> Box<dyn Modal> {
    let marked = ui.grid().and_then(|grid| {
        let column = grid.columns.iter().position(|column| column.mark.is_some())?;
        Some((column, rows(&grid).iter().position(|&row| Some(row) == grid.columns[column].mark)?))
    });
    let (column, row) = marked.unwrap_or_default();
    Box::new(GridEditor { column, row })
}

fn rows(grid: &Grid) -> Vec<(usize, usize)> {
    grid.bands
        .iter()
        .enumerate()
        .flat_map(|(index, band)| (0..band.rows.len()).map(move |row| (index, row)))
        .collect()
}

impl GridEditor {
    fn spot(&self, grid: &Grid) -> Option<GridBox> {
        let &(band, row) = rows(grid).get(self.row)?;
        Some((self.column.min(grid.columns.len().checked_sub(1)?), band, row))
    }

    /// The command for the box under the cursor: a marked one is cleared.
    fn line(&self, ui: &UiState, clear: bool) -> Option<String> {
        let (creature, grid) = ui.creature().zip(ui.grid())?;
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

impl Modal for GridEditor {
    fn draw(&mut self, frame: &mut ScreenFrame, ui: &mut UiState) {
        let Some((creature, grid)) = ui.creature().zip(ui.grid()) else { return };
        // A beast's columns need more than the pane has, and take it from the list.
        let (mut area, wanted) = (frame.areas.creature, 15 + 4 * grid.columns.len().min(50) as u16);
        let extra = wanted.saturating_sub(area.width).min(area.x);
        (area.x, area.width) = (area.x - extra, area.width + extra);
        let inside = layout::popup(frame.canvas, area, &creature::title(creature));
        let mut out = Writer::new(frame.canvas, inside);
        let spot = self.spot(&grid);
        panes::grid::write(&mut out, &grid, true, spot);
        if let Some((column, band, row)) = spot {
            let (part, band) = (grid.columns[column].part.spoken(), &grid.bands[band]);
            out.down().paragraph(&format!("{part}: {} {}", band.name, band.rows[row]), theme::KEY);
        }
        frame.preview(
            &Preview::of(self.line(ui, false).ok_or_else(String::new), ui).if_entered(),
            ui,
        );
        frame.hints(&[
            ("hjkl", "move"),
            ("⏎", "mark or clear"),
            ("x", "clear the part"),
            ("u", "undo"),
            ("?", "rule"),
            ("esc", "back"),
        ]);
    }

    fn key(&mut self, name: &str, _: KeyEvent, ui: &mut UiState) -> Next {
        let Some(grid) = ui.grid() else { return Next::Close };
        let (columns, rows) = (grid.columns.len().max(1), rows(&grid).len().max(1));
        match name {
            "left" | "h" => self.column = (self.column + columns - 1) % columns,
            "right" | "l" => self.column = (self.column + 1) % columns,
            "up" | "k" => self.row = (self.row + rows - 1) % rows,
            "down" | "j" => self.row = (self.row + 1) % rows,
            "enter" | "space" | "x" | "backspace" => {
                let line = self.line(ui, name == "x" || name == "backspace");
                return line.map_or(Next::Stay, |line| Next::Run(PendingCommands::staying(line)));
            }
            "u" => return Next::Run(PendingCommands::staying("undo".into())),
            "?" => return Next::Open(super::reference(ui)),
            "g" | "q" => return Next::Close,
            _ => {}
        }
        Next::Stay
    }

    fn article(&self, ui: &UiState) -> Option<&'static Article> {
        reference::for_part(
            ui.encounter(),
            ui.creature()?,
            ui.grid()?.columns.get(self.column)?.part,
        )
    }

    fn is_backdrop(&self) -> bool {
        true
    }
}
