//! What a fight notes so that it can tell what is due: an aura used, an escape tried, a throe owed.

use crate::model::{Creature, CreatureId, Encounter, Slug};
use crate::rules::engine::Table;

/// The name under which a try at escaping is noted.
pub const ESCAPE: &str = "escape";

pub const BEFORE_COMBAT: &str = "before-combat";
pub const STAND_UP: &str = "stand-up";

/// The name under which a creature's meeting with this one's gaze is noted.
pub fn meeting(gaze: &str, owner: CreatureId) -> String {
    format!("{gaze}-of-{owner}")
}

/// The creature has done this, so it is not due again before the next round.
pub fn note(table: &mut Table, id: CreatureId, name: &str) {
    if table.encounter.fight.is_some() {
        let now = table.encounter.clock;
        table.status(id).turn.done.insert(Slug::new(name), now);
    }
    if table[id].status.turn.owed.iter().any(|it| it == name) {
        table.status(id).turn.owed.retain(|it| it != name);
    }
}

pub fn is_done_this_round(encounter: &Encounter, creature: &Creature, name: &str) -> bool {
    creature.status.turn.done.get(name) == Some(&encounter.clock)
}

/// This special has gone off, and waits for the GM to name those in its reach.
pub fn owe(table: &mut Table, id: CreatureId, name: &Slug) {
    if !table[id].status.turn.owed.contains(name) {
        table.status(id).turn.owed.push(name.clone());
    }
}

/// What was left for the rest of a turn is dropped as that ends.
pub fn lapse(table: &mut Table) {
    let ids: Vec<_> = table.encounter.creatures.busy().map(|it| it.id).collect();
    for id in ids {
        let turn = &mut table.status(id).turn;
        (turn.owed, turn.unfinished) = Default::default();
    }
}
