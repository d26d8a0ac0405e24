//! The recovery screen: what ails each of the party on one timeline, and who tends whom.

use std::sync::LazyLock;

use crossterm::event::KeyEvent;
use unicode_width::UnicodeWidthStr;

use super::{Attempt, Modal, Next, Stage};
use crate::model::{Clock, Duration};
use crate::rules::recovery::Activity;
use crate::text::recovery::{self, Forecast, Patient};
use crate::text::reference::Article;
use crate::text::summary;
use crate::ui::desk::{self, Desk};
use crate::ui::keymap::Action;
use crate::ui::panes::{creature, split_columns};
use crate::ui::pen::{self, Pen};
use crate::ui::prompts::Quick;
use crate::ui::theme;

/// From this width the selected character's history stands beside the timeline.
const WIDE: u16 = 120;
const DATE_WIDTH: usize = 15;

static KEYS: LazyLock<Article> = LazyLock::new(|| {
    let lines = [
        "n  Rest until the next wound closes",
        "f  Rest until everybody is fit",
        "r  Rest for a time that you type: 8h, 3w, 1mo",
        "b  Rest in bed, which doubles the hit points regained",
        "a  First aid, which stops bleeding and dying. Nobody rests until those are stopped",
        "t  Arrange long-term care for every day of rest. Wounds close in two thirds of the time",
        "c  Short-term care now: five minutes, once a day. It can dress one wound",
        "w  Set or stitch a wound, or treat a poison or a disease",
        "h  Heal so many hit points by magic",
        "'  A spell, a herb or a potion",
        "!  Prosthetics, supplies, afflictions, and what the rules in force add",
        "e  Edit the character: level, Heal skill, gear",
        "v  Its wounds past and present",
        "space  Mark it, and @ marks them all, for t, h and '",
        "u y l :  Undo, redo, the log and any command, as on the main screen",
    ];
    Article { name: "Recovery".into(), kind: "keys", lines: lines.map(String::from).into() }
});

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
    fn write(&self, pen: &mut Pen, ailing: &Forecast) {
        pen.at(2).cell(&ailing.what, self.left.saturating_sub(3), theme::PLAIN).at(self.left);
        match ailing.ends {
            Some(ends) => {
                let filled = ((ends - self.now).0 as f64 / self.length.0.max(1) as f64
                    * self.width as f64)
                    .ceil() as usize;
                let left = summary::left(ends - self.now);
                pen.repeat('━', filled.min(self.width), theme::WORN)
                    .right(&format!("{left}, day {}", ends.day()), theme::PLAIN)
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
    pen.put(if desk.marked.contains(&patient.id) { "*" } else { "" }, theme::KEY)
        .put(&desk::label(figures.creature), style)
        .put(&format!("  {}/{} hp", figures.hp(), figures.max_hp().value()), theme::PLAIN);
    pen.put(if figures.creature.status.out.is_some() { ", sitting out" } else { "" }, theme::FAINT);
    match &patient.carer {
        _ if patient.lines.is_empty() && patient.dangers.is_empty() => {
            pen.put("  fit", theme::RELIEF)
        }
        Some(carer) => pen.put(&format!("  tended by {carer}"), theme::RELIEF),
        None => pen.put("  untended", theme::FAINT),
    };
    pen.down();
    for danger in &patient.dangers {
        pen.at(2)
            .put(danger, theme::GRAVE)
            .right("before any rest: a gives first aid", theme::GRAVE)
            .down();
    }
    patient.lines.iter().for_each(|ailing| timeline.write(pen, ailing));
}

impl Modal for Recovery {
    fn draw(&mut self, stage: &mut Stage, desk: &mut Desk) {
        let activity = if self.in_bed { Activity::BedRest } else { Activity::Resting };
        let (top, patients) =
            (stage.areas.top, recovery::patients_while(desk.encounter(), activity));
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

        let rows = |patients: &[Patient]| {
            patients.iter().map(|it| 1 + it.dangers.len() + it.lines.len()).sum::<usize>()
        };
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
            &format!("{more}b bed · a first aid · w set a wound · ' spell or item · ? more"),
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
            ("t", "tend"),
            ("c", "care now"),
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
            "r" => return prompt(if self.in_bed { Quick::BedRest } else { Quick::Rest }),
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
            "y" => return Next::Run(Attempt::staying("redo".into())),
            "e" => return Next::Do(Action::Form),
            ":" => return Next::Do(Action::Type(String::new())),
            "space" => desk.toggle_mark(),
            "@" => desk.mark_side(),
            "?" => return Next::Open(super::article(&KEYS)),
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
