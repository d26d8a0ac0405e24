//! Looking back: the whole screen as it stood at an earlier step, and one key to go on from there.

use crossterm::event::KeyEvent;

use super::{Modal, Next, Stage};
use crate::model::{CreatureId, Event};
use crate::rules::retraction;
use crate::store::Step;
use crate::ui::desk::Desk;
use crate::ui::theme;

struct Rewind;

pub fn rewind(desk: &mut Desk) -> Box<dyn Modal> {
    travel(desk, 1);
    Box::new(Rewind)
}

/// Positive is further back.
fn travel(desk: &mut Desk, steps: isize) {
    let (was_active, start) = (desk.encounter().active(), desk.past.len());
    for done in 0..steps.max(0).unsigned_abs() {
        if let Err(abandoned) = desk.progress.count("Rewinding", done, steps.unsigned_abs()) {
            desk.past.truncate(start);
            return desk.refuse(abandoned);
        }
        match desk.session.save.before(desk.past.last()) {
            Ok(Some(past)) => desk.past.push(past),
            Ok(None) => {
                desk.say("this is the very start");
                break;
            }
            Err(error) => {
                desk.refuse(error);
                break;
            }
        }
    }
    desk.past.truncate(desk.past.len().saturating_sub(steps.min(0).unsigned_abs()));
    desk.follow(was_active);
}

/// Goes back to the latest step before this one that concerns the creature, its turns apart.
fn seek(desk: &mut Desk, id: CreatureId) {
    let concerns = |step: &Step| {
        let named =
            |event: &Event| [&event.who, &event.whom].into_iter().flatten().any(|it| it.id == id);
        step.events.iter().any(named) && !step.events.iter().any(Event::begins_turn)
    };
    let here = desk.past.len();
    // One at a time, since each may have to be read from the journal.
    let steps = (here..).take(retraction::FURTHEST.into());
    let mut concerned =
        steps.map_while(|back| desk.session.save.log(back + 1).get(back).map(concerns));
    match concerned.position(|it| it) {
        Some(further) => travel(desk, further as isize + 1),
        None => desk.say("nothing earlier was done to it or by it"),
    }
    desk.selected = desk.encounter().creature(id).map(|it| it.id).or(desk.selected);
}

/// Goes on from the step on the screen. Plain undos, so that redo leads all the way forward again.
fn undo_to_here(desk: &mut Desk) -> Next {
    let steps = desk.past.len();
    // The last is left to the usual path, which says what was undone.
    for done in 0..steps.saturating_sub(1) {
        let goes_on = desk.progress.count("Undoing", done, steps).map_err(String::from);
        let save = &mut desk.session.save;
        if let Err(reason) = goes_on.and_then(|()| save.undo().map_err(|it| it.to_string())) {
            let redone = (0..done).try_for_each(|_| save.redo().map(drop));
            desk.refuse(redone.map_or_else(|error| error.to_string(), |()| reason));
            return Next::Stay;
        }
    }
    desk.past.clear();
    Next::run_all((steps > 0).then(|| "undo".into()))
}

impl Modal for Rewind {
    fn draw(&mut self, stage: &mut Stage, desk: &mut Desk) {
        let back = desk.past.len();
        let text = match back.checked_sub(1).and_then(|index| desk.step_told(index)) {
            Some(step) => format!("Looking {back} back, to just before: {step}"),
            None => "This is now".into(),
        };
        stage.remark(&text, theme::NOTICE.patch(theme::SELECTED));
        stage.hints(&[
            ("←→", "a step"),
            ("b f", "ten"),
            ("tag", "its last"),
            ("x", "retract this alone"),
            ("⏎", &format!("undo {back}")),
            ("esc", "now"),
        ]);
    }

    fn key(&mut self, name: &str, _: KeyEvent, desk: &mut Desk) -> Next {
        match name {
            "left" | "h" | "[" => travel(desk, 1),
            "right" | "l" | "]" => travel(desk, -1),
            "b" | "pageup" => travel(desk, 10),
            "f" | "pagedown" => travel(desk, -10),
            "up" | "k" => desk.move_selection(-1),
            "down" | "j" => desk.move_selection(1),
            "enter" => return undo_to_here(desk),
            "x" if !desk.past.is_empty() => {
                return Next::run(format!("retract {}", desk.past.len()));
            }
            "q" => return Next::Close,
            _ => desk.tagged(name).into_iter().for_each(|id| seek(desk, id)),
        }
        Next::Stay
    }
}
