//! Writes text into an area line by line, clipped, so that no size of terminal needs a check.

use std::borrow::Cow;

use ratatui::buffer::CellWidth;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, Ink, is_plain};
use super::theme;
use crate::model;

pub struct Pen<'a> {
    canvas: &'a mut Canvas,
    area: Rect,
    column: usize,
    /// Counted from the top of the content, which `skipped` rows put above the area.
    row: usize,
    skipped: usize,
}

impl<'a> Pen<'a> {
    pub fn new(canvas: &'a mut Canvas, area: Rect) -> Self {
        Self { area: area.intersection(canvas.area), canvas, column: 0, row: 0, skipped: 0 }
    }

    /// Over whatever was drawn there.
    pub fn cleared(canvas: &'a mut Canvas, area: Rect) -> Self {
        let area = area.intersection(canvas.area);
        for row in area.rows() {
            canvas.stroke(row.as_position(), row.width, Ink::Fill(' '), theme::PLAIN);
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
        self.ink(Ink::Text(text.into()), width(text), style)
    }

    /// A one-column symbol, `times` over.
    pub fn repeat(&mut self, symbol: char, times: usize, style: Style) -> &mut Self {
        self.ink(Ink::Fill(symbol), times, style)
    }

    fn ink(&mut self, ink: Ink, width: usize, style: Style) -> &mut Self {
        if let Some(at) = self.position() {
            let width = width.min(self.width() - self.column);
            self.canvas.stroke(at, width as u16, ink, style);
            self.column += width;
        }
        self
    }

    /// Exactly `width` columns, cut or padded.
    pub fn cell(&mut self, text: &str, width: usize, style: Style) -> &mut Self {
        let end = self.column + width;
        self.put(&fit(text, width), style);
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
        self.skip(room.saturating_sub(width(text))).put(text, style)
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
        for line in text.lines().flat_map(|line| wrap(line, width)) {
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

/// The columns that text takes on the screen, where control characters are left out.
pub fn width(text: &str) -> usize {
    if is_plain(text) {
        return text.chars().count();
    }
    let shown = text.graphemes(true).filter(|grapheme| !grapheme.contains(char::is_control));
    shown.map(|grapheme| usize::from(grapheme.cell_width())).sum()
}

/// One line as several, each later one indented a little more than the first.
pub fn wrap(line: &str, width: usize) -> Vec<Cow<'_, str>> {
    if line.len() <= width {
        return vec![line.into()];
    }
    let indent =
        if width < 12 { 0 } else { (line.len() - line.trim_start_matches(' ').len() + 2).min(6) };
    textwrap::wrap(
        line,
        textwrap::Options::new(width.max(1)).subsequent_indent(&"      "[..indent]),
    )
}

/// A name cut to `width`. A last number is kept, since it tells copies apart.
pub fn fit_name(name: &str, width: usize) -> Cow<'_, str> {
    let numbered = (name.len() > width && name.width() > width).then(|| model::numbered(name));
    let numbered = numbered.flatten().map(|(stem, _)| (stem, &name[stem.len() + 1..]));
    match numbered.filter(|(_, number)| number.len() + 2 <= width) {
        Some((stem, number)) => {
            (fit(&format!("{stem}  "), width - number.len()).into_owned() + number).into()
        }
        None => fit(name, width),
    }
}

/// Cut to `width` with an ellipsis.
pub fn fit(text: &str, width: usize) -> Cow<'_, str> {
    if text.len() <= width || text.width() <= width {
        return text.into();
    }
    let mut room = width.saturating_sub(1);
    let fits =
        |grapheme: &&str| room.checked_sub(grapheme.width()).map(|left| room = left).is_some();
    let kept: String = text.graphemes(true).take_while(fits).collect();
    if width == 0 { "".into() } else { format!("{kept}…").into() }
}

/// Draws a titled box, and returns the area inside it and its padding.
pub fn pane(canvas: &mut Canvas, area: Rect, title: &str, title_style: Style) -> Rect {
    let mut pen = Pen::new(canvas, area);
    let (inner, height) = (pen.width().saturating_sub(2), pen.height());
    for row in 0..height {
        let [left, fill, right] = match row {
            0 => ['╭', '─', '╮'],
            _ if row + 1 == height => ['╰', '─', '╯'],
            _ => ['│', ' ', '│'],
        };
        pen.repeat(left, 1, theme::FAINT);
        if row == 0 && !title.is_empty() {
            pen.repeat(fill, 1, theme::FAINT)
                .put(&format!(" {} ", fit(title, inner.saturating_sub(3))), title_style);
        }
        if fill != ' ' {
            pen.repeat(fill, (inner + 1).saturating_sub(pen.column()), theme::FAINT);
        }
        pen.at(inner + 1).repeat(right, 1, theme::FAINT).down();
    }
    area.inner(Margin::new(2, 1))
}

/// A box over whatever was drawn there.
pub fn popup(canvas: &mut Canvas, area: Rect, title: &str) -> Rect {
    Pen::cleared(canvas, area);
    pane(canvas, area, title, theme::STRONG)
}

/// A note on the right of a box's border, in the given row of it.
pub fn border_note(canvas: &mut Canvas, area: Rect, top: bool, text: &str, style: Style) {
    let y = if top { area.y } else { area.bottom().saturating_sub(1) };
    let border = Rect { y, height: area.height.min(1), ..area }.inner(Margin::new(2, 0));
    Pen::new(canvas, border).right(&format!(" {text} "), style);
}

/// The bottom `rows` of an area.
pub fn foot(area: Rect, rows: usize) -> Rect {
    let height = area.height.min(rows.try_into().unwrap_or(u16::MAX));
    Rect { y: area.bottom() - height, height, ..area }
}

/// How many rows stay in sight beyond the cursor.
pub const SCROLL_MARGIN: usize = 2;

/// The first of `total` rows to show in `height`, moving as little as keeps `cursor` in sight.
pub fn scroll_to(first: usize, cursor: usize, height: usize, total: usize) -> usize {
    let margin = (height.saturating_sub(1) / 2).min(SCROLL_MARGIN);
    let first =
        first.min(cursor.saturating_sub(margin)).max((cursor + margin + 1).saturating_sub(height));
    first.min(total.saturating_sub(height))
}

#[cfg(test)]
mod tests {
    use super::fit_name;

    #[test]
    fn a_cut_name_keeps_its_number_and_its_width() {
        assert_eq!(fit_name("Bonecracker 12", 9), "Bonecr…12");
        assert_eq!(fit_name("赤鬼赤鬼赤鬼", 6), "赤鬼…");
        assert_eq!(fit_name("E\u{301}lodie", 6), "E\u{301}lodie");
        assert_eq!(fit_name("Olivia", 0), "");
    }
}
