//! Sends the terminal only the runs of text that differ from the last frame's.
//!
//! `Terminal::draw` fills, compares and prints a cell at a time, which takes longer than all the
//! rest of a key. Here a whole run goes to the backend as the symbol of its first cell.

use std::ops::Range;

use compact_str::CompactString;
use ratatui::backend::Backend;
use ratatui::buffer::Cell;

use super::canvas::{Content, Stroke};
use crate::ui::{Appearance, Canvas, Drawable, text, theme};

/// Keeps a terminal showing the latest frame.
pub struct Painter<B> {
    pub backend: B,
    shown: Canvas,
    next: Canvas,
    /// What can be seen of each row of `shown`.
    seen: Vec<Vec<Stroke>>,
}

impl<B: Backend> Painter<B> {
    /// For a terminal that is blank.
    pub fn new(backend: B) -> Result<Self, B::Error> {
        let mut shown = Canvas::default();
        shown.wipe(backend.size()?);
        Ok(Self { backend, shown, next: Canvas::default(), seen: Vec::new() })
    }

    /// Starts again from a blank terminal of whatever size it now is.
    pub fn reset(&mut self) -> Result<(), B::Error> {
        self.shown.wipe(self.backend.size()?);
        self.seen.clear();
        self.backend.clear()
    }

    pub fn paint(&mut self, drawable: &mut impl Drawable) -> Result<(), B::Error> {
        self.next.wipe(self.shown.area.as_size());
        self.paint_next(drawable)
    }

    /// Keeps the frame that is shown, but for its last row.
    pub fn paint_last_row(&mut self, drawable: &mut impl Drawable) -> Result<(), B::Error> {
        self.next.clone_from(&self.shown);
        self.next.cursor = None;
        self.next.rows.last_mut().map(Vec::clear);
        self.paint_next(drawable)
    }

    fn paint_next(&mut self, drawable: &mut impl Drawable) -> Result<(), B::Error> {
        drawable.draw(&mut self.next);
        self.seen.resize_with(self.next.rows.len(), Vec::new);
        let mut runs = Vec::new();
        for (y, seen) in self.seen.iter_mut().enumerate() {
            if self.next.rows[y] != self.shown.rows[y] {
                let old = std::mem::replace(seen, visible(&self.next.rows[y]));
                let cell =
                    |run: &Stroke| (run.columns.start, y as u16, cell(run, drawable.appearance()));
                runs.extend(erasures(&old, seen).iter().map(cell));
                runs.extend(seen.iter().filter(|run| !old.contains(run)).map(cell));
            }
        }
        if !runs.is_empty() {
            self.backend.draw(runs.iter().map(|(x, y, cell)| (*x, *y, cell)))?;
        }
        match self.next.cursor {
            Some(cursor) => {
                self.backend.set_cursor_position(cursor)?;
                self.backend.show_cursor()?;
            }
            None => self.backend.hide_cursor()?,
        }
        std::mem::swap(&mut self.shown, &mut self.next);
        self.backend.flush()
    }
}

/// The parts of a row's strokes that no later one covers, from left to right and without the blanks.
fn visible(strokes: &[Stroke]) -> Vec<Stroke> {
    let mut runs: Vec<Stroke> = Vec::with_capacity(strokes.len());
    for stroke in strokes {
        let Range { start, end } = stroke.columns;
        let first = runs.partition_point(|run| run.columns.end <= start);
        let last = first + runs[first..].partition_point(|run| run.columns.start < end);
        let whole = part(stroke, start..end);
        if let (Some(left), Some(right)) = (runs[first..last].first(), runs[first..last].last()) {
            let left = part(left, left.columns.start..start);
            let right = part(right, end..right.columns.end);
            runs.splice(first..last, [left, whole, right].into_iter().flatten());
        } else if let Some(whole) = whole {
            runs.insert(first, whole);
        }
    }
    runs
}

/// What a stroke shows in some of its columns, if that is anything.
fn part(stroke: &Stroke, columns: Range<u16>) -> Option<Stroke> {
    let content = match &stroke.content {
        _ if columns.is_empty() => return None,
        Content::Fill(' ') if stroke.style == theme::PLAIN => return None,
        Content::Text(text) => {
            let from = columns.start - stroke.columns.start;
            Content::Text(text::columns(text, from.into(), columns.len()))
        }
        fill => fill.clone(),
    };
    Some(Stroke { columns, content, style: stroke.style })
}

/// Blanks for the columns that had something in them, and have nothing now.
fn erasures(old: &[Stroke], new: &[Stroke]) -> Vec<Stroke> {
    let starts = [0].into_iter().chain(new.iter().map(|run| run.columns.end));
    let ends = new.iter().map(|run| run.columns.start).chain([u16::MAX]);
    let gaps = starts.zip(ends).filter(|(start, end)| start < end);
    let erase = |(start, end): (u16, u16)| {
        let inside = &old[old.partition_point(|run| run.columns.end <= start)..];
        let inside = &inside[..inside.partition_point(|run| run.columns.start < end)];
        let columns = start.max(inside.first()?.columns.start)..end.min(inside.last()?.columns.end);
        Some(Stroke { columns, content: Content::Fill(' '), style: theme::PLAIN })
    };
    gaps.filter_map(erase).collect()
}

fn cell(run: &Stroke, appearance: &Appearance) -> Cell {
    let mut cell = Cell::EMPTY;
    match &run.content {
        Content::Text(text) => cell.set_symbol(text),
        Content::Fill(symbol) => cell.set_symbol(
            &CompactString::new(symbol.encode_utf8(&mut [0; 4])).repeat(run.columns.len()),
        ),
    };
    appearance.apply(cell.set_style(run.style));
    cell
}
