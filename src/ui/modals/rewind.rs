//! Looking back: the whole screen as it stood at an earlier step, and one key to go on from there.

use super::{Modal, Next};
use crate::command::{FURTHEST_RETRACTION, call};
use crate::model::{CreatureId, Event};
use crate::rules::Stop;
use crate::store::Step;
use crate::ui::frame::ScreenFrame;
use crate::ui::state::UiState;
use crate::ui::{KeyAction, Screen, layout, panes, theme};

struct RewindScreen;

pub fn rewind(ui: &mut UiState) -> Box<dyn Modal> {
    travel(ui, 1);
    Box::new(RewindScreen)
}

/// Positive is further back.
fn travel(ui: &mut UiState, steps: isize) {
    let (was_active, start) = (ui.encounter().active(), ui.past.len());
    for done in 0..steps.max(0).unsigned_abs() {
        if let Err(abandoned) = ui.progress.count("Rewinding", done, steps.unsigned_abs()) {
            ui.past.truncate(start);
            return ui.refuse(abandoned);
        }
        match ui.session.save.before(ui.past.last()) {
            Ok(Some(past)) => ui.past.push(past),
            Ok(None) => {
                ui.say("this is the very start");
                break;
            }
            Err(error) => {
                ui.refuse(error);
                break;
            }
        }
    }
    ui.past.truncate(ui.past.len().saturating_sub(steps.min(0).unsigned_abs()));
    ui.update_selection(was_active);
}

/// Goes back to the latest step before this one that names the creature, other than a new turn.
fn seek(ui: &mut UiState, id: CreatureId) {
    let concerns = |step: &Step| {
        let named =
            |event: &Event| [&event.who, &event.whom].into_iter().flatten().any(|it| it.id == id);
        step.events.iter().any(named) && !step.events.iter().any(Event::begins_turn)
    };
    let here = ui.past.len();
    // One at a time, since each may have to be read from the journal.
    let steps = (here..).take(FURTHEST_RETRACTION.into());
    let mut concerned =
        steps.map_while(|back| ui.session.save.log(back + 1).get(back).map(concerns));
    match concerned.position(|it| it) {
        Some(further) => travel(ui, further as isize + 1),
        None => ui.say("nothing earlier was done to it or by it"),
    }
    ui.selected = ui.encounter().creature(id).map(|it| it.id).or(ui.selected);
}

/// Goes on from the step on the screen. Plain undos, so that redo leads all the way forward again.
fn undo_to_here(ui: &mut UiState) -> Next {
    let steps = ui.past.len();
    // The last is left to the usual path, which says what was undone.
    for done in 0..steps.saturating_sub(1) {
        let goes_on = ui.progress.count("Undoing", done, steps).map_err(String::from);
        let save = &mut ui.session.save;
        if let Err(reason) = goes_on.and_then(|()| save.undo().map_err(|it| it.to_string())) {
            let redone = (0..done).try_for_each(|_| save.redo().map(drop));
            ui.refuse(redone.map_or_else(|error| error.to_string(), |()| reason));
            return Next::Stay;
        }
    }
    ui.past.clear();
    Next::run_all((steps > 0).then(|| call!("undo")))
}

impl Modal for RewindScreen {
    fn screen(&self) -> Screen {
        Screen::Rewind
    }

    fn draw(&mut self, frame: &mut ScreenFrame, ui: &mut UiState) {
        let back = ui.past.len();
        let text = match back.checked_sub(1).and_then(|index| ui.step_summary(index)) {
            Some(step) => format!("Looking {back} back, to just before: {step}"),
            None => "This is now".into(),
        };
        frame.remark(&text, theme::NOTICE.patch(theme::SELECTED));
        frame.reworded_hints(|does, hint| match does {
            KeyAction::Accept => format!("{hint} {back}"),
            _ => hint.into(),
        });
    }

    fn act(&mut self, action: &KeyAction, ui: &mut UiState) -> Next {
        match action {
            KeyAction::Sideways(by) => travel(ui, by.saturating_neg()),
            KeyAction::Move(by) => ui.move_selection(*by),
            KeyAction::Accept => return undo_to_here(ui),
            KeyAction::Retract if !ui.past.is_empty() => {
                match ui.session.preview_retraction(ui.past.len()) {
                    (_, Err(Stop::Refused(reason))) => ui.report(reason),
                    (changes, _) => return Next::Open(Box::new(Retraction(changes))),
                }
            }
            _ => {}
        }
        Next::Stay
    }

    fn other_key(&mut self, key: &str, ui: &mut UiState) {
        ui.tagged(key).into_iter().for_each(|id| seek(ui, id));
    }
}

/// What retracting a step will change, shown before it is done.
struct Retraction(Vec<Event>);

impl Modal for Retraction {
    fn screen(&self) -> Screen {
        Screen::Retraction
    }

    fn draw(&mut self, frame: &mut ScreenFrame, _: &mut UiState) {
        let body = frame.areas.body;
        let (width, room) =
            (body.width.saturating_sub(4).into(), body.height.saturating_sub(2).into());
        let mut lines = panes::log::wrapped_lines(&self.0, width, usize::MAX);
        if lines.len() > room {
            let more = lines.drain(room.saturating_sub(1)..).count();
            lines.push((format!("  and {more} more lines"), theme::FAINT));
        }
        let mut out =
            layout::popup(frame.canvas, layout::foot(body, lines.len() + 2), "This will change");
        lines.iter().for_each(|(text, style)| _ = out.put(text, *style).down());
        frame.hints();
    }

    fn act(&mut self, action: &KeyAction, ui: &mut UiState) -> Next {
        match action {
            KeyAction::Accept => {
                Next::from(call!("retract").with("steps", ui.past.len())).instead()
            }
            _ => Next::Stay,
        }
    }
}
