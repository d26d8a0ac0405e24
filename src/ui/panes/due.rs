//! What is due on this turn, in a line above the hints. It stays while a target is selected.

use itertools::Itertools;

use crate::model::Encounter;
use crate::rules::combat::repertoire::Possibility;
use crate::text::repertoire as words;
use crate::ui::frame::ScreenFrame;
use crate::ui::prompts::PromptKind;
use crate::ui::writer::Writer;
use crate::ui::{KeyAction, layout, text, theme};

pub fn line(encounter: &Encounter, due: &[Possibility]) -> String {
    let told = |what: &Possibility| {
        let odds = words::odds(encounter, what, &[]).map(|it| format!(" ({it})"));
        words::label(encounter, what) + &odds.unwrap_or_default()
    };
    due.iter().take(8).map(told).join(" · ")
}

/// It takes the place of the lowest border.
pub fn draw(frame: &mut ScreenFrame, line: &str) {
    if line.is_empty() {
        return;
    }
    let key = frame.keys.key_for(&KeyAction::Prompt(PromptKind::Attack));
    let mut out = Writer::new(frame.canvas, layout::foot(frame.areas.body, 1));
    let room = out.width().saturating_sub(text::width(key) + 14);
    let line = format!(" {} ", text::fit(line, room));
    out.skip(2).put(" Due:", theme::STRONG).put(&line, theme::NOTICE);
    out.put(&format!("→ {key} "), theme::KEY);
}
