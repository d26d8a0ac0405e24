//! The recovery screen: what ails each of the party on one timeline, and who tends whom.

use crossterm::event::KeyEvent;
use unicode_width::UnicodeWidthStr;

use super::{Attempt, Modal, Next, Stage};
use crate::export::recovery::{self, Ailing, Patient};
use crate::model::{Clock, Duration};
use crate::ui::desk::{self, Desk};
use crate::ui::keymap::Action;
use crate::ui::panes::{creature, split_columns};
use crate::ui::pen::{self, Pen};
use crate::ui::prompts::Quick;
use crate::ui::theme;

/// From this width the selected character's history stands beside the timeline.
const WIDE: u16 = 120;
const DATE_WIDTH: usize = 15;

#[derive(Default)]
struct Recovery {
    in_bed: bool,
    first_row: usize,
}

pub fn recovery(desk: &mut Desk) -> Box<dyn Modal> {
    if !desk.creature().is_some_and(|it| it.in_party()) {
        step(desk, 0);
    }
    Box::<Recovery>::default()
}

/// Moves the selection among the patients.
fn step(desk: &mut Desk, by: isize) {
    let patients = recovery::patients(desk.encounter());
    let here = patients.iter().position(|it| Some(it.id) == desk.selected).unwrap_or(0);
    let there = (here as isize + by).checked_rem_euclid(patients.len() as isize);
    desk.selected = there.map(|index| patients[index as usize].id).or(desk.selected);
}

/// From now until the last thing heals.
struct Timeline {
    now: Clock,
    length: Duration,
    left: usize,
    width: usize,
}

impl Timeline {
    fn write(&self, pen: &mut Pen, ailing: &Ailing) {
        pen.at(2).cell(&ailing.what, self.left.saturating_sub(3), theme::PLAIN).at(self.left);
        match ailing.ends {
            Some(ends) => {
                let filled = ((ends - self.now).0 as f64 / self.length.0.max(1) as f64
                    * self.width as f64)
                    .ceil() as usize;
                let days = (ends - self.now).covering(Duration::DAY);
                pen.repeat('━', filled.min(self.width), theme::WORN)
                    .right(&format!("{days} d, day {}", ends.day()), theme::PLAIN)
            }
            None => pen.repeat('·', self.width, theme::HARM).right("not by rest", theme::HARM),
        };
        pen.down();
    }
}

fn write_patient(pen: &mut Pen, patient: &Patient, timeline: &Timeline, desk: &Desk) {
    let figures = desk.figures(&desk.encounter()[patient.id]);
    let style =
        if desk.selected == Some(patient.id) { theme::SELECTED } else { theme::PARTY.bold() };
    pen.put(&desk::label(figures.creature), style)
        .put(&format!("  {}/{} hp", figures.hp(), figures.max_hp().value()), theme::PLAIN);
    pen.put(if figures.creature.status.out.is_some() { ", sitting out" } else { "" }, theme::FAINT);
    match &patient.carer {
        _ if patient.lines.is_empty() => pen.put("  fit", theme::RELIEF),
        Some(carer) => pen.put(&format!("  tended by {carer}"), theme::RELIEF),
        None => pen.put("  untended", theme::FAINT),
    };
    pen.down();
    patient.lines.iter().for_each(|ailing| timeline.write(pen, ailing));
}

impl Modal for Recovery {
    fn draw(&mut self, stage: &mut Stage, desk: &mut Desk) {
        let (top, patients) = (stage.areas.top, recovery::patients(desk.encounter()));
        let (main, side) =
            split_columns(top, if top.width >= WIDE { top.width * 3 / 5 } else { top.width });
        let inside = pen::popup(
            stage.canvas,
            main,
            if self.in_bed { "Recovery, in bed" } else { "Recovery" },
        );
        let (now, lines) = (desk.encounter().clock, || patients.iter().flat_map(|it| &it.lines));
        let room = usize::from(inside.width).saturating_sub(DATE_WIDTH);
        let left = (lines().map(|it| it.what.width()).max().unwrap_or(0) + 4).min(room * 3 / 5);
        let length = lines().filter_map(|it| it.ends).max().unwrap_or(now) - now;
        let timeline = Timeline { now, length, left, width: room.saturating_sub(left + 1) };

        let rows =
            |patients: &[Patient]| patients.iter().map(|it| 1 + it.lines.len()).sum::<usize>();
        let chosen = patients.iter().position(|it| Some(it.id) == desk.selected).unwrap_or(0);
        let (start, end) =
            (rows(&patients[..chosen]), rows(&patients[..patients.len().min(chosen + 1)]));
        self.first_row = self.first_row.max(end.saturating_sub(inside.height.into())).min(start);
        let mut pen = Pen::new(stage.canvas, inside).scrolled(self.first_row);
        if patients.is_empty() {
            pen.paragraph("Nobody is in the party.", theme::PLAIN);
        }
        for patient in &patients {
            if !pen.overflowed() {
                write_patient(&mut pen, patient, &timeline, desk);
            }
        }
        let is_cut = pen.overflowed();
        let more = if is_cut { "↓ · " } else { "" };
        pen::border_note(
            stage.canvas,
            main,
            false,
            &format!("{more}b bed · v history · ' spell or item · ! more"),
            theme::FAINT,
        );
        if let Some(selected) = desk.creature().filter(|_| side.width > 0) {
            let inside = pen::popup(stage.canvas, side, &format!("{}'s history", selected.name()));
            creature::write_history(&mut Pen::new(stage.canvas, inside), selected);
        }
        stage.hints(&[
            ("n", "rest to next"),
            ("f", "until fit"),
            ("r", "for…"),
            ("t", "tend daily"),
            ("c", "care now"),
            ("w", "set a wound"),
            ("u", "undo"),
            ("esc", "back"),
        ]);
    }

    fn key(&mut self, name: &str, _: KeyEvent, desk: &mut Desk) -> Next {
        let rest = |until| {
            Next::Run(Attempt::staying(format!(
                "rest {until}{}",
                if self.in_bed { " bed" } else { "" }
            )))
        };
        let prompt = |quick| Next::Do(Action::Prompt(quick));
        match name {
            "n" => return rest("next"),
            "f" => return rest("fit"),
            "r" => {
                return Next::Do(Action::Type(
                    if self.in_bed { "rest bed " } else { "rest " }.into(),
                ));
            }
            "t" => return prompt(Quick::Tend),
            "c" => return prompt(Quick::Care),
            "w" => return prompt(Quick::Treat),
            "a" => return prompt(Quick::FirstAid),
            "h" => return prompt(Quick::Heal),
            "'" => return prompt(Quick::Cast),
            "!" => return prompt(Quick::Other),
            "v" => return Next::Do(Action::View),
            "l" => return Next::Do(Action::Log),
            "u" => return Next::Run(Attempt::staying("undo".into())),
            "q" => return Next::Close,
            "b" => self.in_bed ^= true,
            "down" | "j" => step(desk, 1),
            "up" | "k" => step(desk, -1),
            _ => desk.selected = desk.tagged(name).or(desk.selected),
        }
        Next::Stay
    }

    fn is_backdrop(&self) -> bool {
        true
    }
}
