//! A healer's Heal check on a patient.

use itertools::Itertools;

use super::downtime;
use crate::model::{
    Creature, CreatureId, Fact, FactorLevel, Figure, Label, Medic, Nursing, Ruleset, Skill, Slug,
    Stat, Test, Who,
};
use crate::rules::combat::checks::{self, Check};
use crate::rules::combat::effects::{self, Cause};
use crate::rules::engine::catalog::{Category, Entry};
use crate::rules::engine::{Hint, Ruling, Table, refuse};
use crate::rules::figures::Figures;

pub const HEAL: Test = Test::Skill(Skill::Heal);
/// Pathfinder's aid another: the helper's DC, and what it adds.
const AID_DC: i32 = 10;
const AID: i32 = 2;
/// The tag of a condition that first aid treats, and that time may not pass over by accident.
pub const URGENT: &str = "urgent";
pub const BY_ANOTHER: Hint = Hint::Add("by=", "names another healer");

/// One healer at work on one patient.
#[derive(Clone, Copy)]
pub struct Treatment {
    pub patient: CreatureId,
    pub medic: Medic,
    pub level: FactorLevel,
    /// What helpers add to the check.
    pub aid: i32,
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
        Ok(skill(table, self.patient, self.medic)? + self.aid)
    }

    /// Has each of the helpers try to aid the healer.
    pub fn aided(mut self, table: &mut Table, helpers: &[CreatureId]) -> Ruling<Self> {
        for &id in helpers {
            let helper = Self { medic: Medic::Creature(id), aid: 0, ..self };
            if helper.medic != self.medic && helper.meets(table, 0, AID_DC)? {
                self.aid += AID;
            }
        }
        Ok(self)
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

/// Care on the spot: by the rules of the injury that it is for, or else by those in force.
pub fn care(table: &mut Table, treatment: Treatment, wound: Option<&Slug>, anyway: bool) -> Ruling {
    for harm in Ruleset::HARMS {
        if harm.care_for(table, treatment, wound, anyway)? {
            return Ok(());
        }
    }
    table.encounter.rules.recovery().care(table, treatment, wound, anyway)
}

/// The treatment that the injury to this place calls for, or the affliction of this name.
pub fn treat(table: &mut Table, treatment: Treatment, place: &Slug) -> Ruling {
    for harm in Ruleset::HARMS {
        if harm.treat(table, treatment, place)? {
            return Ok(());
        }
    }
    let patient = &table[treatment.patient];
    if patient.status.afflictions.iter().any(|it| it.name == *place) {
        let nursing = table.encounter.rules.nursing(FactorLevel::default());
        return nursing.treat_affliction(table, treatment, place);
    }
    let injured = patient.injuries().any(|it| it.0 == place);
    let state = if injured { "has nothing that a healer can treat" } else { "is not wounded" };
    refuse(format!("{}'s {} {state}", patient.name(), place.spoken()))
}

/// The conditions on it that a healer can do something about.
pub fn treatable(patient: &Creature) -> impl Iterator<Item = Entry> {
    let entries = patient.status.ongoing.iter().filter_map(|it| Category::Aftermath.get(&it.name));
    entries.filter(|it| !it.1.treated.is_empty()).unique_by(|it| it.0)
}

/// Draws out a barb, closes a lung, or does whatever else the condition's entry says.
pub fn treat_condition(
    table: &mut Table,
    treatment: Treatment,
    (name, entry): Entry,
    anyway: bool,
) -> Ruling {
    let (id, other, stranger) =
        (treatment.patient, treatment.medic.creature(), Some(treatment.bonus(table)?));
    downtime::work(table, entry.takes, anyway)?;
    let Some(ongoing) = table[id].status.ongoing.iter().rfind(|it| it.name == *name) else {
        return Ok(());
    };
    let cause =
        Cause { other, stranger, until: None, ..Cause::default().under(&table.encounter, ongoing) };
    effects::happen(table, id, &entry.treated, &cause).map(drop)
}

/// First aid by the rules in force, and then the treatment of each condition that is `urgent`.
pub fn first_aid(table: &mut Table, treatment: Treatment) -> Ruling {
    let urgent = treatable(&table[treatment.patient])
        .filter(|it| it.1.tags.iter().any(|it| it == URGENT))
        .collect_vec();
    if urgent.is_empty() || ensure_urgent(&table.figures(treatment.patient)).is_ok() {
        table.encounter.rules.first_aid().first_aid(table, treatment)?;
    }
    urgent.into_iter().try_for_each(|it| treat_condition(table, treatment, it, false))
}

/// A check, with `more` added, against the affliction's own DC. It helps with the next save.
pub fn treat_affliction(table: &mut Table, treatment: Treatment, name: &Slug, more: i32) -> Ruling {
    let (patient, bonus) = (treatment.patient, treatment.bonus(table)? + more);
    let all = &table[patient].status.afflictions;
    let Some(index) = all.iter().position(|it| it.name == *name) else {
        return refuse(format!("a Heal check does nothing for {} here", name.spoken()));
    };
    let (dc, tags) = (all[index].course.dc, [Slug::new(all[index].course.kind.into())]);
    let bonus = bonus
        + Figures::against(&table[patient], &table.encounter.rules, None, &tags)
            .bonus_to(Stat::Treatment)
            .value();
    if checks::check_with(table, treatment.roller(), Label::Check, HEAL, bonus, dc)?.passed {
        table.status(patient).afflictions[index].treated = true;
        table.log(patient, Fact::Nursed(Nursing::Treated { name: name.clone() }));
    }
    Ok(())
}

/// In percent. A skill check has no automatic success or failure.
pub fn chance(bonus: i32, dc: i32) -> u8 {
    5 * (21 + bonus).saturating_sub(dc).clamp(0, 20) as u8
}
