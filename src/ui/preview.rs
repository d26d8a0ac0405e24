//! What a prompt's line would do, shown above it as it is typed.

use itertools::Itertools;
use ratatui::style::Style;

use crate::app;
use crate::export::{capitalized, log, odds};
use crate::model::Fact;
use crate::rules::{Question, Stop};
use crate::ui::modals::question;
use crate::ui::{UiState, theme};

/// What a line would do, or what is wrong with it so far.
#[derive(Default)]
pub struct Preview {
    pub text: String,
    pub style: Style,
    /// An attack whose odds take the place of the text, once the key has been drawn.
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
        let (text, style) = match ruling {
            Ok(()) => (told.collect_vec().join(" · "), theme::STRONG),
            Err(Stop::Asks(question)) => {
                // Odds from a figure that is yet to be given would be a guess.
                pending_odds.take_if(|_| matches!(*question, Question::Figure { .. }));
                let next = format!("then {}", question::wording(&question));
                (told.chain([next]).join(" · "), theme::STRONG)
            }
            // Not yet an error: the GM may only be halfway through the line.
            Err(Stop::Refused(reason)) => return Self::hint(capitalized(&reason.0)),
        };
        Self { text: capitalized(&text), style, pending_odds }
    }

    /// For a key that has yet to be pressed, where the text might be taken for its result.
    #[must_use]
    pub fn if_entered(self) -> Self {
        Self { text: format!("⏎ would mean: {}", self.text), ..self }
    }

    pub fn is_refusal(&self) -> bool {
        self.style == theme::FAINT
    }

    pub fn has_pending_odds(&self) -> bool {
        self.pending_odds.is_some()
    }

    pub fn work_out_odds(&mut self, ui: &UiState) {
        if let Some(odds) =
            self.pending_odds.take().and_then(|line| ui.session.odds(&line, ui.selected))
        {
            // What stands in the way, such as a check to aim, says more than a row of zeros.
            self.text = if odds.hit > 0.0 {
                odds::line(&odds)
            } else {
                format!("It cannot hit: {}", self.text)
            };
        }
    }

    pub fn hint(text: String) -> Self {
        Self { text, style: theme::FAINT, pending_odds: None }
    }
}
