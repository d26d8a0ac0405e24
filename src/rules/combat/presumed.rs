//! Who is taken to have done something, when the GM does not say.

use crate::model::{CreatureId, Encounter, Slug};
use crate::rules::engine::assets::table;
use crate::rules::engine::catalog::{Definition, Taken};
use crate::rules::figures::Figures;

table!(static PERSONAL: Vec<Slug> = "pathfinder/personal", |_| Ok(()));

/// Whether nobody can cast this spell on another.
pub fn is_personal(spell: &Slug) -> bool {
    PERSONAL.contains(spell)
}

/// Whoever's turn it is, unless it is one of the targets.
pub fn actor(encounter: &Encounter, targets: &[CreatureId]) -> Option<CreatureId> {
    encounter.active().filter(|id| !targets.contains(id))
}

/// As [`actor`], for a spell that is not on its sheet. A monster does not help the party with one that
/// its stat block lacks: that is a player's, entered late.
pub fn caster(
    encounter: &Encounter,
    spell: &Definition,
    targets: &[CreatureId],
) -> Option<CreatureId> {
    let helps_party =
        spell.harmless && !targets.is_empty() && targets.iter().all(|&id| encounter[id].in_party());
    let is_monster =
        |id: CreatureId| !encounter[id].in_party() && encounter[id].sheet.is_published();
    actor(encounter, targets).filter(|&id| !(helps_party && is_monster(id)))
}

/// Totals that are announced on the turn of a creature that is down are somebody else's.
pub fn attacker(encounter: &Encounter, actor: Option<CreatureId>) -> Option<CreatureId> {
    actor.filter(|&id| Figures::of(&encounter[id], &encounter.rules).is_conscious())
}

/// Who uses what is on no sheet. Anybody can throw a flask, and a class feature is taken for that of
/// the player whose turn it is, unless it is one that each of those named has for itself.
pub fn user(
    encounter: &Encounter,
    entry: &Definition,
    targets: &[CreatureId],
) -> Option<CreatureId> {
    let player = encounter.active().filter(|&id| encounter[id].in_party());
    match entry.taken {
        None => actor(encounter, targets).filter(|_| entry.common),
        Some(Taken::OnItself) if entry.used.is_empty() => player.filter(|_| targets.is_empty()),
        // A bard's song goes on while others are up.
        Some(Taken::OnAllies) if entry.used.is_empty() => None,
        Some(_) => player,
    }
}
