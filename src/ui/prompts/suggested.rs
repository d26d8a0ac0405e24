//! A list of what can be done to a creature just now, and then of who is to do it.

use itertools::Itertools;

use super::choice::Choice;
use super::prompt::{Parsed, Prompt};
use super::{care, shorthand};
use crate::command::{self, Call, Suggestion};
use crate::model::Creature;
use crate::rules::Stop;
use crate::ui::modals::Next;
use crate::ui::state::UiState;

/// Why the rules would refuse it. One that still lacks a word is given the benefit of the doubt.
pub fn refusal(call: &Call, ui: &UiState) -> Option<String> {
    match call.is_finished().then(|| ui.session.preview(&call.clone().into(), ui.selected).1)? {
        Err(Stop::Refused(refusal)) => Some(refusal.message),
        _ => None,
    }
}

pub fn treatments(patient: &Creature, ui: &UiState) -> Vec<Suggestion> {
    let all = command::treatments(ui.encounter(), patient).into_iter();
    all.filter(|it| refusal(&it.call, ui).is_none()).collect()
}

pub fn treat(patient: &Creature, ui: &UiState) -> Next {
    let all = command::treatments(ui.encounter(), patient);
    let none = format!("{} has nothing that a healer can treat", patient.name());
    list(format!("Treat {} for", patient.label()), all, none, ui)
}

/// Goes on from a verb that was picked from a menu.
pub fn verb(call: &Call, ui: &UiState) -> Next {
    match ui.creature().filter(|_| ui.subjects().len() == 1) {
        Some(creature) if call.verb.suggests.is_some() => {
            let all = call.verb.suggestions(ui.encounter(), creature);
            let none = format!("{} has no use for that now", creature.name());
            list(format!("{}: {}", creature.label(), call.verb.name), all, none, ui).instead()
        }
        _ => finish(call.clone(), ui),
    }
}

/// `none` is what to say if there are none, and none was refused either.
fn list(label: String, all: Vec<Suggestion>, none: String, ui: &UiState) -> Next {
    let (allowed, refusals): (Vec<_>, Vec<_>) =
        all.into_iter().map(|it| refusal(&it.call, ui).map_or(Ok(it), Err)).partition_result();
    let (is_empty, none) = (allowed.is_empty(), refusals.into_iter().next().unwrap_or(none));
    let rows = allowed
        .into_iter()
        .map(|it| Choice::new(&it.subject, &it.about, it.call.clone()).about(it.call.verb.name));
    let rows = rows.collect_vec();
    let matching = move |text: &str, _: &UiState| {
        let typed = text.to_lowercase();
        let matches = |row: &&Choice<Call>| {
            let words = || row.shown.text.split(' ').chain(row.shown.detail.split(' '));
            typed.split(' ').all(|start| words().any(|it| it.to_lowercase().starts_with(start)))
        };
        rows.iter().filter(matches).cloned().collect()
    };
    Prompt::listing(label, matching)
        .example(if is_empty { &none } else { "a few letters, or {Move(-1)}{Move(1)}" })
        .runs(ui, move |_, call, ui| {
            let unknown =
                || if is_empty { none.clone() } else { "nothing here is called that".into() };
            Ok(finish(call.ok_or_else(unknown)?.clone(), ui))
        })
}

/// Asks for a healer, where the verb takes one.
fn finish(call: Call, ui: &UiState) -> Next {
    let needs_healer = call.verb.all_options().any(|it| it.0 == "by") && call.verb.treats;
    match ui.creature().filter(|_| needs_healer && !call.has_flag("off")) {
        Some(patient) if call.verb.name == "treat" => care::specific(call, patient, ui).instead(),
        Some(patient) => healer(call, patient, ui).instead(),
        None => Next::run_or_finish(call),
    }
}

fn healer(call: Call, patient: &Creature, ui: &UiState) -> Next {
    // A drug's strength is the one word that no list can give.
    let tried = if call.is_finished() { call.clone() } else { call.clone().with("dc", 1) };
    let rows = care::healers(patient, &tried, ui, care::skill);
    let options = call.verb.options.iter().map(|it| it.0).filter(|&it| !call.has(it) && it != "by");
    let options = options.map(|it| format!("{it}="));
    let flags = call.verb.all_flags().filter(|it| ["familiar", "old", "powder"].contains(it));
    let first = if call.is_finished() { "{Accept} rolls" } else { "its DC" };
    let example =
        [first.to_owned()].into_iter().chain(flags.map(Into::into)).chain(options).join(" · ");
    Prompt::listing(format!("{}: {} by", patient.label(), call.verb.name), move |_, _| rows.clone())
        .example(example)
        .title("Who makes the check".to_owned())
        .runs(ui, move |text, healer, ui| -> Parsed<Call> {
            let flags = shorthand::flags(call.verb.all_flags());
            let (read, amounts) = shorthand::read(call.clone(), text, flags)?;
            let read = read.with_each(if call.is_finished() { "bonus" } else { "dc" }, amounts);
            match read.is_finished() {
                true => Ok(care::by(read, healer, ui)),
                false => Err("type the DC of the drug or the herb".into()),
            }
        })
}
