//! What the healing and herbalism proficiencies do against infection, disease and poison.

use super::recovery::{PROFICIENCY, healing_check, proficient};
use super::{OldSchool, ability_check, herbs, log, roll_under, score};
use crate::dice::Dice;
use crate::model::{
    Ability, Affliction, AfflictionKind, Clock, CreatureId, Duration, Fact, Harm, Instant, Label,
    Nursing, OldSchoolFact, Slug,
};
use crate::rules::combat::{afflictions, conditions, timers};
use crate::rules::recovery::heal_check::{self, Treatment};
use crate::rules::recovery::system::{MendingRules, NursingRules};
use crate::rules::{Ruling, Table, refuse};

/// The disease that a strike brings.
pub(super) const FESTERING: &str = "festering";
/// A healer can help against a poison for so many rounds.
const PROMPTLY: u64 = 5;

/// First aid gives a wound that has just begun to fester a second Con check.
pub(super) fn clean(table: &mut Table, id: CreatureId) -> Ruling {
    if std::mem::take(&mut table.status(id).sickbed.dirty)
        && ability_check(table, id, Ability::Con)?
    {
        conditions::lift(table, id, FESTERING);
    }
    Ok(())
}

/// It has an onset, and has yet to strike.
fn is_latent(poison: &Affliction, now: Clock) -> bool {
    let longest = poison.course.onset.as_ref().map(|(dice, unit)| unit.several(dice.max()));
    now < poison.next.clock && longest.is_some_and(|it| poison.next.clock <= poison.began + it)
}

/// An herbalist's dose gives a second save against a poison that has been swallowed.
fn purge(
    table: &mut Table,
    patient: CreatureId,
    herbalist: CreatureId,
    poison: &Affliction,
) -> Ruling {
    let skill = score(table, herbalist, Ability::Int)?.unwrap_or(0) + PROFICIENCY;
    if roll_under(table, herbalist, Label::Check, Some(Ability::Int), skill)?
        && afflictions::saves(table, patient, &poison.name, &poison.course, 0)?
    {
        afflictions::end(table, patient, &poison.name);
    }
    Ok(())
}

/// The disease does its least from now on, and ends at its first save. A wound's ends in a day.
fn ease(table: &mut Table, id: CreatureId, name: &Slug) {
    let tomorrow = timers::after(&table.encounter, Duration::DAY);
    let status = table.status(id);
    for wound in status.ongoing.iter_mut().filter(|it| it.name == *name) {
        wound.until.get_or_insert(tomorrow);
    }
    for course in
        status.afflictions.iter_mut().filter(|it| it.name == *name).map(|it| &mut it.course)
    {
        course.cure = course.cure.map(|_| 1);
        for effect in &mut course.effects {
            if let Instant::Weaken(_, amount) | Instant::Damage(Harm { amount, .. }) = effect
                && let Some(least) = amount.fixed().map(Dice::min)
            {
                *amount = least.into();
            }
        }
    }
    log(table, id, OldSchoolFact::Eased(name.clone()));
}

impl NursingRules for OldSchool {
    fn treat_affliction(&self, table: &mut Table, treatment: Treatment, name: &Slug) -> Ruling {
        let (Treatment { patient, medic, .. }, now) = (treatment, table.encounter.clock);
        heal_check::ensure_able(table, medic)?;
        let found = table[patient].status.afflictions.iter().find(|it| it.name == *name);
        let poison = found.filter(|it| it.course.kind == AfflictionKind::Poison).cloned();
        if let Some((poison, herbalist)) = poison.as_ref().zip(medic.creature())
            && is_latent(poison, now)
            && herbs::spend(table, herbalist, 1) > 0
        {
            return purge(table, patient, herbalist, poison);
        }
        let Some(roller) = proficient(table, patient, medic) else {
            return refuse(
                "that takes the healing proficiency: put `healing` in the healer's features",
            );
        };
        if poison
            .as_ref()
            .is_some_and(|it| now - it.began > table.encounter.rules.round().times(PROMPTLY))
        {
            return refuse("a healer can help against a poison only within five rounds");
        }
        match healing_check(table, roller, medic)? {
            false => {}
            true if poison.is_none() => ease(table, patient, name),
            true => {
                let all = table.status(patient).afflictions.iter_mut();
                all.filter(|it| it.name == *name).for_each(|it| it.treated = true);
                table.log(patient, Fact::Nursed(Nursing::Treated { name: name.clone() }));
            }
        }
        Ok(())
    }
}

impl MendingRules for OldSchool {
    fn treat(&self, table: &mut Table, treatment: Treatment, name: &Slug) -> Ruling<bool> {
        let is_ours = name == FESTERING && table.figures(treatment.patient).is(FESTERING);
        if is_ours {
            self.treat_affliction(table, treatment, name)?;
        }
        Ok(is_ours)
    }
}
