//! What is due on this turn, in a line above the hints.

use itertools::Itertools;

use crate::rules::combat::repertoire::{self, Possibility};
use crate::text::repertoire as words;
use crate::ui::frame::ScreenFrame;
use crate::ui::prompts::PromptKind;
use crate::ui::state::UiState;
use crate::ui::writer::Writer;
use crate::ui::{KeyAction, layout, text, theme};

/// It takes the place of the lowest border.
pub fn draw(frame: &mut ScreenFrame, ui: &UiState) {
    let encounter = ui.encounter();
    let due = encounter.active().map(|id| repertoire::due(encounter, id)).unwrap_or_default();
    if due.is_empty() {
        return;
    }
    let told = |what: &Possibility| {
        let odds = words::odds(encounter, what, &[]).map(|it| format!(" ({it})"));
        words::label(encounter, what) + &odds.unwrap_or_default()
    };
    let key = frame.keys.key_for(&KeyAction::Prompt(PromptKind::Attack));
    let mut out = Writer::new(frame.canvas, layout::foot(frame.areas.body, 1));
    let room = out.width().saturating_sub(text::width(key) + 14);
    let line = format!(" {} ", text::fit(&due.iter().take(8).map(told).join(" · "), room));
    out.skip(2).put(" Due:", theme::STRONG).put(&line, theme::NOTICE);
    out.put(&format!("→ {key} "), theme::KEY);
}
