//! The party between fights: what is wrong with each member, until when, and what care might do.

pub use super::systems::{Care, Prospects, history, is_graded, prospects};
use super::{capitalized, remarks, systems};
use crate::model::{Creature, CreatureId, Encounter, Figure, Medic};
use crate::rules::figures::Figures;
use crate::rules::recovery::heal_check;
pub use crate::rules::recovery::prognosis::Outlook;
use crate::rules::recovery::prognosis::{self, Prognosis};
use crate::rules::recovery::{Activity, tending};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Patient {
    pub id: CreatureId,
    pub carer: Option<String>,
    pub dangers: Vec<Danger>,
    pub lines: Vec<Forecast>,
}

/// Something that must be seen to before anyone can rest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Danger {
    pub what: String,
    /// The verb that does so.
    pub remedy: &'static str,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forecast {
    pub what: String,
    /// If the creature rests under its present care.
    pub ends: Outlook,
    /// The verb that can end it sooner, or at all.
    pub remedy: Option<&'static str>,
}

impl Forecast {
    pub(super) fn new(what: impl Into<String>, ends: Outlook) -> Self {
        Self { what: what.into(), ends, remedy: None }
    }

    pub(super) fn by(self, verb: &'static str) -> Self {
        Self { remedy: Some(verb), ..self }
    }
}

/// The living members of the party, fit or not.
pub fn patients(encounter: &Encounter) -> Vec<Patient> {
    Prognosis::party(encounter, Activity::Resting).map(|it| patient(encounter, &it)).collect()
}

pub fn patient(encounter: &Encounter, prognosis: &Prognosis) -> Patient {
    let (figures, creature) = (&prognosis.figures, prognosis.figures.creature);
    let status = &creature.status;
    let wounds = systems::ALL.iter().flat_map(|it| it.forecasts(prognosis));
    let afflictions = status.afflictions.iter().map(|it| {
        let has_it = |later: &Figures| {
            later.creature.status.afflictions.iter().any(|own| own.name == it.name)
        };
        let ends = match (it.course.cure, prognosis::runs_until(it)) {
            (None, Some(last)) => Outlook::On(last),
            (None, None) => Outlook::Never,
            (Some(_), _) => prognosis.rid_of(has_it),
        };
        Forecast::new(it.name.titled(), ends).by("treat")
    });
    let is_afflicted = |name: &str| status.afflictions.iter().any(|it| it.name == *name);
    let lodged = heal_check::treatable(creature).filter(|it| !is_afflicted(it.0));
    let lodged =
        lodged.map(|it| Forecast::new(capitalized(&it.0.spoken()), Outlook::Never).by("treat"));
    let guess = if creature.sheet.known(Figure::Level).is_none() { ", if 1st level" } else { "" };
    let hp = Some(prognosis.missing_hp()).filter(|&it| it > 0).map(|missing| {
        let ends = prognosis.rid_of(|later| later.creature.status.hp < later.whole_hp());
        Forecast::new(format!("{missing} hp to regain{guess}"), ends)
    });
    let nonlethal = (status.nonlethal > 0).then(|| {
        let ends = prognosis.rid_of(|later| later.creature.status.nonlethal > 0);
        Forecast::new(format!("{} nonlethal", status.nonlethal), ends)
    });
    let abilities = status.ability_damage.iter().map(|(ability, points)| {
        let ends =
            prognosis.rid_of(|later| later.creature.status.ability_damage.contains_key(ability));
        Forecast::new(format!("{points} {ability:?} damage"), ends)
    });
    let lines = wounds
        .chain(lodged)
        .chain(afflictions)
        .chain(hp)
        .chain(nonlethal)
        .chain(abilities)
        .collect();
    let dying = figures.is_sinking().then(|| "Dying".to_owned());
    let bleeding = figures.bleed_rate().map(|it| format!("Bleeding {}", remarks::bleed_rate(&it)));
    let urgent = dying.into_iter().chain(bleeding).map(|what| Danger { what, remedy: "first-aid" });
    let dangers = urgent.chain(systems::ALL.iter().flat_map(|it| it.dangers(encounter, figures)));
    let carer = carer(encounter, creature);
    Patient { id: creature.id, carer, dangers: dangers.collect(), lines }
}

/// `Brother Anselm, level 2`.
pub(super) fn carer(encounter: &Encounter, creature: &Creature) -> Option<String> {
    let tending = creature.status.tending?;
    let name = match tending.by {
        Medic::Creature(id) => encounter.creature(id)?.name().to_owned(),
        Medic::Other(bonus) => format!("a healer at {:+}", bonus.unwrap_or(0)),
    };
    Some(match tending::declared(&encounter.rules, tending.level) {
        Some(level) => format!("{name}, level {}", level.get()),
        None => name,
    })
}

/// `Amaranth x3`.
pub fn supplies(creature: &Creature) -> Vec<String> {
    let supplies = creature.status.supplies.iter();
    supplies.map(|(name, doses)| format!("{} x{doses}", name.titled())).collect()
}
