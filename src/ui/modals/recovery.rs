//! The recovery screen: what ails each of the party on one timeline, and who tends whom.

use unicode_width::UnicodeWidthStr;

use super::{Modal, Next};
use crate::model::{Clock, Duration};
use crate::rules::recovery::Activity;
use crate::text::recovery::{self, Forecast, Patient};
use crate::text::summary;
use crate::ui::frame::ScreenFrame;
use crate::ui::list::moved;
use crate::ui::panes::creature;
use crate::ui::prompts::PromptKind;
use crate::ui::state::{self, UiState};
use crate::ui::writer::Writer;
use crate::ui::{KeyAction, Screen, layout, theme};

/// From this width the selected character's history stands beside the timeline.
const WIDE: u16 = 120;
const DATE_WIDTH: usize = 15;
const MORE_KEYS: &str = "{BedRest} bed · {Prompt(FirstAid)} first aid · {Prompt(Treat)} set a wound · \
    {Prompt(Cast)} spell or item · {Help} more";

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
    ui.selected = patients.get(moved(here, by, patients.len())).map(|it| it.id).or(ui.selected);
}

/// From now until the last thing heals.
struct Timeline {
    now: Clock,
    length: Duration,
    left: usize,
    width: usize,
}

impl Timeline {
    fn write(&self, out: &mut Writer, forecast: &Forecast) {
        out.at(2).cell(&forecast.what, self.left.saturating_sub(3), theme::PLAIN).at(self.left);
        match forecast.ends.clock() {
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
        let advice =
            ui.keys(Screen::Recovery).fill("before any rest: {Prompt(FirstAid)} gives first aid");
        out.at(2).put(&danger.what, theme::GRAVE).right(&advice, theme::GRAVE).down();
    }
    patient.lines.iter().for_each(|forecast| timeline.write(out, forecast));
}

impl Modal for RecoveryScreen {
    fn screen(&self) -> Screen {
        Screen::Recovery
    }

    fn draw(&mut self, frame: &mut ScreenFrame, ui: &mut UiState) {
        let activity = if self.in_bed { Activity::BedRest } else { Activity::Resting };
        let (top, patients) = (frame.areas.top, recovery::patients_while(ui.encounter(), activity));
        let main_width = if top.width >= WIDE { top.width * 3 / 5 } else { top.width };
        let (main, side) = layout::split_columns(top, main_width);
        let title = if self.in_bed { "Recovery, in bed" } else { "Recovery" };
        let out = layout::popup(frame.canvas, main, title);
        let (now, lines) = (ui.encounter().clock, || patients.iter().flat_map(|it| &it.lines));
        let room = out.width().saturating_sub(DATE_WIDTH);
        let left = (lines().map(|it| it.what.width()).max().unwrap_or(0) + 4).min(room * 3 / 5);
        let length = lines().filter_map(|it| it.ends.clock()).max().unwrap_or(now) - now;
        let timeline = Timeline { now, length, left, width: room.saturating_sub(left + 1) };

        let rows = |patients: &[Patient]| {
            patients.iter().map(|it| 1 + it.dangers.len() + it.lines.len()).sum::<usize>()
        };
        let chosen = patients.iter().position(|it| Some(it.id) == ui.selected).unwrap_or(0);
        let (start, end) =
            (rows(&patients[..chosen]), rows(&patients[..patients.len().min(chosen + 1)]));
        self.first_row = self.first_row.max(end.saturating_sub(out.height())).min(start);
        let mut out = out.scrolled(self.first_row);
        if patients.is_empty() {
            out.paragraph("Nobody is in the party.", theme::PLAIN);
        }
        for patient in &patients {
            if !out.overflowed() {
                write_patient(&mut out, patient, &timeline, ui);
            }
        }
        let more = if out.overflowed() { "↓ · " } else { "" };
        let note = more.to_owned() + &frame.keys.fill(MORE_KEYS);
        layout::border_note(frame.canvas, main, false, &note, theme::FAINT);
        if let Some(selected) = ui.creature().filter(|_| side.width > 0) {
            let title = format!("{}'s history", selected.name());
            creature::write_history(&mut layout::popup(frame.canvas, side, &title), selected);
        }
        frame.hints();
    }

    fn act(&mut self, action: &KeyAction, ui: &mut UiState) -> Next {
        match action {
            KeyAction::BedRest => self.in_bed ^= true,
            KeyAction::Move(by) => step(ui, *by),
            KeyAction::Run(text)
                if let Ok(line) = ui.parse(text)
                    && let [rest] = line.calls()
                    && self.in_bed
                    && line.has_verb("rest") =>
            {
                return Next::run_and_stay(rest.clone().with_flags(["bed"]));
            }
            KeyAction::Prompt(PromptKind::Rest) if self.in_bed => {
                return Next::Do(KeyAction::Prompt(PromptKind::BedRest));
            }
            other => return Next::Do(other.clone()),
        }
        Next::Stay
    }

    fn other_key(&mut self, key: &str, ui: &mut UiState) {
        ui.selected = ui.tagged(key).or(ui.selected);
    }

    fn is_backdrop(&self) -> bool {
        true
    }
}
