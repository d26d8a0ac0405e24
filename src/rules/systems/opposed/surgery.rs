//! Mending a disabled limb, and putting back a severed one before it turns black.

use super::{Opposed, log, parts};
use crate::model::{
    Ability, Clock, Creature, CreatureId, Duration, Figure, OpposedFact, Severed, Slug,
};
use crate::rules::combat::{health, supplies};
use crate::rules::recovery::Stretch;
use crate::rules::recovery::heal_check::Treatment;
use crate::rules::recovery::system::MendingRules;
use crate::rules::{Ruling, Table, refuse};

const SPLINT_DC: i32 = 20;
const REATTACH_DC: i32 = 22;
const ICE: Duration = Duration::HOUR.times(12);
const BETWEEN_TRIES: Duration = Duration::HOUR.times(6);

/// When a severed limb is of no more use: after its owner's Con in hours.
pub fn blackens(creature: &Creature, limb: Severed) -> Clock {
    let con = creature.sheet.figure(Figure::Score(Ability::Con));
    limb.at + Duration::HOUR.times(con.unsigned_abs().into()) + ICE.times(limb.iced.into())
}

pub fn disabled(creature: &Creature) -> impl Iterator<Item = &Slug> {
    parts::attached(creature).filter(|&it| parts::hp(creature, it) <= 0).map(|it| it.name)
}

/// Mends the named limb, or the first that is disabled, to 1 hit point.
pub fn splint(table: &mut Table, treatment: Treatment, named: Option<&Slug>) -> Ruling {
    let id = treatment.patient;
    let creature = &table[id];
    let limb = disabled(creature).find(|&it| named.is_none_or(|name| name == it));
    let Some(limb) = limb.cloned().filter(|_| !creature.status.dead) else {
        return refuse(format!("{} has no such disabled limb to mend", creature.name()));
    };
    if treatment.meets(table, 0, SPLINT_DC)? {
        parts::set_hp(table, id, &limb, 1);
        health::settle(table, id);
    }
    Ok(())
}

/// The named severed limb, or else the first, if it can still be saved.
fn living_limb(table: &Table, id: CreatureId, named: Option<&Slug>) -> Ruling<(Slug, Severed)> {
    let (creature, now) = (&table[id], table.encounter.clock);
    let limbs = creature.status.parts.iter().filter(|it| named.is_none_or(|name| name == it.0));
    let limbs = limbs.filter_map(|(name, harm)| Some((name.clone(), harm.severed?)));
    match limbs.min_by_key(|&(_, limb)| blackens(creature, limb) <= now) {
        _ if creature.status.dead => refuse(format!("{} is dead", creature.name())),
        None => refuse(format!("{} has no such severed limb", creature.name())),
        Some((name, limb)) if blackens(creature, limb) <= now => {
            refuse(format!("{}'s {} has turned black", creature.name(), name.spoken()))
        }
        Some(found) => Ok(found),
    }
}

fn record(table: &mut Table, id: CreatureId, part: &Slug, severed: Option<Severed>) {
    table.status(id).parts.entry(part.clone()).or_default().severed = severed;
}

pub fn ice(table: &mut Table, id: CreatureId, named: Option<&Slug>) -> Ruling {
    let warm = table[id].status.parts.iter().find(|it| it.1.severed.is_some_and(|it| !it.iced));
    let (part, limb) = living_limb(table, id, named.or(warm.map(|it| it.0)))?;
    if limb.iced {
        return refuse(format!("the {} is already on ice", part.spoken()));
    }
    record(table, id, &part, Some(Severed { iced: true, ..limb }));
    log(table, id, OpposedFact::Iced { part });
    Ok(())
}

pub fn reattach(table: &mut Table, treatment: Treatment, named: Option<&Slug>) -> Ruling {
    let id = treatment.patient;
    let ((part, limb), now) = (living_limb(table, id, named)?, table.encounter.clock);
    if let Some(next) = limb.tried.map(|at| at + BETWEEN_TRIES).filter(|&next| next > now) {
        return refuse(format!("a healer can try once in six hours: next on {next}"));
    }
    if let Some(healer) = treatment.medic.creature() {
        supplies::spend(table, healer, &Slug::new("healers-kit"))?;
    }
    if treatment.meets(table, 0, REATTACH_DC)? {
        table.status(id).prosthetics.remove(&part);
        record(table, id, &part, None);
        log(table, id, OpposedFact::Reattached { part: part.clone() });
        parts::set_hp(table, id, &part, 1);
        health::settle(table, id);
    } else {
        record(table, id, &part, Some(Severed { tried: Some(now), ..limb }));
    }
    Ok(())
}

/// Each severed limb, with the time at which it turns black.
pub fn severed(creature: &Creature) -> impl Iterator<Item = (&Slug, Clock)> {
    let parts = creature.status.parts.iter();
    parts.filter_map(|(name, harm)| Some((name, blackens(creature, harm.severed?))))
}

impl MendingRules for Opposed {
    fn passed(&self, table: &mut Table, id: CreatureId, stretch: Stretch) -> Ruling {
        let turned =
            severed(&table[id]).filter(|&(_, at)| stretch.from.now < at && at <= stretch.to.now);
        let turned: Vec<_> =
            turned.map(|(part, at)| OpposedFact::Blackened { part: part.clone(), at }).collect();
        turned.into_iter().for_each(|fact| log(table, id, fact));
        Ok(())
    }

    fn deadline<'a>(&self, creature: &'a Creature, now: Clock) -> Option<(&'a Slug, Clock)> {
        let wanted = |part: &Slug| !creature.status.prosthetics.contains_key(part);
        severed(creature).filter(|&(part, at)| now < at && wanted(part)).min_by_key(|it| it.1)
    }

    fn treat(&self, table: &mut Table, treatment: Treatment, part: &Slug) -> Ruling<bool> {
        match table[treatment.patient].status.parts.get(part) {
            None => return Ok(false),
            Some(harm) if harm.severed.is_some() => reattach(table, treatment, Some(part))?,
            Some(_) => splint(table, treatment, Some(part))?,
        }
        Ok(true)
    }
}
