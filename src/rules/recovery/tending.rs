//! Long-term care: a check each day of rest, and wounds that heal half as fast again.

use super::Stretch;
use super::heal_check::{HEAL, Treatment};
use crate::model::{
    Clock, CreatureId, Duration, Encounter, Fact, FactorLevel, Label, Medic, Nursing, Ruleset,
    Tending,
};
use crate::rules::combat::{checks, supplies};
use crate::rules::figures::Figures;
use crate::rules::{Ruling, Table};

/// A day's check, and what it earns.
pub struct Terms {
    pub dc: i32,
    /// On top of the healer's own.
    pub bonus: i32,
    pub gain: Gain,
}

pub enum Gain {
    /// Twice what the same rest gives untended.
    Double,
    /// So many nights' healing for a whole day.
    Nights(u64),
}

/// The level that care was declared at, under rules in which that means something.
pub fn declared(rules: &Ruleset, level: FactorLevel) -> Option<FactorLevel> {
    Some(level).filter(|_| rules.recovery().is_nightly() && rules.nursing(level).is_graded())
}

pub fn begin(table: &mut Table, treatment: Treatment) -> Ruling {
    let Treatment { patient, medic, level, .. } = treatment;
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
    let level = declared(&table.encounter.rules, tending.level);
    let fact = Fact::Nursed(level.map_or(Nursing::InCare, |it| Nursing::Tended(Some(it))));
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
        let tending = encounter[patient].status.tending?;
        let bonus = match tending.by {
            Medic::Other(bonus) => bonus.unwrap_or(0),
            Medic::Creature(id) => {
                let healer = Figures::of(encounter.creature(id)?, &encounter.rules);
                healer.is_conscious().then(|| healer.test(HEAL).value())?
            }
        };
        Some(Self { tending, bonus, encounter })
    }

    /// Whether the patient's healer is down, and may yet get up and begin.
    pub fn is_awaited(encounter: &Encounter, patient: CreatureId) -> bool {
        let healer = encounter[patient].status.tending.and_then(|it| it.by.creature());
        healer.and_then(|id| encounter.creature(id)).is_some_and(|it| !it.status.dead)
            && Nurse::of(encounter, patient).is_none()
    }

    /// Makes the check for a stretch that has a night in it, and returns its nights' healing.
    pub fn attend(&self, table: &mut Table, id: CreatureId, stretch: Stretch) -> Ruling<u64> {
        let (rules, Tending { by, level }) = (&self.encounter.rules, self.tending);
        let healer = by.creature().and_then(|id| self.encounter.creature(id));
        let healer = healer.map(|it| Figures::of(it, rules));
        let terms = rules.nursing(level).terms(&table.figures(id), healer.as_ref(), level);
        let usual = stretch.nights();
        let nursed = match terms.gain {
            Gain::Double => 2 * usual,
            Gain::Nights(nights) if stretch.days() > 0 => nights.max(usual),
            Gain::Nights(_) => return Ok(usual),
        };
        if let Some((healer, kit)) = by
            .creature()
            .filter(|&it| table.encounter.creature(it).is_some())
            .zip(rules.nursing(level).kit())
            && supplies::spend(table, healer, &kit).is_err()
        {
            return Ok(usual);
        }
        let bonus = self.bonus + terms.bonus;
        let passed = checks::check_with(table, id, Label::Check, HEAL, bonus, terms.dc)?.passed;
        Ok(if passed { nursed } else { usual })
    }
}

/// When a wound that would close at `heals` does so if it is tended from `now` on.
pub fn closing(now: Clock, heals: Clock) -> Clock {
    let left = Duration((heals - now).0.saturating_mul(2).div_ceil(3));
    now + Duration::ROUND.times(left.covering(Duration::ROUND))
}
