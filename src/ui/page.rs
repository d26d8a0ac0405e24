//! A pane's content, written once off the screen and then shown from any row on.

use ratatui::layout::Rect;

use super::writer::Writer;
use crate::ui::Canvas;

#[derive(Default)]
pub struct Page {
    canvas: Canvas,
    pub rows: usize,
}

impl Page {
    /// Writing may stop once it has passed `most` rows, so what is far out of sight costs nothing.
    pub fn written(width: u16, most: usize, write: impl FnOnce(&mut Writer)) -> Self {
        let height = most.try_into().unwrap_or(u16::MAX);
        let mut canvas = Canvas::blank(Rect::new(0, 0, width, height));
        let mut out = Writer::new(&mut canvas, Rect::new(0, 0, width, height));
        write(&mut out);
        Self { rows: out.row(), canvas }
    }

    /// `area` must be as wide as the page was written.
    pub fn show(&self, canvas: &mut Canvas, area: Rect, first: usize) {
        canvas.copy(&self.canvas, first, area);
    }
}

/// A value that is worked out again only when what it was made from has changed.
pub struct Memo<K, V>(Option<(K, V)>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, V> Memo<K, V> {
    pub fn get(&mut self, key: K, make: impl FnOnce() -> V) -> &V {
        self.0.take_if(|(known, _)| *known != key);
        &self.0.get_or_insert_with(|| (key, make())).1
    }
}
