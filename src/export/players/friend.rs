//! A member of the party: all its figures, and nothing that the GM wrote about it.

use itertools::Itertools;

use crate::export::sheets::tracker::Tracker;
use crate::model::{Creature, Encounter, Ongoing, Slug};

pub fn tracker(encounter: &Encounter, creature: &Creature, name: String) -> Tracker {
    let mut creature = creature.clone();
    let sheet = creature.sheet_mut();
    (sheet.name, sheet.notes) = (name, String::new());
    disguise(&mut creature.status.ongoing);
    Tracker::of(encounter, &creature)
}

/// An effect of the GM's own still counts, but its name may tell who or what is behind it.
fn disguise(ongoing: &mut Vec<Ongoing>) {
    // One that does nothing is a note.
    ongoing.retain(|it| it.effects.as_ref().is_none_or(|effects| !effects.is_empty()));
    let own = ongoing.iter_mut().filter(|it| it.effects.is_some());
    let by_name = own.sorted_by(|a, b| a.name.cmp(&b.name)).chunk_by(|it| it.name.clone());
    for (number, (_, namesakes)) in (1..).zip(&by_name) {
        namesakes.for_each(|it| it.name = Slug::new(&format!("effect {number}")));
    }
}
