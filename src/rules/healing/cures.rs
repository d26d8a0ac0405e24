//! How healing reaches wounds, under each school of magic and each kind of recovery.

use super::difficulty::{self, rank};
use super::{care, note};
use crate::dice::LARGEST_FIGURE;
use crate::model::{
    Ability, Amount, CreatureId, Figure, Label, Magic, Nursing, Recovery, Save, Severity, Slug,
    Stat, Wound,
};
use crate::rules::effects::Cause;
use crate::rules::pathfinder::damage::{self, Blow};
use crate::rules::pathfinder::health;
use crate::rules::{Ruling, Table, refuse, torn_asunder};

pub(super) fn roll(
    table: &mut Table,
    id: CreatureId,
    amount: &Amount,
    cause: &Cause,
) -> Ruling<i32> {
    let (roller, level) = (cause.foe.or(Some(id)), cause.caster_level);
    let hit_dice =
        |table: &mut Table| table.need(id, Figure::Level).map(|()| table.figures(id).level());
    let modifier = |table: &mut Table, ability| {
        table.need(id, Figure::Score(ability)).map(|()| table.figures(id).modifier(ability))
    };
    let total = match amount {
        Amount::Roll(dice) => table.roll(roller, Label::Healing, dice)?,
        Amount::PlusLevel(dice, cap) => {
            table.roll(roller, Label::Healing, &dice.clone().plus(level.min(*cap)))?
        }
        Amount::PerLevel(each, cap) => each.saturating_mul(level).min(*cap),
        Amount::PerHitDie(dice) => {
            table.roll(roller, Label::Healing, dice)?.saturating_mul(hit_dice(table)?)
        }
        Amount::ConPerHitDie(times) => {
            modifier(table, Ability::Con)?.saturating_mul(*times).saturating_mul(hit_dice(table)?)
        }
        Amount::Modifier(ability) => modifier(table, *ability)?,
    };
    Ok(total.clamp(0, LARGEST_FIGURE))
}

/// The wound that the cause names if it `suits`, or else the worst that does, a mortal one first.
pub(super) fn chosen(
    table: &Table,
    id: CreatureId,
    cause: &Cause,
    suits: impl Fn(&Wound) -> bool,
) -> Ruling<Option<Wound>> {
    if let Some(part) = &cause.part {
        return Ok(Some(care::wound(table, id, part)?).filter(suits));
    }
    let suited = table[id].status.wounds.iter().filter(|it| suits(it));
    Ok(suited.max_by_key(|it| (it.kills.is_some(), rank(it), it.bleeds)).cloned())
}

/// As [`chosen`], for a remedy that is good for nothing else.
pub(super) fn needed(
    table: &Table,
    id: CreatureId,
    cause: &Cause,
    suits: impl Fn(&Wound) -> bool,
) -> Ruling<Wound> {
    match chosen(table, id, cause, suits)? {
        Some(wound) => Ok(wound),
        None => refuse(format!("{} has no wound that {} can help", table[id].name(), cause.name)),
    }
}

pub(super) fn cure(
    table: &mut Table,
    id: CreatureId,
    usual: &Amount,
    closing: &[Amount],
    cause: &Cause,
) -> Ruling {
    if table[id].sheet.creature_type.as_deref() == Some("undead") {
        let mut blow = Blow::exactly(roll(table, id, usual, cause)?, &cause.name);
        damage::save_for_half(table, id, &mut blow, Save::Will, cause.spell_dc)?;
        return damage::deal(table, id, blow).map(drop);
    }
    let (magic, recovery) = (table.encounter.rules.magic, table.encounter.rules.recovery);
    // Under simple recovery the hit points themselves close all but the serious wounds.
    let least = if recovery == Recovery::Simple { Severity::Serious as usize } else { 0 };
    let wound = chosen(table, id, cause, |it| (least..closing.len()).contains(&rank(it)))?;
    let first = wound.as_ref().filter(|_| magic == Magic::WoundsFirst);
    let rolled = roll(table, id, first.map_or(usual, |it| &closing[rank(it)]), cause)?;
    let gift = cause
        .foe
        .filter(|_| rolled > 0)
        .map_or(0, |it| table.figures(it).bonus_to(Stat::Cures).value());
    let amount = (rolled + gift).max(0);
    let surplus = amount - (table.figures(id).whole_hp() - table[id].status.hp);
    if let Some(wound) = first {
        torn_asunder::close(table, id, &wound.part)?;
    }
    if amount > 0 {
        let dice = match usual {
            Amount::Roll(dice) | Amount::PlusLevel(dice, _) => dice.count(),
            _ => 0,
        };
        health::heal_magically(table, id, amount, dice);
    } else {
        health::staunch(table, id);
    }
    match wound {
        Some(wound) if magic == Magic::HpFirst && surplus > 0 => {
            knit(table, id, &wound.part, surplus)
        }
        _ => Ok(()),
    }
}

/// Sets healing against a wound's blow, and closes the wound once that is made up.
pub(super) fn knit(table: &mut Table, id: CreatureId, part: &Slug, amount: i32) -> Ruling {
    let Some(wound) = table.status(id).wound_mut(part) else { return Ok(()) };
    if makes_up(wound, amount) {
        return torn_asunder::close(table, id, part);
    }
    let (knit, blow) = (wound.care.knit, wound.blow);
    note(table, id, Nursing::Knitting { part: part.clone(), knit, blow });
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
        torn_asunder::close_clean(table, id, &part);
    }
}
