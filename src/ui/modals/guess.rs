//! A special that was read from prose, beside the words that it was read from.

use super::{Modal, Next, PendingCommands};
use crate::model::{Answer, CreatureId, Slug};
use crate::rules::combat::powers::Power;
use crate::ui::frame::ScreenFrame;
use crate::ui::state::UiState;
use crate::ui::{KeyAction, Screen, layout, prompts, text, theme};

struct Guess {
    owner: CreatureId,
    special: Slug,
    pending: PendingCommands,
}

pub fn guess(owner: CreatureId, special: Slug, pending: PendingCommands) -> Box<dyn Modal> {
    Box::new(Guess { owner, special, pending })
}

impl Modal for Guess {
    fn screen(&self) -> Screen {
        Screen::Guess
    }

    fn holds_a_command(&self) -> bool {
        true
    }

    fn draw(&mut self, frame: &mut ScreenFrame, ui: &mut UiState) {
        let Some(owner) = ui.encounter().creature(self.owner) else { return };
        let Some(special) = owner.sheet.special(&self.special) else { return };
        let read = crate::text::powers::reading(&Power::of_special(special), &ui.figures(owner));
        let paragraphs =
            [(format!("Read as: {read}"), theme::STRONG), (special.text.clone(), theme::PLAIN)];
        let width = usize::from(frame.areas.body.width.saturating_sub(4));
        let lines = paragraphs.iter().flat_map(|it| it.0.lines());
        let rows: usize = lines.map(|it| text::wrap(it, width).len()).sum();
        let title = format!("{}'s {} is a guess", owner.name(), special.name.spoken());
        let mut out = layout::popup(frame.canvas, layout::foot(frame.areas.body, rows + 2), &title);
        paragraphs.iter().for_each(|(text, style)| _ = out.paragraph(text, *style));
        frame.hints();
        if ui.message.as_ref().is_some_and(|it| it.is_refusal) {
            super::question::draw_refused_paste(frame, &title);
        }
    }

    fn act(&mut self, action: &KeyAction, ui: &mut UiState) -> Next {
        match action {
            KeyAction::Accept => {
                let mut pending = std::mem::take(&mut self.pending);
                pending.answers.push(Answer::Pass);
                Next::Run(pending).instead()
            }
            KeyAction::Form => {
                prompts::correct_special(self.owner, self.special.clone(), ui).instead()
            }
            _ => Next::Stay,
        }
    }
}
