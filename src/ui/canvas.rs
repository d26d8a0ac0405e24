//! A frame as a list of strokes, which is quicker to fill and to compare than a cell for each column.

use std::ops::Range;

use compact_str::CompactString;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;

use crate::ui::Appearance;

#[derive(Clone, Default)]
pub struct Canvas {
    pub area: Rect,
    pub cursor: Option<Position>,
    /// Each row's strokes in the order drawn: a later one covers an earlier.
    pub(super) rows: Vec<Vec<Stroke>>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Stroke {
    pub columns: Range<u16>,
    pub content: Content,
    pub style: Style,
}

#[derive(Clone, PartialEq)]
pub enum Content {
    Text(CompactString),
    /// A one-column symbol in every cell.
    Fill(char),
}

impl Canvas {
    /// One that is off the screen. It gains its rows as they are drawn on.
    pub(super) fn blank(area: Rect) -> Self {
        Self { area, ..Self::default() }
    }

    /// `at` and `width` must lie inside the area.
    pub(super) fn stroke(&mut self, at: Position, width: u16, content: Content, style: Style) {
        let y = usize::from(at.y);
        if y >= self.rows.len() && at.y < self.area.height {
            self.rows.resize_with(y + 1, Vec::new);
        }
        if let Some(row) = self.rows.get_mut(y).filter(|_| width > 0) {
            row.push(Stroke { columns: at.x..at.x + width, content, style });
        }
    }

    /// Draws another canvas, from its row `first` on, in an area that is as wide as it is.
    pub(super) fn copy(&mut self, from: &Self, first: usize, area: Rect) {
        let rows = self.rows.iter_mut().skip(area.y.into()).take(area.height.into());
        for (row, strokes) in rows.zip(from.rows.iter().skip(first)) {
            row.extend(strokes.iter().map(|it| Stroke {
                columns: it.columns.start + area.x..it.columns.end + area.x,
                ..it.clone()
            }));
        }
    }

    pub(super) fn wipe(&mut self, size: Size) {
        (self.area, self.cursor) = (Rect::from((Position::ORIGIN, size)), None);
        self.rows.resize_with(size.height.into(), Vec::new);
        self.rows.iter_mut().for_each(Vec::clear);
    }
}

/// Something that can be drawn.
pub trait Drawable {
    fn draw(&mut self, canvas: &mut Canvas);
    fn appearance(&self) -> &Appearance;
}
