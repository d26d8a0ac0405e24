//! What a prompt's line would do, shown above it as it is typed.

use itertools::Itertools;
use ratatui::style::Style;

use super::state::UiState;
use crate::app;
use crate::model::Fact;
use crate::rules::{Question, Stop};
use crate::text::log;
use crate::text::{capitalized, odds};
use crate::ui::modals::question;
use crate::ui::theme;

/// What a line would do, or what is wrong with it so far.
#[derive(Default)]
pub struct Preview {
    pub text: String,
    /// It says how to go on typing, and not what the line would do.
    pub is_hint: bool,
    /// An attack whose odds will replace the text. They are slow, so the key is drawn first.
    pending_odds: Option<String>,
}

impl Preview {
    pub fn of(line: Result<String, String>, ui: &UiState) -> Self {
        let mut pending_odds = line.as_ref().ok().filter(|line| app::has_odds(line)).cloned();
        let (mut events, ruling) = match line {
            Ok(line) => ui.session.preview(&line, ui.selected),
            Err(mistake) => (Vec::new(), Err(mistake.into())),
        };
        events.retain(|event| !matches!(event.what, Fact::Assumed { .. }));
        events.truncate(8);
        let told = log::sentences(&events).into_iter().map(|it| it.text.trim().to_owned());
        let text = match ruling {
            Ok(()) => told.collect_vec().join(" · "),
            Err(Stop::Asks(question)) => {
                // Odds from a figure that is yet to be given would be a guess.
                pending_odds.take_if(|_| matches!(*question, Question::Figure { .. }));
                let next = format!("then {}", question::wording(&question));
                told.chain([next]).join(" · ")
            }
            // Not yet an error: the GM may only be halfway through the line.
            Err(Stop::Refused(reason)) => return Self::hint(capitalized(&reason.to_string())),
        };
        Self { text: capitalized(&text), is_hint: false, pending_odds }
    }

    pub fn style(&self) -> Style {
        if self.is_hint { theme::FAINT } else { theme::STRONG }
    }

    pub fn has_pending_odds(&self) -> bool {
        self.pending_odds.is_some()
    }

    pub fn work_out_odds(&mut self, ui: &UiState) {
        if let Some(odds) =
            self.pending_odds.take().and_then(|line| ui.session.odds(&line, ui.selected))
        {
            // If it cannot hit, the reason says more than a row of zeros would.
            self.text = if odds.hit > 0.0 {
                odds::line(&odds)
            } else {
                format!("It cannot hit: {}", self.text)
            };
        }
    }

    pub fn hint(text: String) -> Self {
        Self { text, is_hint: true, pending_odds: None }
    }
}
