//! The end of the log, as wrapped lines. Only the steps in sight are made into sentences.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::model::{self, Event, Fact};
use crate::text::log::{self, Sentence};
use crate::text::{aftermath, digest};
use crate::ui::state::UiState;
use crate::ui::writer::Writer;
use crate::ui::{Canvas, layout, text, theme};

/// What the party spent in a fight is looked for no further back than so many steps.
const LONGEST_FIGHT: usize = 2000;

#[derive(Default)]
pub struct LogLines {
    /// Newest first.
    pub lines: Vec<(String, Style)>,
    /// How many of them the latest step made.
    pub newest: usize,
    /// The whole log says more of the latest step.
    is_folded: bool,
    /// So many of its outcomes are not among the lines.
    left_out: usize,
}

fn wrapped(sentences: Vec<Sentence>, width: usize) -> Vec<(String, Style)> {
    let mut lines = Vec::with_capacity(sentences.len());
    for Sentence { text, tone } in sentences {
        let style = theme::tone(tone);
        match text::width(&text) <= width {
            true => lines.push((text, style)),
            false => {
                lines.extend(text::wrap(&text, width).iter().map(|it| (it.to_string(), style)))
            }
        }
    }
    lines
}

/// The last `most` events as wrapped lines, oldest first.
pub fn wrapped_lines(events: &[Event], width: usize, most: usize) -> Vec<(String, Style)> {
    wrapped(log::sentences(&events[events.len().saturating_sub(most)..]), width)
}

/// The summary of the fight, if the latest step ended one.
fn aftermath(ui: &mut UiState, width: usize) -> Vec<(String, Style)> {
    let has = |events: &[Event], is: fn(&Fact) -> bool| events.iter().any(|it| is(&it.what));
    let (save, mut steps) = (&mut ui.session.save, Vec::new());
    let has_ended = |it: &Fact| matches!(it, Fact::FightEnded { .. });
    if !ui.past.is_empty() || !save.log(1).iter().any(|it| has(&it.events, has_ended)) {
        return Vec::new();
    }
    for back in 0..LONGEST_FIGHT {
        let Some(step) = save.log(back + 1).get(back) else { break };
        steps.push(step.events.clone());
        if has(&step.events, |it| matches!(it, Fact::FightBegan { .. })) {
            break;
        }
    }
    steps.reverse();
    let told = aftermath::lines(ui.encounter(), &model::as_retracted(steps));
    let lines = told.iter().flat_map(|(label, said)| {
        let labels = [*label].into_iter().chain(std::iter::repeat(""));
        labels.zip(text::wrap(said, width.saturating_sub(8)))
    });
    lines.map(|(label, said)| (format!("  {label:<6}{said}"), theme::PLAIN)).collect()
}

impl LogLines {
    /// Every sentence, to at least `wanted` lines if the history has them.
    pub fn whole(ui: &mut UiState, width: usize, wanted: usize) -> Self {
        let mut lines = aftermath(ui, width);
        lines.reverse();
        // One at a time, since each may have to be read from the journal.
        for back in (ui.past.len()..).take(wanted) {
            let Some(step) = ui.session.save.log(back + 1).get(back) else { break };
            lines.extend(wrapped_lines(&step.events, width, wanted + 1).into_iter().rev());
            if lines.len() >= wanted {
                break;
            }
        }
        Self { lines, ..Self::default() }
    }

    /// Enough to fill the log's pane at the foot of `area`, with each long step folded.
    pub fn for_pane(ui: &mut UiState, area: Rect) -> Self {
        let (width, height) = (usize::from(area.width.saturating_sub(4)), usize::from(area.height));
        // A step may take half the height. Outcomes that need more may take two thirds.
        let (usual, utmost) = ((height / 2).saturating_sub(2), (height * 2 / 3).saturating_sub(2));
        let rows =
            |it: &str| if text::width(it) <= width { 1 } else { text::wrap(it, width).len() };
        let mut summary = aftermath(ui, width);
        let mut all = Self::default();
        for (nth, back) in (ui.past.len()..).take(usual.max(1)).enumerate() {
            let Some(step) = ui.session.save.log(back + 1).get(back) else { break };
            let room = |rows: usize| rows.saturating_sub(summary.len()).max(rows.min(3));
            let told = digest::digest(&step.events, (room(usual), room(utmost)), rows);
            let mut lines = wrapped(told.sentences, width);
            if nth == 0 {
                lines.append(&mut summary);
                all.left_out = told.left_out + lines.len().saturating_sub(utmost);
                lines.truncate(utmost);
                (all.newest, all.is_folded) = (lines.len(), told.is_folded);
            }
            all.lines.extend(lines.into_iter().rev());
            if all.lines.len() > usual {
                break;
            }
        }
        all
    }

    /// Writes the lines that end `back` before the newest.
    pub fn write(&self, out: &mut Writer, back: usize) {
        for (text, style) in self.lines.iter().skip(back).take(out.height()).rev() {
            out.put(text, *style).down();
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, key: &str) {
        self.write(&mut layout::pane(canvas, area, "Log"), 0);
        if self.left_out > 0 {
            let note = format!("{} more from this step: {key}", self.left_out);
            layout::border_note(canvas, area, true, &note, theme::NOTICE.bold());
        } else if self.is_folded {
            layout::border_note(canvas, area, true, &format!("{key} every roll"), theme::KEY);
        }
    }
}
