//! What a prompt's line would do, shown above it as it is typed.

use itertools::Itertools;
use ratatui::style::Style;

use super::state::UiState;
use crate::command::Line;
use crate::model::Fact;
use crate::rules::{Hint, Question, Stop};
use crate::text::log;
use crate::text::{capitalized, odds};
use crate::ui::modals::{Next, question};
use crate::ui::{prompts, theme};

/// What a line would do, or what is wrong with it so far.
#[derive(Default)]
pub struct Preview {
    pub text: String,
    /// It says how to go on typing, and not what the line would do.
    pub is_advice: bool,
    /// What to do instead of a line that would be refused.
    pub hint: Option<Hint>,
    /// How the line was read, which stays at the head of the text when the odds come.
    lead: String,
    /// An attack whose odds will replace the text. They are slow, so the key is drawn first.
    pending_odds: Option<Line>,
}

impl Preview {
    /// Of what a prompt's Enter leads to: a command, or another prompt as it opens.
    pub fn of_next(next: Next, ui: &UiState) -> Self {
        let preview = match next {
            Next::Run(mut pending) => pending.lines.pop_front().map(|line| Self::of(line, ui)),
            Next::CloseThen(next) => Some(Self::of_next(*next, ui)),
            Next::Open(mut modal) => modal.preview().map(std::mem::take),
            _ => None,
        };
        preview.unwrap_or_default()
    }

    pub fn of(line: Line, ui: &UiState) -> Self {
        let (mut events, ruling) = ui.session.preview(&line, ui.selected);
        // Among several creatures, "on the first" would read as if it were on that one alone.
        if line.calls().iter().any(|it| it.all("names").nth(1).is_some()) {
            events.retain(|event| !matches!(event.what, Fact::Used { .. }));
        }
        let lead = capitalized(&prompts::understood(line.calls()));
        let mut pending_odds =
            Some(line).filter(|it| matches!(it.calls(), [it] if it.verb.has_odds));
        events.retain(|event| !matches!(event.what, Fact::Assumed { .. } | Fact::Reminder { .. }));
        events.truncate(8);
        let told = log::sentences(&events).into_iter().map(|it| it.text.trim().to_owned());
        let text = match ruling {
            Ok(()) => told.collect_vec().join(" · "),
            Err(Stop::Asks(question)) => {
                // Odds from a figure that is yet to be given would be a guess.
                pending_odds.take_if(|_| matches!(*question, Question::Figure { .. }));
                let next =
                    format!("then {}", question::wording(&question).replacen("The ", "the ", 1));
                told.chain([next]).join(" · ")
            }
            // Not yet an error: the GM may only be halfway through the line.
            Err(Stop::Refused(it)) => return Self { hint: it.hint, ..Self::advice(&it.message) },
        };
        Self { text: lead.clone() + &capitalized(&text), lead, pending_odds, ..Self::default() }
    }

    pub fn style(&self) -> Style {
        if self.is_advice { theme::FAINT } else { theme::STRONG }
    }

    pub fn has_pending_odds(&self) -> bool {
        self.pending_odds.is_some()
    }

    pub fn work_out_odds(&mut self, ui: &UiState) {
        let Some(Ok(odds)) = self.pending_odds.as_ref().map(|it| ui.odds(it, ui.selected)) else {
            return;
        };
        self.pending_odds = None;
        if let Some(odds) = odds {
            // If it cannot hit, the reason says more than a row of zeros would.
            self.text = if odds.hit > 0.0 {
                self.lead.clone() + &odds::line(&odds)
            } else {
                format!("It cannot hit: {}", self.text)
            };
        }
    }

    pub fn advice(text: &str) -> Self {
        Self { text: capitalized(text), is_advice: true, ..Self::default() }
    }
}
