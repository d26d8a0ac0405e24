//! The end of the log, as wrapped lines. Only the steps in sight are made into sentences.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::model::Event;
use crate::text::log;
use crate::ui::canvas::Canvas;
use crate::ui::state::UiState;
use crate::ui::writer::Writer;
use crate::ui::{layout, text, theme};

pub struct LogLines {
    /// Newest first.
    pub lines: Vec<(String, Style)>,
    /// How many of them the latest step made.
    pub newest: usize,
    /// That step's first line, to show when the step is too long for the pane.
    opening: Option<String>,
}

/// The last `most` events as wrapped lines, oldest first.
pub fn wrapped_lines(events: &[Event], width: usize, most: usize) -> Vec<(String, Style)> {
    let sentences = log::sentences(&events[events.len().saturating_sub(most)..]);
    let wrapped = sentences.iter().flat_map(|sentence| {
        text::wrap(&sentence.text, width)
            .into_iter()
            .map(|line| (line.into_owned(), theme::tone(sentence.tone)))
    });
    wrapped.collect()
}

impl LogLines {
    /// At least `wanted` lines if the history has them. Of a long step, just over `most` are made.
    pub fn latest(ui: &mut UiState, width: usize, wanted: usize, most: usize) -> Self {
        let (mut lines, mut newest, mut opening) = (Vec::new(), None, None);
        // One at a time, since each may have to be read from the journal.
        for back in (ui.past.len()..).take(wanted) {
            let Some(step) = ui.session.save.log(back + 1).get(back) else { break };
            lines.extend(wrapped_lines(&step.events, width, most + 1).into_iter().rev());
            if newest.is_none() {
                newest = Some(lines.len());
                opening =
                    (lines.len() > wanted).then(|| log::opening(&step.events).next()).flatten();
            }
            if lines.len() >= wanted {
                break;
            }
        }
        Self { lines, newest: newest.unwrap_or(0), opening }
    }

    /// Writes the lines that end `back` before the newest.
    pub fn write(&self, out: &mut Writer, back: usize) {
        for (text, style) in self.lines.iter().skip(back).take(out.height()).rev() {
            out.put(text, *style).down();
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, key: &str) {
        let mut out = layout::pane(canvas, area, "Log");
        self.write(&mut out, 0);
        let inside = out.area;
        if self.newest > inside.height.into() {
            let opening = self.opening.iter().filter(|_| inside.height > 3);
            for text in opening {
                Writer::cleared(canvas, Rect { height: 2, ..inside })
                    .put(&text::fit(text, inside.width.into()), theme::PLAIN)
                    .down()
                    .put("  …", theme::FAINT);
            }
            let note = format!("↑ more from this step: {key}");
            layout::border_note(canvas, area, true, &note, theme::NOTICE.bold());
        }
    }
}
