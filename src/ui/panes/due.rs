//! What is due on this turn, in a line above the hints. It stays while a target is selected.

use itertools::Itertools;

use crate::model::{Creature, Encounter};
use crate::rules::combat::repertoire::Possibility;
use crate::rules::combat::turns;
use crate::rules::figures::Figures;
use crate::text::repertoire as words;
use crate::ui::frame::ScreenFrame;
use crate::ui::prompts::PromptKind;
use crate::ui::writer::Writer;
use crate::ui::{KeyAction, layout, text, theme};

#[derive(PartialEq)]
pub enum DueLine {
    Nothing,
    /// What somebody has to do, in a few words.
    Deeds(String),
    /// No foe is left standing.
    End,
}

pub fn line(encounter: &Encounter, due: &[Possibility]) -> DueLine {
    let told = |what: &Possibility| {
        let odds = words::odds(encounter, what, &[]).map(|it| format!(" ({it})"));
        words::label(encounter, what) + &odds.unwrap_or_default()
    };
    match due {
        [] if is_won(encounter) => DueLine::End,
        [] => DueLine::Nothing,
        _ => DueLine::Deeds(due.iter().take(8).map(told).join(" · ")),
    }
}

/// Whether a fight that has had foes has none left standing.
fn is_won(encounter: &Encounter) -> bool {
    let mut foes = encounter.creatures.iter().filter(|it| !it.in_party()).peekable();
    let is_down = |it: &Creature| {
        !turns::takes_turns(it)
            || it.sheet.defenses.regeneration.is_none()
                && !Figures::of(it, &encounter.rules).is_conscious()
    };
    encounter.fight.is_some() && foes.peek().is_some() && foes.all(is_down)
}

/// It takes the place of the lowest border.
pub fn draw(frame: &mut ScreenFrame, line: &DueLine) {
    let (line, key) = match line {
        DueLine::End => (
            "the end of the fight, with no foe standing",
            frame.keys.key_to_run("end").unwrap_or(":end"),
        ),
        DueLine::Nothing => return,
        DueLine::Deeds(line) => {
            (&**line, frame.keys.key_for(&KeyAction::Prompt(PromptKind::Attack)))
        }
    };
    let mut out = Writer::new(frame.canvas, layout::foot(frame.areas.body, 1));
    let room = out.width().saturating_sub(text::width(key) + 14);
    let line = format!(" {} ", text::fit(line, room));
    out.skip(2).put(" Due:", theme::STRONG).put(&line, theme::NOTICE);
    out.put(&format!("→ {key} "), theme::KEY);
}
