//! What damage and healing do to a body, and what a round does to one that is failing.

use crate::model::{CreatureId, Fact, Health, Nursing, Slug};
use crate::rules::figures::Figures;
use crate::rules::pathfinder::attack::{Clash, Impact};
use crate::rules::pathfinder::damage::{self, Blow, Depth};
use crate::rules::pathfinder::{health, upkeep};
use crate::rules::{Ruling, Table, old_school, opposed, torn_asunder, vitality};

/// Takes what defences and temporary hit points have `left` of a blow.
pub fn take(table: &mut Table, id: CreatureId, blow: Blow, left: i32) -> Ruling {
    match table.encounter.rules.health {
        Health::HitPoints | Health::Parts => _ = damage::tally(table, id, &blow, left)?,
        Health::Vitality => vitality::health::take(table, id, blow, left)?,
        Health::OldSchool => old_school::health::take(table, id, &blow, left)?,
    }
    health::settle(table, id);
    Ok(())
}

/// Before an attack's damage is rolled.
pub fn shape(table: &Table, clash: &Clash, impact: &mut Impact) {
    if table.encounter.rules.health == Health::Vitality {
        vitality::sparring::shape(table, clash, impact);
    }
}

/// After an attack has `dealt` its weapon's damage, and cost the target the hit points `lost`.
pub fn land(table: &mut Table, clash: &Clash, impact: &Impact, dealt: i32, lost: i32) -> Ruling {
    let id = clash.target;
    let part = match (table.encounter.rules.health, &impact.part) {
        (Health::Vitality, _) if impact.depth == Depth::Coup => {
            return vitality::health::shock(table, id, dealt);
        }
        (Health::Parts, None) if lost > 0 => {
            torn_asunder::location::roll(table, id, clash.melee_attacker())?
        }
        (_, part) => part.clone(),
    };
    part.map_or(Ok(()), |part| place(table, id, &part, lost))
}

/// Whether damage can be placed on a column of the grid.
pub fn has_places(health: Health) -> bool {
    matches!(health, Health::Parts | Health::OldSchool)
}

/// What hit points that were `lost` to a blow at this place do to the place.
pub fn place(table: &mut Table, id: CreatureId, part: &Slug, lost: i32) -> Ruling {
    match table.encounter.rules.health {
        Health::HitPoints | Health::Vitality => return Ok(()),
        Health::Parts => opposed::parts::strike(table, id, part, lost)?,
        Health::OldSchool => old_school::strikes::inflict(table, id, part, lost)?,
    }
    health::settle(table, id);
    Ok(())
}

/// What healing does besides restoring hit points. Harm from rules no longer in force heals too.
pub fn heal(table: &mut Table, id: CreatureId, amount: i32) {
    opposed::parts::heal(table, id, amount);
    old_school::strikes::review(table, id);
}

/// The first thing that settling a creature does.
pub fn settle(table: &mut Table, id: CreatureId) {
    if table.encounter.rules.health == Health::Vitality {
        vitality::health::settle(table, id);
    }
}

/// What follows these rounds' bleeding.
pub fn upkeep(table: &mut Table, id: CreatureId, rounds: i32, bled: bool, sinks: bool) -> Ruling {
    match table.encounter.rules.health {
        Health::Vitality => vitality::health::upkeep(table, id, bled),
        _ if !sinks => Ok(()),
        Health::HitPoints | Health::Parts => upkeep::sink(table, id, rounds, bled),
        Health::OldSchool => old_school::health::sink(table, id, rounds),
    }
}

/// Whether time outside a fight has to pass for it a round at a time.
pub fn is_restless(figures: &Figures) -> bool {
    figures.rules.health == Health::Vitality && vitality::health::is_restless(figures)
}

/// Regeneration undoes a maiming, and brings back a severed part.
pub fn regrow(table: &mut Table, id: CreatureId) {
    let status = table.status(id);
    let limbs = status.parts.extract_if(.., |_, it| it.severed.is_some()).map(|(part, _)| part);
    let restored: Vec<_> = limbs.chain(status.strikes.drain(..).map(|it| it.location)).collect();
    for part in restored {
        table.log(id, Fact::Nursed(Nursing::PartRestored { part }));
    }
}
