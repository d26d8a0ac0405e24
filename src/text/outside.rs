//! Sentences for what was done to a save outside the program.

use super::log::{Sentence, Tone, say};
use crate::model::{Alteration, Outside, Who};

pub fn tell(who: Option<&Who>, fact: &Outside) -> Sentence {
    let text = match fact {
        Outside::Altered(Alteration { field, from, to }) => {
            let whose = who.map(|who| format!("{}: ", who.name)).unwrap_or_default();
            let change = match (from, to) {
                (Some(from), Some(to)) => format!("{from} → {to}"),
                (None, Some(to)) => format!("added, {to}"),
                (from, None) => format!("removed, {}", from.as_deref().unwrap_or_default()),
            };
            return say!(Tone::Plain, "{whose}{field} {change}");
        }
        Outside::PlaySetAside => {
            "The latest actions did not fit with that, and are left out; undo brings them back"
        }
        Outside::Replaced => "A new encounter; undo brings back the one that had this name",
        Outside::JournalDamaged => "Part of this log is missing, because its journal is damaged",
    };
    say!(Tone::Notice, "{text}")
}
