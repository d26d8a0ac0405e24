//! A healer's Heal check on a patient.

use crate::model::{
    CreatureId, Fact, FactorLevel, Figure, Label, Medic, Nursing, Ruleset, Skill, Test, Who,
};
use crate::rules::combat::checks::{self, Check};
use crate::rules::engine::{Hint, Ruling, Table, refuse};
use crate::rules::figures::Figures;

pub const HEAL: Test = Test::Skill(Skill::Heal);
pub const BY_ANOTHER: Hint = Hint::Add("by=", "names another healer");

/// One healer at work on one patient.
#[derive(Clone, Copy)]
pub struct Treatment {
    pub patient: CreatureId,
    pub medic: Medic,
    pub level: FactorLevel,
}

impl Treatment {
    /// Whose dice they are. A stranger's are rolled as the patient's.
    pub fn roller(self) -> CreatureId {
        self.medic.creature().unwrap_or(self.patient)
    }

    /// The healer's Heal bonus, which may take a question.
    pub fn bonus(self, table: &mut Table) -> Ruling<i32> {
        if table[self.patient].status.dead {
            return refuse(format!("{} is dead", table[self.patient].name()));
        }
        self.skill(table)
    }

    fn skill(self, table: &mut Table) -> Ruling<i32> {
        skill(table, self.patient, self.medic)
    }

    /// A plain Heal check, whatever state the patient is in.
    pub fn meets(self, table: &mut Table, modifier: i32, dc: i32) -> Ruling<bool> {
        let bonus = self.skill(table)? + modifier;
        Ok(self.roll(table, bonus, dc)?.passed)
    }

    pub fn roll(self, table: &mut Table, bonus: i32, dc: i32) -> Ruling<Check> {
        let checked = checks::check_with(table, self.roller(), Label::Check, HEAL, bonus, dc)?;
        let patient = self.medic.creature().map(|_| Who::from(&table[self.patient]));
        if let Some(check) =
            table.events.last_mut().filter(|it| matches!(it.what, Fact::Checked { .. }))
        {
            check.whom = patient;
        }
        Ok(checked)
    }
}

/// The Heal bonus of a healer who is fit to use it, which may take a question.
pub fn skill(table: &mut Table, patient: CreatureId, medic: Medic) -> Ruling<i32> {
    ensure_able(table, medic)?;
    match medic {
        Medic::Other(Some(bonus)) => Ok(bonus),
        Medic::Other(None) => table.ask_once(patient, "The healer", Figure::Skill(Skill::Heal)),
        Medic::Creature(id) => checks::bonus(table, id, HEAL),
    }
}

pub fn ensure_able(table: &Table, medic: Medic) -> Ruling {
    match medic.creature().map(|id| table.figures(id)).filter(|it| !it.is_conscious()) {
        Some(it) => BY_ANOTHER.refuse(format!("{} is {}", it.creature.name(), it.state())),
        None => Ok(()),
    }
}

/// Refuses first aid where there is nothing for it to stop.
pub fn ensure_urgent(patient: &Figures) -> Ruling {
    let in_need = patient.is_sinking()
        || patient.is("shock")
        || patient.is_bleeding()
        || Ruleset::HARMS.iter().any(|it| it.needs_first_aid(patient.creature));
    match patient.creature.name() {
        name if patient.creature.status.dead => refuse(format!("{name} is dead")),
        name if !in_need => refuse(format!("{name} is not dying, bleeding or in shock")),
        _ => Ok(()),
    }
}

/// A check against the affliction's own DC, which helps with the next save.
pub fn treat_affliction(table: &mut Table, treatment: Treatment, index: usize) -> Ruling {
    let (patient, bonus) = (treatment.patient, treatment.bonus(table)?);
    let affliction = &table[patient].status.afflictions[index];
    let (name, dc) = (affliction.name.clone(), affliction.course.dc);
    if checks::check_with(table, treatment.roller(), Label::Check, HEAL, bonus, dc)?.passed {
        table.status(patient).afflictions[index].treated = true;
        table.log(patient, Fact::Nursed(Nursing::Treated { name }));
    }
    Ok(())
}

/// In percent. A skill check has no automatic success or failure.
pub fn chance(bonus: i32, dc: i32) -> u8 {
    5 * (21 + bonus).saturating_sub(dc).clamp(0, 20) as u8
}
