//! A frame as a list of strokes, so that only what differs from the last frame becomes cells.
//!
//! Filling, comparing and clearing every cell of the screen, as `Terminal::draw` does, takes longer
//! than all the rest of a key. A turn changes about a tenth of them.

use std::ops::Range;

use compact_str::CompactString;
use itertools::{EitherOrBoth, Itertools};
use ratatui::backend::Backend;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;

use crate::ui::Appearance;

#[derive(Clone, Default)]
pub struct Canvas {
    pub area: Rect,
    pub cursor: Option<Position>,
    /// Each row's strokes in the order drawn: a later one covers an earlier.
    rows: Vec<Vec<Stroke>>,
}

#[derive(Clone, PartialEq)]
struct Stroke {
    columns: Range<u16>,
    content: Content,
    style: Style,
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

    fn wipe(&mut self, size: Size) {
        (self.area, self.cursor) = (Rect::from((Position::ORIGIN, size)), None);
        self.rows.resize_with(size.height.into(), Vec::new);
        self.rows.iter_mut().for_each(Vec::clear);
    }
}

/// The columns in which two rows may differ, widened so that no text is cut in the middle.
fn changed(old: &[Stroke], new: &[Stroke]) -> Option<Range<u16>> {
    let same_start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let pairs = old[same_start..].iter().rev().zip_longest(new[same_start..].iter().rev());
    let differing =
        pairs.filter(|pair| !matches!(pair, EitherOrBoth::Both(old, new) if old == new));
    let strokes = differing.flat_map(|pair| <[_; 2]>::from(pair.left_and_right())).flatten();
    let union = |a: Range<u16>, b: Range<u16>| a.start.min(b.start)..a.end.max(b.end);
    let mut columns = strokes.map(|stroke| stroke.columns.clone()).reduce(union)?;
    let texts = || {
        old.iter()
            .chain(new)
            .filter(|it| matches!(it.content, Content::Text(_)))
            .map(|it| &it.columns)
    };
    let cuts = |text: &Range<u16>, at: u16| text.start < at && at < text.end;
    while let Some(cut) = texts().find(|text| cuts(text, columns.start) || cuts(text, columns.end))
    {
        columns = union(columns, cut.clone());
    }
    Some(columns)
}

/// Makes the cells of `area`, which is part of the strokes' row.
fn rasterize(buffer: &mut Buffer, area: Rect, strokes: &[Stroke], appearance: &Appearance) {
    buffer.content.clear();
    buffer.resize(area);
    for Stroke { columns, content, style } in strokes {
        let seen = columns.start.max(area.x)..columns.end.min(area.right());
        if seen.is_empty() {
            continue;
        }
        let cells = buffer.content
            [usize::from(seen.start - area.x)..usize::from(seen.end - area.x)]
            .iter_mut();
        let mut pattern = Cell::EMPTY;
        pattern.set_style(*style);
        let set = |(cell, symbol): (&mut Cell, char)| {
            cell.clone_from(&pattern);
            cell.set_char(symbol);
        };
        match content {
            Content::Fill(symbol) => {
                pattern.set_char(*symbol);
                cells.for_each(|cell| cell.clone_from(&pattern));
            }
            // Most text is plain, and finding its graphemes would be most of the work.
            Content::Text(text) if is_plain(text) => cells.zip(text.chars()).for_each(set),
            // This drops control characters, so users' text cannot reach the terminal as commands.
            Content::Text(text) => {
                _ = buffer.set_stringn(
                    seen.start,
                    area.y,
                    text,
                    seen.len(),
                    Style::reset().patch(*style),
                )
            }
        }
    }
    appearance.apply(buffer);
}

/// Nearly all text is, and its bytes are quicker to look at than its characters.
pub(super) fn is_ascii_text(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b' '..=b'~'))
}

/// Every character is printable and one column wide.
pub(super) fn is_plain(text: &str) -> bool {
    is_ascii_text(text) || text.chars().all(|c| matches!(c, ' '..='~' | '·' | '…' | '→' | '─'))
}

/// Something that can be drawn.
pub trait Drawable {
    fn draw(&mut self, canvas: &mut Canvas);
    fn appearance(&self) -> &Appearance;
}

/// Keeps a terminal showing the latest frame.
pub struct Painter<B> {
    pub backend: B,
    shown: Canvas,
    next: Canvas,
    scratch: [Buffer; 2],
}

impl<B: Backend> Painter<B> {
    /// For a terminal that is blank.
    pub fn new(backend: B) -> Result<Self, B::Error> {
        let mut shown = Canvas::default();
        shown.wipe(backend.size()?);
        Ok(Self { backend, shown, next: Canvas::default(), scratch: Default::default() })
    }

    /// Starts again from a blank terminal of whatever size it now is.
    pub fn reset(&mut self) -> Result<(), B::Error> {
        self.shown.wipe(self.backend.size()?);
        self.backend.clear()
    }

    pub fn paint(&mut self, drawable: &mut impl Drawable) -> Result<(), B::Error> {
        self.next.wipe(self.shown.area.as_size());
        self.paint_next(drawable)
    }

    /// Keeps the frame that is shown, but for its last row.
    pub fn paint_last_row(&mut self, drawable: &mut impl Drawable) -> Result<(), B::Error> {
        self.next = Canvas { cursor: None, ..self.shown.clone() };
        self.next.rows.last_mut().map(Vec::clear);
        self.paint_next(drawable)
    }

    fn paint_next(&mut self, drawable: &mut impl Drawable) -> Result<(), B::Error> {
        drawable.draw(&mut self.next);
        let [before, after] = &mut self.scratch;
        for (y, (old, new)) in (0..).zip(self.shown.rows.iter().zip(&self.next.rows)) {
            let Some(columns) = changed(old, new) else { continue };
            let area = Rect::new(columns.start, y, columns.end - columns.start, 1);
            rasterize(before, area, old, drawable.appearance());
            rasterize(after, area, new, drawable.appearance());
            self.backend.draw(before.diff_iter(after))?;
        }
        match self.next.cursor {
            Some(cursor) => self
                .backend
                .set_cursor_position(cursor)
                .and_then(|()| self.backend.show_cursor())?,
            None => self.backend.hide_cursor()?,
        }
        std::mem::swap(&mut self.shown, &mut self.next);
        self.backend.flush()
    }
}
