//! Dividing the screen into areas, and the boxes that are drawn round them.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;

use super::writer::Writer;
use crate::ui::{Canvas, text, theme};

#[derive(Clone, Copy)]
pub struct Areas {
    pub header: Rect,
    /// Everything between the header and the bottom line.
    pub body: Rect,
    /// The body above the log.
    pub top: Rect,
    /// The selected creature's pane, or the whole body where there is no room for one.
    pub creature: Rect,
    pub bottom: Rect,
}

impl Areas {
    pub fn whole(screen: Rect) -> Self {
        let (rest, bottom) = split_rows(screen, screen.height.saturating_sub(1));
        let (header, body) = split_rows(rest, 1);
        Self { header, body, top: body, creature: body, bottom }
    }
}

pub fn split_rows(area: Rect, top: u16) -> (Rect, Rect) {
    let top = top.min(area.height);
    (Rect { height: top, ..area }, Rect { y: area.y + top, height: area.height - top, ..area })
}

pub fn split_columns(area: Rect, left: u16) -> (Rect, Rect) {
    let left = left.min(area.width);
    (Rect { width: left, ..area }, Rect { x: area.x + left, width: area.width - left, ..area })
}

/// Draws a titled box, and returns a writer for its inside.
pub fn pane<'c>(canvas: &'c mut Canvas, area: Rect, title: &str) -> Writer<'c> {
    let mut out = Writer::new(canvas, area);
    let (inner, height) = (out.width().saturating_sub(2), out.height());
    for row in 0..height {
        let [left, fill, right] = match row {
            0 => ['╭', '─', '╮'],
            _ if row + 1 == height => ['╰', '─', '╯'],
            _ => ['│', ' ', '│'],
        };
        out.repeat(left, 1, theme::FAINT);
        if row == 0 && !title.is_empty() {
            out.repeat(fill, 1, theme::FAINT)
                .put(&format!(" {} ", text::fit(title, inner.saturating_sub(3))), theme::STRONG);
        }
        if fill != ' ' {
            out.repeat(fill, (inner + 1).saturating_sub(out.column()), theme::FAINT);
        }
        out.at(inner + 1).repeat(right, 1, theme::FAINT).down();
    }
    Writer::new(canvas, area.inner(Margin::new(2, 1)))
}

/// A box over whatever was drawn there.
pub fn popup<'c>(canvas: &'c mut Canvas, area: Rect, title: &str) -> Writer<'c> {
    Writer::cleared(canvas, area);
    pane(canvas, area, title)
}

/// A note on the right of a box's border, in the given row of it.
pub fn border_note(canvas: &mut Canvas, area: Rect, top: bool, text: &str, style: Style) {
    let y = if top { area.y } else { area.bottom().saturating_sub(1) };
    let border = Rect { y, height: area.height.min(1), ..area }.inner(Margin::new(2, 0));
    Writer::new(canvas, border).right(&format!(" {text} "), style);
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
