//! Inside the wound grid, where a box is marked or cleared.

use super::{Modal, Next};
use crate::command::{Line, call};
use crate::rules::combat::grid::Grid;
use crate::text::reference::{self, Article};
use crate::ui::frame::ScreenFrame;
use crate::ui::list::moved;
use crate::ui::panes::grid::GridBox;
use crate::ui::panes::{self, creature};
use crate::ui::preview::Preview;
use crate::ui::state::UiState;
use crate::ui::{KeyAction, Screen, layout, theme};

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
    fn line(&self, ui: &UiState, clear: bool) -> Option<Line> {
        let (creature, grid) = ui.creature().zip(ui.grid())?;
        let (column, band, row) = self.spot(&grid)?;
        let call = match clear || grid.columns[column].mark == Some((band, row)) {
            true => call!("mend"),
            false => call!("wound")
                .with("severity", grid.bands[band].name)
                .with("type", grid.bands[band].rows[row]),
        };
        Some(call.on([creature]).with("part", grid.columns[column].part).into())
    }
}

impl Modal for GridEditor {
    fn screen(&self) -> Screen {
        Screen::Grid
    }

    fn draw(&mut self, frame: &mut ScreenFrame, ui: &mut UiState) {
        let Some((creature, grid)) = ui.creature().zip(ui.grid()) else { return };
        // Whole words for its parts need a wider pane, which then covers part of the list.
        let (mut area, body) = (frame.areas.creature, frame.areas.body);
        let wanted = (panes::grid::width(&grid) + 4).min(body.width.into()) as u16;
        area.width = area.width.max(wanted);
        area.x = area.x.min(body.right() - area.width);
        let mut out = layout::popup(frame.canvas, area, &creature::title(creature));
        let spot = self.spot(&grid);
        panes::grid::write(&mut out, &grid, spot);
        if let Some((column, band, row)) = spot {
            let (part, band) = (grid.columns[column].part.spoken(), &grid.bands[band]);
            let name = if grid.bands.len() > 1 { format!("{} ", band.name) } else { String::new() };
            out.paragraph(&format!("{part}: {name}{}", band.rows[row]), theme::KEY);
        }
        let mut preview = self.line(ui, false).map(|it| Preview::of(it, ui)).unwrap_or_default();
        preview.text.insert_str(0, &frame.keys.fill("{Accept} would mean: "));
        frame.preview(&preview, ui);
        frame.hints();
    }

    fn act(&mut self, action: &KeyAction, ui: &mut UiState) -> Next {
        let Some(grid) = ui.grid() else { return Next::Close };
        match action {
            KeyAction::Sideways(by) => self.column = moved(self.column, *by, grid.columns.len()),
            KeyAction::Move(by) => self.row = moved(self.row, *by, rows(&grid).len()),
            KeyAction::Accept | KeyAction::ClearPart => {
                let line = self.line(ui, *action == KeyAction::ClearPart);
                return line.map_or(Next::Stay, Next::run_and_stay);
            }
            // The part has no rule of its own.
            KeyAction::Rule => return Next::Do(KeyAction::Reference),
            other => return Next::Do(other.clone()),
        }
        Next::Stay
    }

    fn article(&self, ui: &UiState) -> Option<Article> {
        reference::for_part(
            ui.encounter(),
            ui.creature()?,
            ui.grid()?.columns.get(self.column)?.part,
        )
        .cloned()
    }

    fn is_backdrop(&self) -> bool {
        true
    }
}
