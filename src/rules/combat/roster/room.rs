//! The limits on an encounter's size, which keep its save small enough to open.

use crate::model::{Encounter, Sheet};
use crate::rules::{Ruling, refuse};

/// How much more an encounter can hold.
pub struct Room {
    creatures: usize,
    text: usize,
}

impl Room {
    pub fn left_in(encounter: &Encounter) -> Self {
        let text: usize = encounter.creatures.iter().map(|it| it.sheet.bulk()).sum();
        Self {
            creatures: Encounter::MOST_CREATURES.saturating_sub(encounter.creatures.len()),
            text: Encounter::MOST_TEXT.saturating_sub(text),
        }
    }

    /// Takes the room for this many copies of a sheet.
    pub fn admit(&mut self, sheet: &Sheet, count: usize) -> Ruling {
        let Some(left) = self.creatures.checked_sub(count) else {
            let most = Encounter::MOST_CREATURES;
            return refuse(format!("an encounter holds at most {most} creatures"));
        };
        self.creatures = left;
        self.write(sheet.bulk().saturating_mul(count))
    }

    /// Takes the room for this many more bytes of text.
    pub fn write(&mut self, bytes: usize) -> Ruling {
        let Some(left) = self.text.checked_sub(bytes) else {
            let most = Encounter::MOST_TEXT / 1_000_000;
            return refuse(format!(
                "an encounter holds at most {most} MB of notes and stat blocks, counting each copy"
            ));
        };
        self.text = left;
        Ok(())
    }
}
