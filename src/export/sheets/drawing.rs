//! A silhouette as the paths of an SVG.

use crate::text::silhouette::Silhouette;
use crate::text::tracker_sheet::{SheetColumn, TrackerSheet};

/// A cell's size, in the drawing's units.
const CELL: (usize, usize) = (5, 10);

pub struct Drawing<'a> {
    pub width: usize,
    pub height: usize,
    pub shapes: Vec<Shape<'a>>,
}

pub struct Shape<'a> {
    pub part: &'a SheetColumn,
    pub fill: String,
    pub outline: String,
}

impl<'a> Drawing<'a> {
    pub fn of(tracker: &'a TrackerSheet) -> Self {
        let silhouette = &tracker.silhouette;
        let drawn = tracker.parts.iter().enumerate().filter(|(index, _)| silhouette.shows(*index));
        Self {
            width: Silhouette::WIDTH * CELL.0,
            height: silhouette.rows.len() * CELL.1,
            shapes: drawn.map(|(index, part)| trace(silhouette, index, part)).collect(),
        }
    }
}

/// The outline is every side of a cell that does not touch the same part.
fn trace<'a>(silhouette: &Silhouette, column: usize, part: &'a SheetColumn) -> Shape<'a> {
    let (width, height) = CELL;
    let inside = |x: usize, y: usize| {
        silhouette.rows.get(y).and_then(|row| row.get(x)) == Some(&Some(column))
    };
    let mut shape = Shape { part, fill: String::new(), outline: String::new() };
    for (y, row) in silhouette.rows.iter().enumerate() {
        for x in (0..row.len()).filter(|&x| inside(x, y)) {
            let (left, top) = (x * width, y * height);
            shape.fill += &format!("M{left} {top}h{width}v{height}h-{width}z");
            let sides = [
                (inside(x, y.wrapping_sub(1)), left, top, 'h', width),
                (inside(x, y + 1), left, top + height, 'h', width),
                (inside(x.wrapping_sub(1), y), left, top, 'v', height),
                (inside(x + 1, y), left + width, top, 'v', height),
            ];
            for (_, x, y, direction, length) in sides.into_iter().filter(|side| !side.0) {
                shape.outline += &format!("M{x} {y}{direction}{length}");
            }
        }
    }
    shape
}
