//! The recovery screen: what ails each of the party on one timeline, and who tends whom.

use std::sync::LazyLock;

use crossterm::event::KeyEvent;
use unicode_width::UnicodeWidthStr;

use super::{Modal, Next, PendingCommands};
use crate::export::recovery::{self, Ailing, Patient};
use crate::export::reference::Article;
use crate::export::summary;
use crate::model::{Clock, Duration};
use crate::rules::downtime::Activity;
use crate::ui::panes::creature;
use crate::ui::prompts::PromptKind;
use crate::ui::{KeyAction, ScreenFrame, UiState, Writer, layout, state, theme};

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
struct RecoveryScreen {
    in_bed: bool,
    first_row: usize,
}

pub fn recovery(ui: &mut UiState) -> Box<dyn Modal> {
    if !ui.creature().is_some_and(|it| it.in_party()) {
        step(ui, 0);
    }
    Box::<RecoveryScreen>::default()
}

/// Moves the selection among the patients.
fn step(ui: &mut UiState, by: isize) {
    let patients = recovery::patients(ui.encounter());
    let here = patients.iter().position(|it| Some(it.id) == ui.selected).unwrap_or(0);
    let there = (here as isize + by).checked_rem_euclid(patients.len() as isize);
    ui.selected = there.map(|index| patients[index as usize].id).or(ui.selected);
}

/// From now until the last thing heals.
struct Timeline {
    now: Clock,
    length: Duration,
    left: usize,
    width: usize,
}

impl Timeline {
    fn write(&self, out: &mut Writer, ailing: &Ailing) {
        out.at(2).cell(&ailing.what, self.left.saturating_sub(3), theme::PLAIN).at(self.left);
        match ailing.ends {
            Some(ends) => {
                let filled = ((ends - self.now).0 as f64 / self.length.0.max(1) as f64
                    * self.width as f64)
                    .ceil() as usize;
                let left = summary::left(ends - self.now);
                out.repeat('━', filled.min(self.width), theme::WORN)
                    .right(&format!("{left}, day {}", ends.day()), theme::PLAIN)
            }
            None => out.repeat('·', self.width, theme::HARM).right("not by rest", theme::HARM),
        };
        out.down();
    }
}

fn write_patient(out: &mut Writer, patient: &Patient, timeline: &Timeline, ui: &UiState) {
    let figures = ui.figures(&ui.encounter()[patient.id]);
    let style = if ui.selected == Some(patient.id) { theme::SELECTED } else { theme::PARTY.bold() };
    out.put(if ui.marked.contains(&patient.id) { "*" } else { "" }, theme::KEY)
        .put(&state::label(figures.creature), style)
        .put(&format!("  {}/{} hp", figures.hp(), figures.max_hp().value()), theme::PLAIN);
    out.put(if figures.creature.status.out.is_some() { ", sitting out" } else { "" }, theme::FAINT);
    match &patient.carer {
        _ if patient.lines.is_empty() && patient.dangers.is_empty() => {
            out.put("  fit", theme::RELIEF)
        }
        Some(carer) => out.put(&format!("  tended by {carer}"), theme::RELIEF),
        None => out.put("  untended", theme::FAINT),
    };
    out.down();
    for danger in &patient.dangers {
        out.at(2)
            .put(danger, theme::GRAVE)
            .right("before any rest: a gives first aid", theme::GRAVE)
            .down();
    }
    patient.lines.iter().for_each(|ailing| timeline.write(out, ailing));
}

