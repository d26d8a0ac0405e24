//! Looking back: the whole screen as it stood at an earlier step, and one key to go on from there.

use crossterm::event::KeyEvent;

use super::{Modal, Next, Stage};
use crate::command::FURTHEST_RETRACTION;
use crate::model::{CreatureId, Event};
use crate::rules::Stop;
use crate::store::Step;
use crate::ui::desk::Desk;
use crate::ui::panes;
use crate::ui::pen::{self, Pen};
use crate::ui::theme;

struct Rewind;

pub fn rewind(desk: &mut Desk) -> Box<dyn Modal> {
    travel(desk, 1);
    Box::new(Rewind)
}

/// Positive is further back.
fn travel(desk: &mut Desk, steps: isize) {
    let was_active = desk.encounter().active();
    for _ in 0..steps.max(0) {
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
    let steps = (here..).take(FURTHEST_RETRACTION.into());
    let mut concerned =
        steps.map_while(|back| desk.session.save.log(back + 1).get(back).map(concerns));
    match concerned.position(|it| it) {
        Some(further) => travel(desk, further as isize + 1),
        None => desk.say("nothing earlier was done to it or by it"),
    }
    desk.selected = desk.encounter().creature(id).map(|it| it.id).or(desk.selected);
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
            // Plain undos, so that redo leads all the way forward again.
            "enter" => {
                return Next::run_all(std::mem::take(&mut desk.past).iter().map(|_| "undo".into()));
            }
            "x" if !desk.past.is_empty() => {
                let line = format!("retract {}", desk.past.len());
                match desk.session.preview(&line, None) {
                    (_, Err(Stop::Refused(reason))) => desk.refuse(reason),
                    (changes, _) => return Next::Open(Box::new(Retraction { line, changes })),
                }
            }
            "q" => return Next::Close,
            _ => desk.tagged(name).into_iter().for_each(|id| seek(desk, id)),
        }
        Next::Stay
    }
}

/// What retracting a step will change, shown before it is done.
struct Retraction {
    line: String,
    changes: Vec<Event>,
}

impl Modal for Retraction {
    fn draw(&mut self, stage: &mut Stage, _: &mut Desk) {
        let body = stage.areas.body;
        let (width, room) =
            (body.width.saturating_sub(4).into(), body.height.saturating_sub(2).into());
        let mut lines = panes::log::told(&self.changes, width, usize::MAX);
        if lines.len() > room {
            let more = lines.drain(room.saturating_sub(1)..).count();
            lines.push((format!("  and {more} more lines"), theme::FAINT));
        }
        let inside = pen::popup(stage.canvas, pen::foot(body, lines.len() + 2), "This will change");
        let mut pen = Pen::new(stage.canvas, inside);
        lines.iter().for_each(|(text, style)| _ = pen.put(text, *style).down());
        stage.hints(&[("⏎", "retract"), ("esc", "leave it")]);
    }

    fn key(&mut self, name: &str, _: KeyEvent, _: &mut Desk) -> Next {
        if name == "enter" { Next::run(self.line.clone()).instead() } else { Next::Stay }
    }
}
