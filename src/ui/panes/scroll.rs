//! A pane that shows part of a longer page, and says on its borders which keys show the rest.

use ratatui::layout::Rect;

use crate::ui::page::Page;
use crate::ui::{Canvas, layout, theme};

#[derive(Default)]
pub struct Scroll {
    first: usize,
    /// The rows that the pane had when it was last drawn. It has none if it is not on the screen.
    height: usize,
}

impl Scroll {
    /// Moves by whole panes, with one row kept in sight. False if the pane is not on the screen.
    pub fn turn(&mut self, pages: isize) -> bool {
        let rows = self.height.saturating_sub(1).max(1) as isize;
        self.first = self.first.saturating_add_signed(pages.clamp(-100, 100) * rows);
        self.height > 0
    }

    /// How much of the page must be written for a pane of this height.
    pub fn rows_wanted(&self, height: u16) -> usize {
        self.first + usize::from(height)
    }

    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        area: Rect,
        title: &str,
        page: &Page,
        [up, down]: [&str; 2],
    ) {
        let inside = layout::pane(canvas, area, title).area;
        self.height = inside.height.into();
        self.first = self.first.min(page.rows.saturating_sub(self.height));
        page.show(canvas, inside, self.first);
        let up = (self.first > 0).then(|| format!("{up} back"));
        let down = (self.first + self.height < page.rows).then(|| format!("{down} more"));
        if let Some(note) = up.into_iter().chain(down).reduce(|up, down| up + "  " + &down) {
            // The lowest border may give way to what is due.
            let is_lowest = area.bottom() + 1 >= canvas.area.bottom();
            layout::border_note(canvas, area, is_lowest, &note, theme::KEY);
        }
    }
}
