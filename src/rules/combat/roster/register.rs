//! Names for those who join: no two alike, and no number given out twice.

use std::collections::HashSet;
use std::sync::Arc;

use crate::model::{Creature, Encounter, folded, numbered};
use crate::rules::{Ruling, refuse};

/// A higher number in a name is a year or a serial, and no count of copies.
const HIGHEST_COPY: u32 = u16::MAX as u32;

/// The names in use, folded.
pub struct Register(HashSet<String>);

fn last_number(encounter: &Encounter, name: &str) -> u32 {
    encounter.issued.numbers.get(&folded(name)).copied().unwrap_or(0)
}

fn use_up(encounter: &mut Encounter, name: &str, number: u32) {
    if number > last_number(encounter, name) {
        Arc::make_mut(&mut encounter.issued).numbers.insert(folded(name), number);
    }
}

impl Register {
    pub fn of(encounter: &Encounter) -> Self {
        Self(encounter.creatures.iter().map(|it| folded(it.name())).collect())
    }

    /// The first of its name goes unnumbered if it comes alone, and then counts as number 1.
    pub fn issue(&mut self, encounter: &mut Encounter, name: &str, count: usize) -> Vec<String> {
        let key = folded(name);
        let last = last_number(encounter, name).max(self.0.contains(&key).into());
        if count == 1 && last == 0 {
            if let Some((stem, number)) = numbered(name).filter(|it| it.1 <= HIGHEST_COPY) {
                use_up(encounter, stem, number);
            }
            self.0.insert(key);
            return vec![name.to_owned()];
        }
        let free = (last + 1..).filter(|number| self.0.insert(format!("{key}{number}")));
        let numbers: Vec<u32> = free.take(count).collect();
        use_up(encounter, name, numbers.last().copied().unwrap_or(last));
        numbers.iter().map(|number| format!("{name} {number}")).collect()
    }

    /// A brought `Goblin 2` keeps its number only if this encounter has never given that out.
    pub fn arrival(&mut self, encounter: &mut Encounter, creature: &Creature) -> Ruling<String> {
        let name = creature.name();
        if creature.in_party() && self.0.contains(&folded(name)) {
            return refuse(format!("{name} is already here, and a character cannot exist twice"));
        }
        let spent =
            |&(stem, number): &(&str, u32)| (1..=last_number(encounter, stem)).contains(&number);
        let wanted = numbered(name).filter(spent).map_or(name, |(stem, _)| stem);
        Ok(self.issue(encounter, wanted, 1).concat())
    }
}
