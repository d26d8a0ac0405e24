//! Long-term care: a check each day of rest, and wounds that heal half as fast again.

use super::heal_check::{self, HEAL, Treatment};
use crate::model::{Clock, CreatureId, Duration, Encounter, Fact, Label, Medic, Nursing, Tending};
use crate::rules::combat::checks;
use crate::rules::figures::Figures;
use crate::rules::{Ruling, Table};

pub fn begin(table: &mut Table, treatment: Treatment) -> Ruling {
    let Treatment { patient, medic, level } = treatment;
    if medic == Medic::Creature(patient) {
        return super::heal_check::BY_ANOTHER.refuse("nobody can give themselves long-term care");
    }
    let bonus = treatment.bonus(table)?;
    let by = medic.creature().map_or(Medic::Other(Some(bonus)), Medic::Creature);
    arrange(table, patient, Tending { by, level });
    Ok(())
}

pub fn arrange(table: &mut Table, patient: CreatureId, tending: Tending) {
    table.status(patient).tending = Some(tending);
    let fact = Fact::Nursed(Nursing::Tended(Some(tending.level)));
    table.log_between(tending.by.creature(), patient, fact);
}

pub fn end(table: &mut Table, patient: CreatureId) {
    table.status(patient).tending = None;
    table.log(patient, Fact::Nursed(Nursing::Tended(None)));
}

/// Long-term care that is arranged, by a healer who is there to give it.
#[derive(Clone, Copy)]
pub struct Nurse<'a> {
    tending: Tending,
    bonus: i32,
    /// As it stood when the rest began, for a healer who is in it.
    encounter: &'a Encounter,
}

impl<'a> Nurse<'a> {
    pub fn of(encounter: &'a Encounter, patient: CreatureId) -> Option<Self> {
        let tending = encounter[patient]
            .status
            .tending
            .filter(|_| encounter.rules.recovery().is_nightly())?;
        let bonus = match tending.by {
            Medic::Other(bonus) => bonus.unwrap_or(0),
            Medic::Creature(id) => {
                let healer = Figures::of(encounter.creature(id)?, &encounter.rules);
                healer.is_conscious().then(|| healer.test(HEAL).value())?
            }
        };
        Some(Self { tending, bonus, encounter })
    }

    fn dc(&self, patient: &Figures) -> i32 {
        let healer = self.tending.by.creature().and_then(|id| self.encounter.creature(id));
        let healer = healer.map(|it| Figures::of(it, &self.encounter.rules));
        patient.rules.recovery().tending_dc(patient, healer.as_ref(), self.tending.level)
    }

    /// The nights' healing that a day is worth when the check succeeds.
    pub fn nights(&self) -> u64 {
        u64::from(self.tending.level.get()) + 1
    }

    /// That the day's check succeeds, in percent.
    pub fn chance(&self, patient: &Figures) -> u8 {
        heal_check::chance(self.bonus, self.dc(patient))
    }

    /// Makes the day's check, and returns the nights' healing that it earns.
    pub fn attend(&self, table: &mut Table, id: CreatureId) -> Ruling<u64> {
        let dc = self.dc(&table.figures(id));
        let passed = checks::check_with(table, id, Label::Check, HEAL, self.bonus, dc)?.passed;
        Ok(if passed { self.nights() } else { 1 })
    }
}

/// When a wound that would close at `heals` does so if it is tended from `now` on.
pub fn closing(now: Clock, heals: Clock) -> Clock {
    let left = Duration((heals - now).0.saturating_mul(2).div_ceil(3));
    now + Duration::ROUND.times(left.covering(Duration::ROUND))
}
