//! The players' list of creatures, in as much detail as fits. Nobody is there to scroll it.

use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use crate::players::{Scene, Seen, VisibleHealth};
use crate::ui::canvas::Canvas;
use crate::ui::writer::Writer;
use crate::ui::{layout, text, theme};

/// What the pane's borders and padding take from its width and its height.
const FRAME: (u16, usize) = (4, 2);
const MARKER: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Detail {
    OneLine,
    Conditions,
    Figures,
    Spaced,
}

struct Columns {
    name: usize,
    bar: usize,
    words: usize,
}

impl Columns {
    fn of(scene: &Scene, pane_width: u16) -> Self {
        let width = usize::from(pane_width.saturating_sub(FRAME.0));
        let longest = scene.order.iter().map(|it| it.name().width()).max().unwrap_or(0);
        let (name, bar) = (longest.min(width / 3), width / 32 * 4);
        Self { name, bar, words: width.saturating_sub(MARKER + name + bar + 3) }
    }

    /// The lines to the right of a creature's bar.
    fn words(&self, seen: &Seen, detail: Detail) -> Vec<String> {
        if detail == Detail::OneLine {
            return vec![text::fit(&seen.headline(), self.words).into_owned()];
        }
        let figures = seen.figures().filter(|_| detail >= Detail::Figures);
        let lines = [seen.headline()].into_iter().chain(seen.status_lines()).chain(figures);
        let wrap = |line: String| -> Vec<String> {
            text::wrap(&line, self.words).into_iter().map(String::from).collect()
        };
        lines.flat_map(wrap).chain((detail == Detail::Spaced).then(String::new)).collect()
    }

    /// The most detail that fits in `room` rows, with the rows that it takes.
    fn best(&self, scene: &Scene, details: &[Detail], room: usize) -> (Detail, usize) {
        let fits = |&detail: &Detail| {
            let add = |rows: usize, seen| {
                Some(rows + self.words(seen, detail).len()).filter(|&rows| rows <= room)
            };
            Some((detail, scene.order.iter().try_fold(0, add)?))
        };
        details.iter().find_map(fits).unwrap_or((Detail::OneLine, scene.order.len()))
    }
}

/// The height that the pane needs to say everything, or as much of it as `most` rows allow.
pub fn height(scene: &Scene, width: u16, most: u16) -> u16 {
    let room = usize::from(most).saturating_sub(FRAME.1);
    let (_, rows) =
        Columns::of(scene, width).best(scene, &[Detail::Figures, Detail::Conditions], room);
    u16::try_from(rows + FRAME.1).unwrap_or(most).min(most)
}

pub fn draw(canvas: &mut Canvas, area: Rect, scene: &Scene) {
    let title = if scene.next.is_some() { "Turn order" } else { "Creatures" };
    let inner = layout::pane(canvas, area, title).area;
    let (columns, room) = (Columns::of(scene, area.width), usize::from(inner.height));
    let details = [Detail::Spaced, Detail::Figures, Detail::Conditions];
    let (detail, rows) = columns.best(scene, &details, room);
    // Those who are about to act matter more than those who just have.
    let first = scene.up.unwrap_or(0).saturating_sub(room / 4).min(rows.saturating_sub(room));

    let mut out = Writer::new(canvas, inner);
    for (place, seen) in scene.order.iter().enumerate().skip(first).take(room) {
        let (marker, style) = match Some(place) {
            place if place == scene.up => ("▶", theme::SELECTED.bold()),
            place if place == scene.next => ("·", theme::STRONG),
            _ => (" ", theme::STRONG),
        };
        out.put(marker, theme::KEY).at(MARKER);
        out.cell(
            &text::fit_name(seen.name(), columns.name),
            columns.name,
            name_style(seen).patch(style),
        );
        let (left, whole) = seen.bar();
        out.put(" ", theme::PLAIN).bar(left, whole, columns.bar);
        let left = out.width() - columns.words;
        for line in columns.words(seen, detail) {
            out.at(left).put(&line, theme::PLAIN).down();
        }
    }
    let below = scene.order.len().saturating_sub(first + room);
    if first + below > 0 {
        layout::border_note(canvas, area, true, &format!("↑ {first}  ↓ {below}"), theme::PLAIN);
    }
}

fn name_style(seen: &Seen) -> Style {
    match seen {
        Seen::Friend(_) => theme::PARTY,
        Seen::Foe(foe) if foe.health == VisibleHealth::Dead => theme::FAINT.crossed_out(),
        Seen::Foe(_) => theme::PLAIN,
    }
}
