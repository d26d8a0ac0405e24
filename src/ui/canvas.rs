//! A frame as a list of strokes, which is quicker to fill and to compare than a cell for each column.

use std::ops::Range;

use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;

use crate::ui::Appearance;

#[derive(Clone, Default)]
pub struct Canvas {
    pub area: Rect,
    pub cursor: Option<Position>,
    pub(super) rows: Vec<CanvasRow>,
}

/// Its strokes share one string, so that a row is filled and emptied without allocating.
#[derive(Clone, Default, PartialEq)]
pub(super) struct CanvasRow {
    text: String,
    /// In the order drawn: a later one covers an earlier.
    pub strokes: Vec<Stroke>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Stroke {
    pub columns: Range<u16>,
    /// With the bytes of the row's text that are its own.
    content: Content<Range<usize>>,
    pub style: Style,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Content<T> {
    Text(T),
    /// A one-column symbol in every cell.
    Fill(char),
}

impl CanvasRow {
    pub fn content(&self, stroke: &Stroke) -> Content<&str> {
        match &stroke.content {
            Content::Text(bytes) => Content::Text(&self.text[bytes.clone()]),
            &Content::Fill(symbol) => Content::Fill(symbol),
        }
    }

    fn add(&mut self, columns: Range<u16>, content: Content<&str>, style: Style) {
        let content = match content {
            Content::Text(text) => {
                let start = self.text.len();
                self.text.push_str(text);
                Content::Text(start..self.text.len())
            }
            Content::Fill(symbol) => Content::Fill(symbol),
        };
        self.strokes.push(Stroke { columns, content, style });
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.strokes.clear();
    }
}

impl Canvas {
    /// One that is off the screen. It gains its rows as they are drawn on.
    pub(super) fn blank(area: Rect) -> Self {
        Self { area, ..Self::default() }
    }

    /// `at` and `width` must lie inside the area.
    pub(super) fn stroke(
        &mut self,
        at: Position,
        width: u16,
        content: Content<&str>,
        style: Style,
    ) {
        let y = usize::from(at.y);
        if y >= self.rows.len() && at.y < self.area.height {
            self.rows.resize_with(y + 1, CanvasRow::default);
        }
        if let Some(row) = self.rows.get_mut(y).filter(|_| width > 0) {
            row.add(at.x..at.x + width, content, style);
        }
    }

    /// Draws another canvas, from its row `first` on, in an area that is as wide as it is.
    pub(super) fn copy(&mut self, from: &Self, first: usize, area: Rect) {
        let rows = self.rows.iter_mut().skip(area.y.into()).take(area.height.into());
        for (row, source) in rows.zip(from.rows.iter().skip(first)) {
            for stroke in &source.strokes {
                let columns = stroke.columns.start + area.x..stroke.columns.end + area.x;
                row.add(columns, source.content(stroke), stroke.style);
            }
        }
    }

    /// Empties it, and keeps the rows' memory for the next frame.
    pub(super) fn wipe(&mut self, size: Size) {
        (self.area, self.cursor) = (Rect::from((Position::ORIGIN, size)), None);
        self.rows.resize_with(size.height.into(), CanvasRow::default);
        self.rows.iter_mut().for_each(CanvasRow::clear);
    }
}

/// Something that can be drawn.
pub trait Drawable {
    fn draw(&mut self, canvas: &mut Canvas);
    fn appearance(&self) -> &Appearance;
}
