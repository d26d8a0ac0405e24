//! Exposure, infection, and the saves by which a disease runs its course.

use itertools::Itertools;

use super::medic::{self, Stock, Surgeon};
use super::tables::{MEDICINE, STAND_INS, StandInDisease};
use super::{course, note, validate};
use crate::dice::Dice;
use crate::model::{
    Ability, CreatureId, D20, Disease, Duration, Fact, Figure, Finding, Label, Moment, Pathogen,
    RecurringLoss, Save, Slug, Stake, Test, Trial,
};
use crate::rules::combat::damage::{self, Blow};
use crate::rules::combat::{checks, health, timers};
use crate::rules::{Ruling, Table, refuse};

/// The chance in a hundred of meeting a disease, and the same where other species can pass one on.
const CONTACT: (u8, u8) = (5, 10);
const CROSS_SPECIES: i32 = 4;
/// A d100 of at most this plus the Con modifier makes a disease a minor one.
const MINOR: i32 = 70;
/// By how much the day's first save must beat the DC.
const RALLY: i32 = 5;
const DOSED: i32 = 4;

#[derive(Clone, Default)]
pub struct Exposure {
    /// The disease has got in, and only the save is left.
    pub infected: bool,
    pub cross_species: bool,
    /// The GM's own disease. What they leave out comes from the stand-ins.
    pub name: Option<Slug>,
    pub cause: Option<Pathogen>,
    pub dc: Option<i32>,
    pub damage: Option<Dice>,
    pub every: Option<Duration>,
}

pub fn expose(table: &mut Table, id: CreatureId, exposure: &Exposure) -> Ruling {
    let damage = exposure.damage.clone().unwrap_or(Dice::flat(1));
    validate::toll_flaw(&damage, exposure.every.unwrap_or(Duration::DAY), Duration::HOUR)
        .map_or(Ok(()), refuse)?;
    let listed = exposure.name.as_ref().and_then(|name| STAND_INS.diseases.get_key_value(name));
    let cause = exposure.cause.or(listed.map(|(_, it)| it.cause));
    let stock = Stock::of(&table[id].sheet);
    let is_plant = stock == Stock::Plant;
    let figures = table.figures(id);
    if figures.is_immune("disease")
        || !figures.has_con()
        || stock == Stock::Android
        || cause.is_some_and(|it| it.is_of_plants() != is_plant)
    {
        let to = exposure.name.clone().unwrap_or_else(|| Slug::new("disease"));
        table.log(id, Fact::Immune { to });
        return Ok(());
    }
    if !exposure.infected {
        let chance = if exposure.cross_species { CONTACT.1 } else { CONTACT.0 };
        let roll = table.face(id, Label::Chance, 100)? as u8;
        note(table, id, Finding::Exposure { roll, chance });
        if roll > chance {
            return Ok(());
        }
    }
    let (usual_name, usual) = match listed {
        Some(listed) => listed,
        None => stand_in(table, id, cause, is_plant)?,
    };
    let (dc, every) = (exposure.dc.unwrap_or(usual.dc), exposure.every.unwrap_or(usual.every));
    let unknown = exposure.infected && exposure.dc.is_none() && exposure.name.is_none();
    let (against, ours) =
        if unknown { (MEDICINE.infection_dc, false) } else { (dc, exposure.dc.is_none()) };
    let more = if exposure.cross_species { CROSS_SPECIES } else { 0 };
    let name = exposure.name.as_ref().unwrap_or(usual_name).clone();
    if medic::save(table, id, Trial::Infection, more, against, ours)? {
        return Ok(());
    }
    let dice = exposure.damage.as_ref().unwrap_or(&usual.damage).clone();
    let caught = Disease {
        name,
        cause: cause.unwrap_or(usual.cause),
        dc,
        toll: RecurringLoss { dice, every, next: timers::after(&table.encounter, every) },
        rally: timers::after(&table.encounter, Duration::DAY),
        crisis: false,
        dosed: false,
        sprays: Vec::new(),
        nurse: None,
        stand_in: exposure.dc.is_none() || exposure.damage.is_none(),
    };
    // Catching again what it already has changes nothing.
    if table[id].status.chart.diseases.iter().all(|it| it.name != caught.name) {
        note(table, id, Finding::Contracted(Box::new(caught.clone())));
        table.status(id).chart.diseases.push(caught);
    }
    Ok(())
}

/// The handbook's lists of diseases are lost, so one of ours answers for each kind.
fn stand_in(
    table: &mut Table,
    id: CreatureId,
    cause: Option<Pathogen>,
    is_plant: bool,
) -> Ruling<(&'static Slug, &'static StandInDisease)> {
    let mut cause = cause;
    if cause.is_none() && !is_plant {
        table.need(id, Figure::Score(Ability::Con))?;
        let minor = MINOR + table.figures(id).modifier(Ability::Con);
        let roll = table.face(id, Label::Chance, 100)? as i32;
        cause = Some(if roll <= minor { Pathogen::Minor } else { Pathogen::Major });
    }
    let fits =
        |it: &StandInDisease| cause.map_or(it.cause.is_of_plants(), |cause| it.cause == cause);
    let all = STAND_INS.diseases.iter().filter(|(_, it)| fits(it)).collect_vec();
    match all[..] {
        [] => refuse("the stand-ins have no disease of that kind"),
        [only] => Ok(only),
        _ => Ok(all[table.face(id, Label::Chance, all.len())? - 1]),
    }
}

