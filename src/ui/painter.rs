//! Sends the terminal only the runs of text that differ from the last frame's.
//!
//! `Terminal::draw` fills, compares and prints a cell at a time, which takes longer than all the
//! rest of a key. Here a whole run goes to the backend as the symbol of its first cell.

use std::ops::Range;

use compact_str::CompactString;
use ratatui::backend::Backend;
use ratatui::buffer::Cell;

use super::canvas::{CanvasRow, Content};
use crate::ui::{Canvas, Drawable, text, theme};

/// Keeps a terminal showing the latest frame.
pub struct Painter<B> {
    pub backend: B,
    shown: Canvas,
    next: Canvas,
    /// What can be seen of each row of `shown`.
    seen: Vec<Vec<Run>>,
}

/// Some columns of a row, and the index of the stroke that shows in them.
struct Run {
    columns: Range<u16>,
    stroke: usize,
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
        self.next.rows.last_mut().map(CanvasRow::clear);
        self.paint_next(drawable)
    }

    fn paint_next(&mut self, drawable: &mut impl Drawable) -> Result<(), B::Error> {
        drawable.draw(&mut self.next);
        self.seen.resize_with(self.next.rows.len(), Vec::new);
        let (mut cells, mut old) = (Vec::new(), Vec::new());
        let rows = self.shown.rows.iter().zip(&self.next.rows);
        for (y, ((was, is), seen)) in (0..).zip(rows.zip(&mut self.seen)) {
            if was == is {
                continue;
            }
            std::mem::swap(&mut old, seen);
            find_visible(is, seen);
            let blank = |columns: Range<u16>| (columns.start, filled(' ', columns.len()));
            let changed = seen.iter().filter(|run| !is_shown(run, is, &old, was));
            let changed = changed.map(|run| (run.columns.start, cell(run, is)));
            for (x, mut cell) in erasures(&old, seen).map(blank).chain(changed) {
                drawable.appearance().apply(&mut cell);
                cells.push((x, y, cell));
            }
        }
        if !cells.is_empty() {
            self.backend.draw(cells.iter().map(|(x, y, cell)| (*x, *y, cell)))?;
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

/// Makes `runs` the parts of a row's strokes that no later one covers, from left to right and
/// without the blanks.
fn find_visible(row: &CanvasRow, runs: &mut Vec<Run>) {
    runs.clear();
    for (index, stroke) in row.strokes.iter().enumerate() {
        let Range { start, end } = stroke.columns;
        let is_blank = row.content(stroke) == Content::Fill(' ') && stroke.style == theme::PLAIN;
        let whole = (!is_blank).then_some(Run { columns: start..end, stroke: index });
        let first = runs.partition_point(|run| run.columns.end <= start);
        let count = runs[first..].iter().take_while(|run| run.columns.start < end).count();
        let covered = &runs[first..first + count];
        if let (Some(left), Some(right)) = (covered.first(), covered.last()) {
            let left = Run { columns: left.columns.start..start, ..*left };
            let right = Run { columns: end..right.columns.end, ..*right };
            let kept = [Some(left), whole, Some(right)].into_iter().flatten();
            runs.splice(first..first + count, kept.filter(|run| !run.columns.is_empty()));
        } else if let Some(whole) = whole {
            runs.insert(first, whole);
        }
    }
}

/// Whether the terminal has this run of `row` already, among the `old` runs of the row that it `was`.
fn is_shown(run: &Run, row: &CanvasRow, old: &[Run], was: &CanvasRow) -> bool {
    old.iter().find(|it| it.columns == run.columns).is_some_and(|old| {
        let (before, now) = (&was.strokes[old.stroke], &row.strokes[run.stroke]);
        before.columns.start == now.columns.start
            && was.content(before) == row.content(now)
            && before.style == now.style
    })
}

/// The columns that had something in them, and have nothing now.
fn erasures(old: &[Run], new: &[Run]) -> impl Iterator<Item = Range<u16>> {
    let starts = [0].into_iter().chain(new.iter().map(|run| run.columns.end));
    let ends = new.iter().map(|run| run.columns.start).chain([u16::MAX]);
    starts.zip(ends).filter(|(start, end)| start < end).filter_map(|(start, end)| {
        let inside = &old[old.partition_point(|run| run.columns.end <= start)..];
        let inside = &inside[..inside.partition_point(|run| run.columns.start < end)];
        Some(start.max(inside.first()?.columns.start)..end.min(inside.last()?.columns.end))
    })
}

fn cell(run: &Run, row: &CanvasRow) -> Cell {
    let (stroke, width) = (&row.strokes[run.stroke], run.columns.len());
    let mut cell = match row.content(stroke) {
        Content::Text(text) => with_symbol(&text::columns(
            text,
            (run.columns.start - stroke.columns.start).into(),
            width,
        )),
        Content::Fill(symbol) => filled(symbol, width),
    };
    cell.set_style(stroke.style);
    cell
}

fn filled(symbol: char, width: usize) -> Cell {
    with_symbol(&CompactString::new(symbol.encode_utf8(&mut [0; 4])).repeat(width))
}

fn with_symbol(text: &str) -> Cell {
    let mut cell = Cell::EMPTY;
    cell.set_symbol(text);
    cell
}
