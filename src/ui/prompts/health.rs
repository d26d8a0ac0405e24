//! `d` and `h`.

use super::shorthand::{self, Word};
use super::{Grammar, Typed};
use crate::ui::desk::Desk;

fn line(verb: &str, text: &str, vocabulary: &[Word], desk: &Desk) -> Result<String, String> {
    let mut read = shorthand::read(text, vocabulary)?;
    let verb = read.take("verb").unwrap_or_else(|| verb.to_owned());
    match &read.amounts[..] {
        [amount] => Ok(read.after(format!("{verb} {} {amount}", desk.subjects_word()))),
        _ => Err("type one amount: a number, or dice".into()),
    }
}

pub struct Damage;

impl Grammar for Damage {
    fn label(&self, desk: &Desk) -> String {
        format!("Damage {}", desk.subjects_label())
    }

    fn example(&self) -> &str {
        "7 · 7s silver · 7 nonlethal · 8d6 fire ref15"
    }

    fn line(&self, typed: Typed, desk: &Desk) -> Result<String, String> {
        let words =
            shorthand::damage_types().chain(shorthand::flags(["nonlethal", "half", "trap", "pit"]));
        let vocabulary: Vec<_> =
            words.chain(shorthand::materials()).chain(shorthand::saves()).collect();
        line("damage", typed.text, &vocabulary, desk)
    }
}

pub struct Heal;

impl Grammar for Heal {
    fn label(&self, desk: &Desk) -> String {
        format!("Heal {}", desk.subjects_label())
    }

    fn example(&self) -> &str {
        "7 · 2d8+3 · 5 temp · 3d6 channel"
    }

    fn line(&self, typed: Typed, desk: &Desk) -> Result<String, String> {
        line(
            "heal",
            typed.text,
            &[("temporary".into(), "verb=temp".into()), ("channel".into(), "verb=channel".into())],
            desk,
        )
    }
}