/// What remedies add to the saves against it.
pub(super) fn ease(caught: &Disease) -> i32 {
    let sprays = caught.sprays.len().min(MEDICINE.plant_remedies.len());
    i32::from(caught.dosed) * DOSED + sprays as i32
}

/// The patient's Fortitude save, or the nurse's Medical check if that is better.
fn resist(
    table: &mut Table,
    id: CreatureId,
    caught: &Disease,
    stake: Stake,
    dc: i32,
) -> Ruling<D20> {
    let tags = [Slug::new("disease")];
    let bonus = checks::bonus_against(table, id, Test::Save(Save::Fort), None, &tags)?;
    let mut roll = |label, bonus: i32| {
        let roll = table.d20(id, label, bonus + ease(caught), dc)?;
        let (name, nursed, at) =
            (caught.name.clone(), label == Label::Check, table.encounter.clock);
        note(table, id, Finding::Fought { name, stake, roll, dc, nursed, at });
        Ruling::Ok(roll)
    };
    let own = roll(Label::Save, bonus)?;
    let Some(nurse) = caught.nurse else { return Ok(own) };
    let worth = |roll: &D20| (roll.beats(dc), roll.face != 1, roll.total());
    Ok(std::cmp::max_by_key(roll(Label::Check, nurse)?, own, worth))
}

/// Takes each disease's toll and then its daily save, as far as they are due.
pub(super) fn run(table: &mut Table, id: CreatureId, due: impl Fn(Moment) -> bool) -> Ruling {
    let now = table.encounter.clock;
    for mut caught in table[id].status.chart.diseases.clone() {
        if due(caught.toll.next) && !table[id].status.dead {
            course::advance(&mut caught.toll, now);
            take_toll(table, id, &caught)?;
        }
        if due(caught.rally) && !table[id].status.dead {
            caught.rally.clock = now + Duration::DAY;
            caught.crisis = rally(table, id, &caught)?;
        }
        if let Some(kept) = find(table, id, &caught.name) {
            *kept = caught;
        }
    }
    Ok(())
}

pub(super) fn find<'t>(
    table: &'t mut Table,
    id: CreatureId,
    name: &Slug,
) -> Option<&'t mut Disease> {
    table.status(id).chart.diseases.iter_mut().find(|it| it.name == *name)
}

fn take_toll(table: &mut Table, id: CreatureId, caught: &Disease) -> Ruling {
    let dice = &caught.toll.dice;
    let amount = if caught.crisis {
        dice.max().saturating_mul(2)
    } else {
        let roll = resist(table, id, caught, Stake::Damage, caught.dc)?;
        if roll.beats(caught.dc) {
            return Ok(());
        }
        table.roll(Some(id), Label::Damage, dice)?.saturating_mul(if roll.face == 1 {
            2
        } else {
            1
        })
    };
    let notes = course::notes(&caught.name, None, caught.stand_in);
    damage::deal(table, id, Blow { amount, notes, ..Blow::default() }).map(drop)
}

/// The daily save. It says whether the day ahead is a crisis.
fn rally(table: &mut Table, id: CreatureId, caught: &Disease) -> Ruling<bool> {
    let dc = caught.dc;
    let roll = resist(table, id, caught, Stake::Cure, dc + RALLY)?;
    if roll.beats(dc + RALLY) && resist(table, id, caught, Stake::Cure, dc)?.beats(dc) {
        cure(table, id, &caught.name);
    }
    if roll.face != 1 {
        return Ok(false);
    }
    note(table, id, Finding::Crisis(caught.name.clone()));
    if caught.cause == Pathogen::Major
        && !resist(table, id, caught, Stake::Life, dc)?.beats(dc)
        && !resist(table, id, caught, Stake::Life, dc)?.beats(dc)
    {
        note(table, id, Finding::Succumbed(caught.name.clone()));
        health::kill(table, id);
    }
    Ok(true)
}

/// Ends the disease of this name, and says whether the creature had it.
pub fn cure(table: &mut Table, id: CreatureId, name: &str) -> bool {
    let had = table[id].status.chart.diseases.iter().any(|it| it.name == *name);
    if had {
        table.status(id).chart.diseases.retain(|it| it.name != *name);
        note(table, id, Finding::Cured { name: Slug::new(name), at: table.encounter.clock });
    }
    had
}

/// Puts the patient's diseases in a medic's care, or with `None` takes them out of it.
pub fn nurse(table: &mut Table, patient: CreatureId, medic: Option<Surgeon>) -> Ruling {
    if table[patient].status.chart.diseases.is_empty() {
        return refuse(format!("{} has no disease", table[patient].name()));
    }
    medic.map_or(Ok(()), |medic| medic.ensure_feat(table, "treat-disease"))?;
    let bonus =
        medic.map(|it| Ruling::Ok(it.skill(table, patient)? + it.kit_bonus(table))).transpose()?;
    table.status(patient).chart.diseases.iter_mut().for_each(|it| it.nurse = bonus);
    note(table, patient, Finding::Nursed(bonus));
    Ok(())
}
