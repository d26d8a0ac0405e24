//! The prompts for damage and healing.

use super::shorthand::{self, Keyword};
use super::{Grammar, Typed};
use crate::ui::state::UiState;

fn line(verb: &str, text: &str, vocabulary: &[Keyword], ui: &UiState) -> Result<String, String> {
    let mut read = shorthand::read(text, vocabulary)?;
    let verb = read.take("verb").unwrap_or_else(|| verb.to_owned());
    match &read.amounts[..] {
        [amount] => Ok(read.after(format!("{verb} {} {amount}", ui.subjects_word()))),
        _ => Err("type one amount: a number, or dice".into()),
    }
}

pub struct DamagePrompt;

impl Grammar for DamagePrompt {
    fn label(&self, ui: &UiState) -> String {
        format!("Damage {}", ui.subjects_label())
    }

    fn example(&self) -> &str {
        "7 · 7s silver · 7 nonlethal · 8d6 fire ref15"
    }

    fn line(&self, typed: Typed, ui: &UiState) -> Result<String, String> {
        let words =
            shorthand::damage_types().chain(shorthand::flags(["nonlethal", "half", "trap", "pit"]));
        let vocabulary: Vec<_> =
            words.chain(shorthand::materials()).chain(shorthand::saves()).collect();
        line("damage", typed.text, &vocabulary, ui)
    }
}

pub struct HealPrompt;

impl Grammar for HealPrompt {
    fn label(&self, ui: &UiState) -> String {
        format!("Heal {}", ui.subjects_label())
    }

    fn example(&self) -> &str {
        "7 · 2d8+3 · 5 temp · 3d6 channel"
    }

    fn line(&self, typed: Typed, ui: &UiState) -> Result<String, String> {
        line(
            "heal",
            typed.text,
            &[("temporary".into(), "verb=temp".into()), ("channel".into(), "verb=channel".into())],
            ui,
        )
    }
}
