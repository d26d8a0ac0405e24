//! The Heal skill: daily treatment, and resuscitation.

use super::recovery::with_con;
use super::wound_points::{FRESH, change, limit};
use crate::dice::{Dice, LARGEST_FIGURE};
use crate::model::{CreatureId, Duration, Healer, Label, Spent, Tending};
use crate::rules::combat::health;
use crate::rules::recovery::heal_check::Treatment;
use crate::rules::{Hint, Ruling, Table, refuse};

const TREATMENT_DC: i32 = 20;
const RESUSCITATION_DC: i32 = 25;
/// For a sheet that does not give its Hit Dice.
const USUAL_HIT_DIE: u16 = 8;

/// The most Vitality and Wound Points that treatment could heal now, or why it cannot be tried.
fn scope(table: &Table, patient: CreatureId) -> Ruling<(i32, i32)> {
    let said = |why| format!("{} {why}", table[patient].name());
    let (now, status) = (table.encounter.clock, &table[patient].status);
    let (toll, today) = (status.vitality, |at| now - at < Duration::DAY);
    match toll.recent.filter(|it| now - it.last <= FRESH) {
        _ if status.dead => Hint::Run("resuscitate", "may bring it back").refuse(said("is dead")),
        _ if toll.wound_points == 0 && status.hp >= table.figures(patient).whole_hp() => {
            refuse(said("is not hurt"))
        }
        _ if toll.treated.is_some_and(today) => {
            refuse(said("has been treated within the last day"))
        }
        _ if toll.rested.is_some_and(today) => Ok((i32::MAX, i32::MAX)),
        Some(recent) => Ok((recent.vitality, recent.wound_points)),
        None => Hint::Run("rest 6h", "comes first").refuse(said("was hurt over five minutes ago")),
    }
}

/// The day's treatment by whoever is tending the patient, if they and it are fit for it.
pub fn attend(table: &mut Table, patient: CreatureId) -> Ruling {
    let is_up = |id| table.encounter.creature(id).is_some() && table.figures(id).is_conscious();
    match table[patient].status.tending {
        Some(Tending { by, level })
            if by.creature().is_none_or(is_up) && scope(table, patient).is_ok() =>
        {
            treat(table, Treatment { patient, medic: by, level, aid: 0 })
        }
        _ => Ok(()),
    }
}

pub fn treat(table: &mut Table, treatment: Treatment) -> Ruling {
    let patient = treatment.patient;
    let (most_vitality, most_points) = scope(table, patient)?;
    table.status(patient).vitality.treated = Some(table.encounter.clock);
    let hindrance = super::hindrance(table, patient, false);
    if !treatment.meets(table, hindrance, TREATMENT_DC)? {
        return Ok(());
    }
    let sides = table[patient].sheet.hit_dice.as_ref().and_then(Dice::sides);
    let die = Dice::d(sides.and_then(|it| it.try_into().ok()).unwrap_or(USUAL_HIT_DIE));
    let rolled = table.roll(Some(patient), Label::Healing, &die)?;
    let (vitality, points) = (with_con(table, patient, rolled)?, with_con(table, patient, 1)?);
    change(table, patient, -points.min(most_points));
    health::heal(table, patient, vitality.min(most_vitality), Healer::Care);
    Ok(())
}

pub fn resuscitate(table: &mut Table, treatment: Treatment) -> Ruling {
    let patient = treatment.patient;
    let (figures, status) = (table.figures(patient), &table[patient].status);
    let Some(died) = status.vitality.died.filter(|_| status.dead && figures.has_con()) else {
        let why = if status.dead { "is past resuscitation" } else { "is alive" };
        return refuse(format!("{} {why}", table[patient].name()));
    };
    let rounds = (table.encounter.clock - died).whole(figures.rules.round());
    let late = rounds.min(LARGEST_FIGURE as u64) as i32;
    let modifier = limit(&figures) - status.vitality.wound_points - late;
    if treatment.meets(table, modifier, RESUSCITATION_DC)? {
        let status = table.status(patient);
        (status.dead, status.hp, status.vitality.spent) = (false, 0, Some(Spent::Fallen));
        health::staunch(table, patient);
    }
    Ok(())
}