impl Modal for RecoveryScreen {
    fn draw(&mut self, frame: &mut ScreenFrame, ui: &mut UiState) {
        let activity = if self.in_bed { Activity::BedRest } else { Activity::Resting };
        let (top, patients) = (frame.areas.top, recovery::patients_while(ui.encounter(), activity));
        let (main, side) = layout::split_columns(
            top,
            if top.width >= WIDE { top.width * 3 / 5 } else { top.width },
        );
        let inside = layout::popup(
            frame.canvas,
            main,
            if self.in_bed { "Recovery, in bed" } else { "Recovery" },
        );
        let (now, lines) = (ui.encounter().clock, || patients.iter().flat_map(|it| &it.lines));
        let room = usize::from(inside.width).saturating_sub(DATE_WIDTH);
        let left = (lines().map(|it| it.what.width()).max().unwrap_or(0) + 4).min(room * 3 / 5);
        let length = lines().filter_map(|it| it.ends).max().unwrap_or(now) - now;
        let timeline = Timeline { now, length, left, width: room.saturating_sub(left + 1) };

        let rows = |patients: &[Patient]| {
            patients.iter().map(|it| 1 + it.dangers.len() + it.lines.len()).sum::<usize>()
        };
        let chosen = patients.iter().position(|it| Some(it.id) == ui.selected).unwrap_or(0);
        let (start, end) =
            (rows(&patients[..chosen]), rows(&patients[..patients.len().min(chosen + 1)]));
        self.first_row = self.first_row.max(end.saturating_sub(inside.height.into())).min(start);
        let mut out = Writer::new(frame.canvas, inside).scrolled(self.first_row);
        if patients.is_empty() {
            out.paragraph("Nobody is in the party.", theme::PLAIN);
        }
        for patient in &patients {
            if !out.overflowed() {
                write_patient(&mut out, patient, &timeline, ui);
            }
        }
        let is_cut = out.overflowed();
        let more = if is_cut { "↓ · " } else { "" };
        layout::border_note(
            frame.canvas,
            main,
            false,
            &format!("{more}b bed · a first aid · w set a wound · ' spell or item · ? more"),
            theme::FAINT,
        );
        if let Some(selected) = ui.creature().filter(|_| side.width > 0) {
            let inside =
                layout::popup(frame.canvas, side, &format!("{}'s history", selected.name()));
            creature::write_history(&mut Writer::new(frame.canvas, inside), selected);
        }
        frame.hints(&[
            ("n", "rest to next"),
            ("f", "until fit"),
            ("r", "for…"),
            ("t", "tend"),
            ("c", "care now"),
            ("u", "undo"),
            ("esc", "back"),
        ]);
    }

    fn key(&mut self, name: &str, _: KeyEvent, ui: &mut UiState) -> Next {
        let rest = |until| {
            Next::Run(PendingCommands::staying(format!(
                "rest {until}{}",
                if self.in_bed { " bed" } else { "" }
            )))
        };
        let prompt = |kind| Next::Do(KeyAction::Prompt(kind));
        match name {
            "n" => return rest("next"),
            "f" => return rest("fit"),
            "r" => return prompt(if self.in_bed { PromptKind::BedRest } else { PromptKind::Rest }),
            "t" => return prompt(PromptKind::Tend),
            "c" => return prompt(PromptKind::Care),
            "w" => return prompt(PromptKind::Treat),
            "a" => return prompt(PromptKind::FirstAid),
            "h" => return prompt(PromptKind::Heal),
            "'" => return prompt(PromptKind::Cast),
            "!" => return prompt(PromptKind::Other),
            "v" => return Next::Do(KeyAction::View),
            "l" => return Next::Do(KeyAction::Log),
            "u" => return Next::Run(PendingCommands::staying("undo".into())),
            "y" => return Next::Run(PendingCommands::staying("redo".into())),
            "e" => return Next::Do(KeyAction::Form),
            ":" => return Next::Do(KeyAction::Type(String::new())),
            "space" => ui.toggle_mark(),
            "@" => ui.mark_side(),
            "?" => return Next::Open(super::article(&KEYS)),
            "q" => return Next::Close,
            "b" => self.in_bed ^= true,
            "down" | "j" => step(ui, 1),
            "up" | "k" => step(ui, -1),
            _ => ui.selected = ui.tagged(name).or(ui.selected),
        }
        Next::Stay
    }

    fn is_backdrop(&self) -> bool {
        true
    }
}
