//! How healing reaches wounds, under each school of magic and each kind of recovery.

use super::difficulty::{self, rank};
use super::{care, scars, wounds};
use crate::model::{
    Amount, CreatureId, Duration, Fact, Label, Magic, Medic, Mending, Nursing, Recovery, Ruleset,
    Severity, Slug, Wound, WoundCare,
};
use crate::rules::combat::effects::{self, Cause};
use crate::rules::recovery::heal_check::Treatment;
use crate::rules::recovery::system::MendingRules;
use crate::rules::{Ruling, Table};

/// The wound that the cause names if it `suits`, or else the worst that does, a mortal one first.
fn chosen(
    table: &Table,
    id: CreatureId,
    cause: &Cause,
    suits: impl Fn(&Wound) -> bool,
) -> Ruling<Option<Wound>> {
    if let Some(part) = &cause.part {
        let part = care::injured(table, id, part)?;
        return Ok(table[id].status.wound(&part).filter(|it| suits(it)).cloned());
    }
    let suited = table[id].status.wounds.iter().filter(|it| suits(it));
    Ok(suited.max_by_key(|it| (it.kills.is_some(), rank(it), it.bleeds)).cloned())
}

/// Says whether it had a wound that this spell can close.
pub fn cure(
    table: &mut Table,
    id: CreatureId,
    usual: &Amount,
    closing: &[Amount],
    cause: &Cause,
) -> Ruling<bool> {
    let rules = &table.encounter.rules;
    // Under simple recovery the hit points themselves close all but the serious wounds.
    let least = if rules.recovery == Recovery::Simple { Severity::Serious as usize } else { 0 };
    let Some(wound) = chosen(table, id, cause, |it| (least..closing.len()).contains(&rank(it)))?
    else {
        return Ok(false);
    };
    if rules.magic == Magic::WoundsFirst {
        let close = |table: &mut Table| wounds::close(table, id, &wound.part);
        effects::cure_hit_points(table, id, usual, &closing[rank(&wound)], cause, close)?;
    } else if let surplus @ 1.. =
        effects::cure_hit_points(table, id, usual, usual, cause, |_| Ok(()))?
    {
        knit(table, id, &wound.part, surplus)?;
    }
    Ok(true)
}

/// Says whether there was anything for it to help.
pub fn mend(table: &mut Table, id: CreatureId, mending: &Mending, cause: &Cause) -> Ruling<bool> {
    let roll = |table: &mut Table, amount| effects::roll(table, id, amount, Label::Healing, cause);
    if let (Mending::Care, Some(healer)) = (mending, cause.other) {
        let (medic, level) = (Medic::Creature(healer), cause.origin.level.try_into()?);
        return care::conclude(
            table,
            Treatment { patient: id, medic, level, aid: 0 },
            cause.part.clone(),
        )
        .map(|()| true);
    }
    if *mending == Mending::Regrow {
        let is_ruined =
            |it: &&Wound| difficulty::is_fracture(it) || it.heals.is_none() || it.on.is_some();
        let ruined = table[id]
            .status
            .wounds
            .iter()
            .filter(is_ruined)
            .filter(|it| !table[id].has_lost(&it.part));
        let parts = ruined.map(|it| it.part.clone()).collect::<Vec<_>>();
        return parts.iter().try_for_each(|part| wounds::close(table, id, part)).map(|()| true);
    }
    if let Mending::FadeScars(points) = mending {
        // With none of its own to fade, it leaves the spell to any other kind of scar.
        let scarred =
            |it: &&dyn MendingRules| it.conditions(&table[id]).iter().any(|it| it == "scarred");
        if scars::count(&table[id].status) == 0 && Ruleset::HARMS.iter().any(scarred) {
            return Ok(false);
        }
        let points = roll(table, points)?;
        scars::fade(table, id, points.try_into().unwrap_or(u8::MAX));
        return Ok(true);
    }
    let suits = |it: &Wound| match mending {
        Mending::KnitBone(_) => difficulty::is_fracture(it),
        Mending::Hasten => it.heals.is_some() && !it.care.hastened,
        Mending::Scarless => !it.care.scarless,
        _ => true,
    };
    let Some(Wound { part, blow, .. }) = chosen(table, id, cause, suits)? else { return Ok(false) };
    for WoundCare { hastened, scarless, .. } in
        table.status(id).wound_mut(&part).map(|it| &mut it.care).into_iter()
    {
        *hastened |= *mending == Mending::Hasten;
        *scarless |= *mending == Mending::Scarless;
    }
    match mending {
        Mending::Knit(amount) | Mending::KnitBone(Some(amount)) => {
            roll(table, amount).and_then(|it| knit(table, id, &part, it))?
        }
        Mending::KnitBone(None) => knit(table, id, &part, blow)?,
        Mending::Hasten => care::shorten(table, id, &part, |left| Duration(left.0 / 2)),
        _ => {}
    }
    Ok(true)
}

/// Sets healing against a wound's blow, and closes the wound once that is made up.
fn knit(table: &mut Table, id: CreatureId, part: &Slug, amount: i32) -> Ruling {
    let Some(wound) = table.status(id).wound_mut(part) else { return Ok(()) };
    if makes_up(wound, amount) {
        return wounds::close(table, id, part);
    }
    let (knit, blow) = (wound.care.knit, wound.blow);
    table.log(id, Fact::Nursed(Nursing::Knitting { part: part.clone(), knit, blow }));
    Ok(())
}

fn makes_up(wound: &mut Wound, amount: i32) -> bool {
    wound.care.knit = wound.care.knit.saturating_add(amount).min(wound.blow);
    wound.care.knit == wound.blow
}

/// Under simple recovery, all healing counts towards each mild and moderate wound, and none scars.
pub fn credit(table: &mut Table, id: CreatureId, amount: i32) {
    if table.encounter.rules.recovery != Recovery::Simple || amount <= 0 {
        return;
    }
    let wounds = table.status(id).wounds.iter_mut();
    let lesser = wounds.filter(|it| difficulty::rank(it) < Severity::Serious as usize);
    let healed: Vec<_> =
        lesser.filter_map(|it| makes_up(it, amount).then(|| it.part.clone())).collect();
    for part in healed {
        wounds::close_clean(table, id, &part);
    }
}
