//! The end of the log, as wrapped lines. Only the steps in sight are made into sentences.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::export::log;
use crate::model::Event;
use crate::ui::canvas::Canvas;
use crate::ui::desk::Desk;
use crate::ui::pen::{self, Pen};
use crate::ui::theme;

pub struct Lines {
    /// Newest first.
    pub lines: Vec<(String, Style)>,
    /// How many of them the latest step made.
    pub newest: usize,
}

/// The last `most` events as wrapped lines, oldest first.
pub fn told(events: &[Event], width: usize, most: usize) -> Vec<(String, Style)> {
    let sentences = log::sentences(&events[events.len().saturating_sub(most)..]);
    let wrapped = sentences.iter().flat_map(|sentence| {
        pen::wrap(&sentence.text, width)
            .into_iter()
            .map(|line| (line.into_owned(), theme::tone(sentence.tone)))
    });
    wrapped.collect()
}

impl Lines {
    /// At least `wanted` lines, if the history has them.
    pub fn latest(desk: &mut Desk, width: usize, wanted: usize) -> Self {
        let (mut lines, mut newest) = (Vec::new(), None);
        let unseen = desk.past.len();
        for step in desk.session.save.log(unseen + wanted).iter().skip(unseen) {
            lines.extend(told(&step.events, width, wanted + 1).into_iter().rev());
            newest.get_or_insert(lines.len());
            if lines.len() >= wanted {
                break;
            }
        }
        Self { lines, newest: newest.unwrap_or(0) }
    }

    /// Writes the lines that end `back` before the newest.
    pub fn write(&self, pen: &mut Pen, back: usize) {
        for (text, style) in self.lines.iter().skip(back).take(pen.height()).rev() {
            pen.put(text, *style).down();
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, key: &str) {
        let inside = pen::pane(canvas, area, "Log", theme::STRONG);
        self.write(&mut Pen::new(canvas, inside), 0);
        if self.newest > inside.height.into() {
            pen::border_note(
                canvas,
                area,
                true,
                &format!("↑ more from this step: {key}"),
                theme::NOTICE.bold(),
            );
        }
    }
}
