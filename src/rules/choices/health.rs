//! What damage and healing do to a body, and what a round does to one that is failing.

use strum::VariantNames;

use crate::model::physician::Finding;
use crate::model::{
    CreatureId, Criticals, Fact, Health, Nursing, OldSchoolFact, OpposedFact, Ruleset, Severity,
    Slug, VitalityFact,
};
use crate::rules::figures::Figures;
use crate::rules::grid::Grid;
use crate::rules::pathfinder::attack::{Clash, Impact};
use crate::rules::pathfinder::damage::{self, Blow, Depth};
use crate::rules::pathfinder::{health, upkeep};
use crate::rules::{Ruling, Table, old_school, opposed, physician, torn_asunder, vitality};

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

pub fn grid<'a>(figures: &Figures<'a>) -> Grid<'a> {
    match figures.rules.health {
        Health::HitPoints if figures.rules.criticals == Criticals::Physician => {
            physician::grid(figures.creature)
        }
        Health::HitPoints => Grid::of(figures.creature),
        Health::Vitality => vitality::grid::of(figures),
        Health::Parts => opposed::grid::of(figures.creature),
        Health::OldSchool => old_school::strikes::grid(figures.creature),
    }
}

/// Marks a box, by its band and row, on a grid that is not one of wounds.
pub fn mark(table: &mut Table, id: CreatureId, part: &Slug, (band, row): (usize, usize)) {
    match table.encounter.rules.health {
        Health::HitPoints => {}
        Health::Vitality => vitality::grid::mark(table, id, part, Some(band)),
        Health::Parts => opposed::grid::mark(table, id, part, (band, row)),
        Health::OldSchool => old_school::strikes::mark(table, id, part, band > 0),
    }
}

/// Erases what any of these rules has recorded under this name, and says whether there was any.
pub fn erase(table: &mut Table, id: CreatureId, part: &Slug) -> bool {
    if vitality::grid::TRACKS.contains(part) {
        vitality::grid::mark(table, id, part, None);
        return true;
    }
    let status = table.status(id);
    let struck = status.strikes.extract_if(.., |it| it.location == *part).count() > 0;
    status.parts.remove(part).is_some() || struck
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

/// How grave a harm this fact tells of, counted as [`band_names`] names them.
pub fn band(fact: &Fact) -> Option<usize> {
    match fact {
        Fact::Wounded { injury, .. } => Some(torn_asunder::mark(injury).0),
        Fact::Physician(Finding::Struck { trauma, .. }) => {
            physician::BANDS.iter().position(|(_, columns)| columns.contains(&(*trauma as usize)))
        }
        Fact::Vitality(VitalityFact::Pierced { total, .. } | VitalityFact::WoundPoints(total)) => {
            (total.1 > total.0).then_some(0)
        }
        Fact::Opposed(OpposedFact::Part { hp, .. }) => (hp.1 < hp.0).then_some((hp.1 <= 0).into()),
        Fact::LostPart { .. } => Some(2),
        Fact::OldSchool(OldSchoolFact::Struck(_)) => Some(0),
        _ => None,
    }
}

pub fn band_names(rules: &Ruleset) -> [&'static str; 3] {
    match rules.health {
        Health::HitPoints if rules.criticals == Criticals::Physician => {
            physician::BANDS.map(|(name, _)| name)
        }
        Health::HitPoints => std::array::from_fn(|band| Severity::VARIANTS[band]),
        Health::Vitality => ["wounded", "", ""],
        Health::Parts => opposed::grid::BANDS.map(|band| band.name),
        Health::OldSchool => ["struck", "", ""],
    }
}
