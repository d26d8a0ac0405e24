//! Who is taken to have done something, when the GM does not say.

use crate::model::{CreatureId, Encounter};
use crate::rules::figures::Figures;

/// Whoever's turn it is, unless it is one of the targets.
pub fn actor(encounter: &Encounter, targets: &[CreatureId]) -> Option<CreatureId> {
    encounter.active().filter(|id| !targets.contains(id))
}

/// Totals that are announced on the turn of a creature that is down are somebody else's.
pub fn attacker(encounter: &Encounter, actor: Option<CreatureId>) -> Option<CreatureId> {
    actor.filter(|&id| Figures::of(&encounter[id], &encounter.rules).is_conscious())
}
