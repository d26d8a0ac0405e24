//! The party between fights: what ails each member, until when, and what care might do.

use super::{capitalized, summary};
use crate::model::{
    Clock, Creature, CreatureId, Encounter, FactorLevel, Figure, Injury, Medic, Skill, Slug, State,
    Wound,
};
pub use crate::rules::choices::recovery::is_graded;
use crate::rules::downtime::Activity;
use crate::rules::figures::Figures;
pub use crate::rules::healing::difficulty::Care;
use crate::rules::healing::difficulty::Difficulty;
use crate::rules::healing::prognosis::{self, Prognosis};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Patient {
    pub id: CreatureId,
    pub carer: Option<String>,
    /// What must be seen to before anyone can rest.
    pub dangers: Vec<String>,
    pub lines: Vec<Ailing>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ailing {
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

fn patient(encounter: &Encounter, prognosis: &Prognosis) -> Patient {
    let creature = prognosis.figures.creature;
    let status = &creature.status;
    let wounds =
        status.wounds.iter().map(|it| Ailing { what: wound(it), ends: prognosis.wound(it) });
    let afflictions = status
        .afflictions
        .iter()
        .map(|it| Ailing { what: capitalized(&it.name.spoken()), ends: prognosis::runs_until(it) });
    let guess = if creature.sheet.known(Figure::Level).is_none() { ", if 1st level" } else { "" };
    let hp = Some(prognosis.missing_hp()).filter(|&it| it > 0).map(|missing| Ailing {
        what: format!("{missing} hp to regain{guess}"),
        ends: prognosis.hit_points(),
    });
    let abilities = status.ability_damage.iter().map(|(&ability, points)| Ailing {
        what: format!("{points} {ability:?} damage"),
        ends: prognosis.ability(ability),
    });
    let lines = wounds
        .chain(super::physician::ailing(status))
        .chain(afflictions)
        .chain(super::systems::ailing(prognosis))
        .chain(hp)
        .chain(abilities)
        .collect();
    let urgent =
        summary::ailments(encounter, &prognosis.figures).into_iter().filter(|it| it.urgent);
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

/// `Left leg broken, dressed`.
pub(super) fn wound(wound: &Wound) -> String {
    let care = [(wound.care.dressed, "dressed"), (wound.care.treated == Some(true), "treated")];
    let care = care.into_iter().filter_map(|(given, word)| given.then_some(word));
    let remarks = wound.detail.as_deref().into_iter().chain(care);
    remarks.fold(hurt(&wound.part, &wound.injury), |text, remark| text + ", " + remark)
}

fn hurt(part: &Slug, injury: &Injury) -> String {
    format!("{} {}", capitalized(&part.spoken()), summary::injury(injury).1)
}

/// Its wounds in the order in which it took them, and then what it has lost.
pub fn history(creature: &Creature) -> Vec<String> {
    let status = &creature.status;
    let past = status.history.iter().map(|old| {
        let scar = if old.scar > 0 { format!(", scarred (-{})", old.scar) } else { String::new() };
        (
            old.taken,
            format!("{}; closed on day {}{scar}", hurt(&old.part, &old.injury), old.closed.day()),
        )
    });
    let mut wounds: Vec<_> =
        past.chain(status.wounds.iter().map(|it| (it.taken, wound(it) + "; still open"))).collect();
    wounds.sort_by_key(|(taken, _)| *taken);
    let lost = status.lost.iter().map(|lost| {
        let fitted = lost.prosthetic.as_ref().map(|it| format!("; wears a {}", it.spoken()));
        format!("{} lost{}", capitalized(&lost.part.spoken()), fitted.unwrap_or_default())
    });
    wounds
        .into_iter()
        .map(|(taken, text)| format!("Day {}: {text}", taken.day()))
        .chain(lost)
        .collect()
}

/// `Amaranth x3`.
pub fn supplies(creature: &Creature) -> Vec<String> {
    let supplies = creature.status.supplies.iter();
    supplies.map(|(name, doses)| format!("{} x{doses}", capitalized(&name.spoken()))).collect()
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prospects {
    /// What changes the DC: `hit points lost +3, left leg +8`. Empty when nothing does.
    pub reasons: String,
    /// From level 0: the DC, and the chance in percent if the healer's bonus is known.
    pub levels: Vec<(i32, Option<u8>)>,
}

/// Specific treatment has one level, and is for `part`, or else the worst wound still to be tried.
pub fn prospects(
    encounter: &Encounter,
    care: Care,
    patient: CreatureId,
    healer: Option<CreatureId>,
    part: Option<&str>,
) -> Prospects {
    if !is_graded(&encounter.rules, care) {
        return Prospects { reasons: String::new(), levels: Vec::new() };
    }
    let figures = |id| Figures::of(&encounter[id], &encounter.rules);
    let (wound, healer) =
        (part.and_then(|it| encounter[patient].status.wound_on(it)), healer.map(figures));
    let difficulty = Difficulty::of(care, &figures(patient), healer.as_ref(), wound);
    let known = healer.filter(|it| it.creature.sheet.known(Figure::Skill(Skill::Heal)).is_some());
    let bonus = known.map(|it| it.skill(Skill::Heal).value());
    let levels =
        FactorLevel::ALL.into_iter().take(if care == Care::Specific { 1 } else { usize::MAX });
    let levels =
        levels.map(|level| (difficulty.dc(level), bonus.map(|it| difficulty.chance(level, it))));
    Prospects { reasons: difficulty.reasons(), levels: levels.collect() }
}
