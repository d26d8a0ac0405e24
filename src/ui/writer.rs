//! Writes text into an area line by line, clipped, so that no size of terminal needs a check.

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::canvas::Content;
use crate::ui::{Canvas, text, theme};

pub struct Writer<'a> {
    canvas: &'a mut Canvas,
    pub area: Rect,
    column: usize,
    /// Counted from the top of the content, whose first `skipped` rows are scrolled out of sight.
    row: usize,
    skipped: usize,
}

impl<'a> Writer<'a> {
    pub fn new(canvas: &'a mut Canvas, area: Rect) -> Self {
        Self { area: area.intersection(canvas.area), canvas, column: 0, row: 0, skipped: 0 }
    }

    /// Blanks the area first.
    pub fn cleared(canvas: &'a mut Canvas, area: Rect) -> Self {
        let area = area.intersection(canvas.area);
        for row in area.rows() {
            canvas.stroke(row.as_position(), row.width, Content::Fill(' '), theme::PLAIN);
        }
        Self::new(canvas, area)
    }

    #[must_use]
    pub fn scrolled(self, skipped: usize) -> Self {
        Self { skipped, ..self }
    }

    pub fn width(&self) -> usize {
        self.area.width.into()
    }

    pub fn height(&self) -> usize {
        self.area.height.into()
    }

    pub fn column(&self) -> usize {
        self.column
    }

    /// How many rows have been written, seen or not.
    pub fn row(&self) -> usize {
        self.row
    }

    pub fn rows_left(&self) -> usize {
        (self.skipped + self.height()).saturating_sub(self.row)
    }

    /// Whether something has been written below the area.
    pub fn overflowed(&self) -> bool {
        self.row > self.skipped + self.height()
    }

    /// Where on the screen the next character goes, if that is inside the area.
    pub fn position(&self) -> Option<Position> {
        let row = self.row.checked_sub(self.skipped).filter(|&row| row < self.height())?;
        let position = Position::new(
            self.area.x + self.column.min(self.width()) as u16,
            self.area.y + row as u16,
        );
        (self.column < self.width()).then_some(position)
    }

    pub fn put(&mut self, text: &str, style: Style) -> &mut Self {
        self.content(Content::Text(text), text::width(text), style)
    }

    /// A one-column symbol, `times` over.
    pub fn repeat(&mut self, symbol: char, times: usize, style: Style) -> &mut Self {
        self.content(Content::Fill(symbol), times, style)
    }

    fn content(&mut self, content: Content<&str>, width: usize, style: Style) -> &mut Self {
        if let Some(at) = self.position() {
            let width = width.min(self.width() - self.column);
            self.canvas.stroke(at, width as u16, content, style);
            self.column += width;
        }
        self
    }

    /// Exactly `width` columns, cut or padded.
    pub fn cell(&mut self, text: &str, width: usize, style: Style) -> &mut Self {
        let end = self.column + width;
        self.put(&text::fit(text, width), style);
        self.repeat(' ', end.saturating_sub(self.column), style).at(end)
    }

    pub fn at(&mut self, column: usize) -> &mut Self {
        self.column = column;
        self
    }

    pub fn skip(&mut self, columns: usize) -> &mut Self {
        self.at(self.column + columns)
    }

    /// At the right of the next `room` columns.
    pub fn aligned(&mut self, text: &str, room: usize, style: Style) -> &mut Self {
        self.skip(room.saturating_sub(text::width(text))).put(text, style)
    }

    pub fn right(&mut self, text: &str, style: Style) -> &mut Self {
        self.at(self.width().saturating_sub(text.width())).put(text, style)
    }

    /// Goes to a new line unless there is room for `width` more columns.
    pub fn make_room(&mut self, width: usize) -> &mut Self {
        if self.column > 0 && self.column + width > self.width() { self.down() } else { self }
    }

    pub fn down(&mut self) -> &mut Self {
        (self.column, self.row) = (0, self.row + 1);
        self
    }

    /// Whole lines, wrapped. It stops just past the bottom, however long the text.
    pub fn paragraph(&mut self, text: &str, style: Style) -> &mut Self {
        let width = self.width();
        for line in text.lines().flat_map(|line| text::wrap(line, width)) {
            if self.overflowed() {
                break;
            }
            self.put(&line, style).down();
        }
        self
    }

    /// A health bar. Anything left at all shows.
    pub fn bar(&mut self, left: usize, whole: usize, width: usize) -> &mut Self {
        let style = match (left * 4).div_ceil(whole) {
            ..=1 => theme::HARM,
            2 => theme::WORN,
            _ => theme::RELIEF,
        };
        let full = (left * width).div_ceil(whole).min(width);
        self.repeat('▆', full, style).repeat('▁', width - full, theme::FAINT)
    }

    /// `n next  a attack`, as many as fit.
    pub fn hints<'h>(&mut self, hints: impl IntoIterator<Item = (&'h str, &'h str)>) -> &mut Self {
        for (key, does) in hints {
            if self.column + key.width() + does.width() + 1 > self.width() {
                break;
            }
            self.put(key, theme::KEY)
                .put(" ", theme::PLAIN)
                .put(does, theme::PLAIN)
                .put("  ", theme::PLAIN);
        }
        self
    }
}
