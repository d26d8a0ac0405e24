//! The recovery screen: what is wrong with each of the party on one timeline, and who tends whom.

use unicode_width::UnicodeWidthStr;

use super::{Modal, Next};
use crate::command;
use crate::model::{Clock, CreatureId, Duration, Encounter};
use crate::rules::recovery::prognosis::Prognosis;
use crate::rules::recovery::{Activity, downtime};
use crate::text::recovery::{self, Forecast, Outlook, Patient};
use crate::text::summary;
use crate::ui::frame::ScreenFrame;
use crate::ui::list::moved;
use crate::ui::panes::creature;
use crate::ui::prompts::{self, PromptKind};
use crate::ui::state::UiState;
use crate::ui::writer::Writer;
use crate::ui::{KeyAction, Screen, layout, theme};

/// From this width the selected character's history stands beside the timeline.
const WIDE: u16 = 120;
const DATE_WIDTH: usize = 15;
/// How many patients are forecast at once. Each forecast plays the rest through, which takes time.
const PAGE: usize = 24;

#[derive(Default)]
struct RecoveryScreen {
    in_bed: bool,
    first_row: usize,
    forecasts: Option<Forecasts>,
}

/// They hold until the encounter, the page or the kind of rest changes.
struct Forecasts {
    of: (Encounter, usize, Activity),
    patients: Vec<Patient>,
}

pub fn recovery(ui: &mut UiState) -> Box<dyn Modal> {
    let (ids, here) = party(ui);
    let is_urgent =
        |id: &&CreatureId| downtime::peril(&ui.figures(&ui.encounter()[**id])).is_some();
    let urgent = ids.get(here).into_iter().chain(&ids).find(is_urgent);
    ui.selected = urgent.or(ids.get(here)).copied().or(ui.selected);
    Box::<RecoveryScreen>::default()
}

/// The living party, and the selected one's place in it.
fn party(ui: &UiState) -> (Vec<CreatureId>, usize) {
    let living = ui.encounter().creatures.iter().filter(|it| it.in_party() && !it.status.dead);
    let ids: Vec<_> = living.map(|it| it.id).collect();
    let here = ids.iter().position(|&id| Some(id) == ui.selected).unwrap_or(0);
    (ids, here)
}

/// Moves the selection among the patients.
fn step(ui: &mut UiState, by: isize) {
    let (ids, here) = party(ui);
    ui.selected = ids.get(moved(here, by, ids.len())).copied().or(ui.selected);
}

/// A verb with the key that leads to it: `w: reattach`.
fn advice(verb: &str, ui: &UiState) -> String {
    let keys = ui.keys(Screen::Recovery);
    let treats = command::verbs().any(|it| it.name == verb && it.treats);
    let menu = if treats { PromptKind::Treat } else { PromptKind::Other };
    let key = keys.key_to_run(verb).unwrap_or(keys.key_for(&KeyAction::Prompt(menu)));
    format!("{key}: {}", verb.replace('-', " "))
}

/// From now until the last thing heals.
struct Timeline {
    now: Clock,
    length: Duration,
    left: usize,
    width: usize,
}

impl Timeline {
    fn write(&self, out: &mut Writer, forecast: &Forecast, ui: &UiState) {
        out.at(2).cell(&forecast.what, self.left.saturating_sub(3), theme::PLAIN).at(self.left);
        let Some(ends) = forecast.ends.clock() else {
            let advice = forecast
                .remedy
                .map(|it| advice(it, ui) + " ")
                .filter(|it| it.width() <= self.width);
            let advice = advice.unwrap_or_default();
            let when =
                if forecast.ends == Outlook::Distant { "over a year" } else { "not by rest" };
            out.put(&advice, theme::KEY).repeat('·', self.width - advice.width(), theme::HARM);
            out.right(when, theme::HARM).down();
            return;
        };
        let share = (ends - self.now).0 as f64 / self.length.0.max(1) as f64;
        let filled = ((share * self.width as f64).ceil() as usize).min(self.width);
        let left = summary::left(ends - self.now);
        let (bar, when) = match forecast.ends {
            Outlook::About(_) => ('╌', format!("about {left}")),
            _ => ('━', format!("{left}, day {}", ends.day())),
        };
        out.repeat(bar, filled, theme::WORN).right(&when, theme::PLAIN).down();
    }
}

fn write_patient(out: &mut Writer, patient: &Patient, timeline: &Timeline, ui: &UiState) {
    let figures = ui.figures(&ui.encounter()[patient.id]);
    let style = if ui.selected == Some(patient.id) { theme::SELECTED } else { theme::PARTY.bold() };
    out.put(if ui.marked.contains(&patient.id) { "*" } else { "" }, theme::KEY)
        .put(&figures.creature.label(), style)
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
        let advice = format!("before any rest, {}", advice(danger.remedy, ui));
        let room = out.width().saturating_sub(advice.width() + 3);
        out.at(2).cell(&danger.what, room, theme::GRAVE).right(&advice, theme::GRAVE).down();
    }
    patient.lines.iter().for_each(|forecast| timeline.write(out, forecast, ui));
}

impl Modal for RecoveryScreen {
    fn screen(&self) -> Screen {
        Screen::Recovery
    }

    fn draw(&mut self, frame: &mut ScreenFrame, ui: &mut UiState) {
        let activity = if self.in_bed { Activity::BedRest } else { Activity::Resting };
        let ((ids, here), top) = (party(ui), frame.areas.top);
        let of = (ui.encounter().clone(), here / PAGE, activity);
        self.forecasts.take_if(|it| it.of != of);
        let Forecasts { patients, .. } = self.forecasts.get_or_insert_with(|| {
            let page = ids.iter().skip(here / PAGE * PAGE).take(PAGE);
            let forecast = |&id| recovery::patient(&of.0, &Prognosis::of(&of.0, id, activity));
            Forecasts { patients: page.map(forecast).collect(), of }
        });
        let patients = &*patients;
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
        for patient in patients {
            if !out.overflowed() {
                write_patient(&mut out, patient, &timeline, ui);
            }
        }
        let more =
            if out.overflowed() || (here / PAGE + 1) * PAGE < ids.len() { "↓ · " } else { "" };
        let is_treatable = ui.creature().is_some_and(|it| !prompts::treatments(it, ui).is_empty());
        let treat = if is_treatable { "{Prompt(Treat)} treat · " } else { "" };
        let note = frame.keys.fill(&format!(
            "{more}{{BedRest}} bed · {{Prompt(FirstAid)}} first aid · {treat}{{Prompt(Cast)}} spell or item · {{Help}} more"
        ));
        layout::border_note(frame.canvas, main, false, &note, theme::FAINT);
        if let Some(selected) = ui.creature().filter(|_| side.width > 0) {
            let title = format!("{}'s history", selected.name());
            creature::write_history(&mut layout::popup(frame.canvas, side, &title), selected);
        }
        let has_care = ui.encounter().rules.recovery().has_care();
        frame.reworded_hints(|does, hint| match does {
            KeyAction::Prompt(PromptKind::Care) if !has_care => String::new(),
            _ => hint.into(),
        });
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
