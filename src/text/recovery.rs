//! The party between fights: what is wrong with each member, until when, and what care might do.

pub use super::systems::{Care, Prospects, history, is_graded, prospects};
use super::{capitalized, summary, systems};
use crate::model::{Clock, Creature, CreatureId, Encounter, Figure, Medic, State};
use crate::rules::recovery::Activity;
use crate::rules::recovery::prognosis::{self, Prognosis};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Patient {
    pub id: CreatureId,
    pub carer: Option<String>,
    /// What must be seen to before anyone can rest.
    pub dangers: Vec<String>,
    pub lines: Vec<Forecast>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forecast {
    pub what: String,
    /// If the creature rests under its present care. `None` when rest sets no date for it.
    pub ends: Option<Clock>,
}

/// The living members of the party, fit or not.
pub fn patients(encounter: &Encounter) -> Vec<Patient> {
    patients_while(encounter, Activity::Resting)
}

pub fn patients_while(encounter: &Encounter, activity: Activity) -> Vec<Patient> {
    Prognosis::party(encounter, activity).map(|it| patient(encounter, &it)).collect()
}

pub(super) fn patient(encounter: &Encounter, prognosis: &Prognosis) -> Patient {
    let creature = prognosis.figures.creature;
    let status = &creature.status;
    let wounds = systems::ALL.iter().flat_map(|it| it.forecasts(prognosis));
    let afflictions = status.afflictions.iter().map(|it| Forecast {
        what: capitalized(&it.name.spoken()),
        ends: prognosis::runs_until(it),
    });
    let guess = if creature.sheet.known(Figure::Level).is_none() { ", if 1st level" } else { "" };
    let hp = Some(prognosis.missing_hp()).filter(|&it| it > 0).map(|missing| Forecast {
        what: format!("{missing} hp to regain{guess}"),
        ends: prognosis.hit_points(),
    });
    let abilities = status.ability_damage.iter().map(|(&ability, points)| Forecast {
        what: format!("{points} {ability:?} damage"),
        ends: prognosis.ability(ability),
    });
    let lines = wounds.chain(afflictions).chain(hp).chain(abilities).collect();
    let urgent =
        summary::status_lines(encounter, &prognosis.figures).into_iter().filter(|it| it.urgent);
    let dying = (prognosis.figures.state() == State::Dying).then(|| "Dying".to_owned());
    let dangers = dying.into_iter().chain(urgent.map(|it| it.what)).collect();
    Patient { id: creature.id, carer: carer(encounter, creature), dangers, lines }
}

/// `Brother Anselm, level 2`.
pub(super) fn carer(encounter: &Encounter, creature: &Creature) -> Option<String> {
    let tending = creature.status.tending?;
    let name = match tending.by {
        Medic::Creature(id) => encounter.creature(id)?.name().to_owned(),
        Medic::Other(bonus) => format!("a healer at {:+}", bonus.unwrap_or(0)),
    };
    Some(format!("{name}, level {}", tending.level.get()))
}

/// `Amaranth x3`.
pub fn supplies(creature: &Creature) -> Vec<String> {
    let supplies = creature.status.supplies.iter();
    supplies.map(|(name, doses)| format!("{} x{doses}", capitalized(&name.spoken()))).collect()
}
