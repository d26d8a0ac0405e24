//! The prompts for damage and healing.

use super::prompt::{Parsed, Prompt};
use super::shorthand::{self, Meaning};
use crate::command::{Call, call};
use crate::dice::Dice;
use crate::model::Ability;
use crate::ui::modals::Next;
use crate::ui::state::UiState;

fn with_amount((call, amounts): (Call, Vec<&str>)) -> Parsed<Call> {
    let [amount] = amounts[..] else { return Err("type one amount: a number, or dice".into()) };
    Ok(call.with("amount", amount))
}

pub fn damage(ui: &UiState) -> Next {
    Prompt::new(format!("Damage {}", ui.subjects_label()))
        .example("7 · 7s silver · 7 nonlethal · 8d6 fire ref15 · area · poison · 2 str")
        .runs(ui, |text, _, ui| {
            if let Some((amount, word)) = text.trim().split_once(' ')
                && amount.parse::<Dice>().is_ok()
                && let Ok(ability) = word.parse::<Ability>()
            {
                return Ok(call!("ability")
                    .on(ui.subjects())
                    .with("ability", ability)
                    .with("amount", amount));
            }
            let call = call!("damage").on(ui.subjects());
            let words = shorthand::damage_types().chain(shorthand::flags(call.verb.all_flags()));
            let words =
                words.chain(shorthand::materials()).chain(shorthand::saves(&ui.encounter().rules));
            with_amount(shorthand::read(call, text, words.chain(shorthand::tags()))?)
        })
}

pub fn heal(ui: &UiState) -> Next {
    Prompt::new(format!("Heal {}", ui.subjects_label()))
        .example("7 · 2d8+3 · 5 temp · 3d6 channel")
        .runs(ui, |text, _, ui| {
            let words = [("temporary", call!("temp")), ("channel", call!("channel"))];
            let words = words.map(|(word, call)| (word.into(), Meaning::Verb(call.verb)));
            let read = shorthand::read(call!("heal").on(ui.subjects()), text, words);
            with_amount(
                read.map_err(|it| {
                    format!("{it}; a spell or a potion is among its user's actions")
                })?,
            )
        })
}
