//! The effects that give something back.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Cause, amounts, fire_spells, happen, roll};
use crate::dice::LARGEST_FIGURE;
use crate::model::{
    Ability, Amount, CreatureId, Fact, Harm, Instant, Label, Loss, Nursing, Obstacle, Ongoing,
    Rating, Remark, Ruleset, Save, Slug, Span, Stat, Trigger,
};
use crate::rules::combat::{afflictions, conditions, harm, health, powers};
use crate::rules::engine::catalog;
use crate::rules::engine::{Ruling, Table};

pub fn cure(
    table: &mut Table,
    id: CreatureId,
    usual: &Amount,
    closing: &[Amount],
    cause: &Cause,
) -> Ruling {
    if table.figures(id).counts_as("undead") {
        let amount = roll(table, id, usual, Label::Healing, cause)?.into();
        let harm = Instant::Damage(Harm { amount, ..Harm::default() });
        return happen(table, id, [&Instant::half(Save::Will, None, harm)], cause).map(drop);
    }
    if let dc @ 1.. = table.figures(id).rating(Rating::Incurable) {
        let (caster, level) = (cause.other.unwrap_or(id), cause.origin.level);
        if !powers::casting::check(table, caster, Label::Resistance, Obstacle::Wound, level, dc)? {
            return Ok(());
        }
    }
    if !harm::first(|it| it.cure(table, id, usual, closing, cause))? {
        cure_hit_points(table, id, usual, usual, cause, |_| Ok(()))?;
    }
    fire_spells(table, id, Trigger::Cured)
}

/// Rolls the `amount` of a cure whose `usual` one may be greater, does what comes `first`, and
/// heals. Returns what was left over at full hit points.
pub fn cure_hit_points(
    table: &mut Table,
    id: CreatureId,
    usual: &Amount,
    amount: &Amount,
    cause: &Cause,
    first: impl FnOnce(&mut Table) -> Ruling,
) -> Ruling<i32> {
    if usual != amount {
        let left = amounts::dice(table, id, amount, cause)?;
        let usual = amounts::dice(table, id, usual, cause)?;
        table.remark(id, Remark::CureShared(left, usual));
    }
    let rolled = roll(table, id, amount, Label::Healing, cause)?;
    let gift = cause
        .other
        .filter(|_| rolled > 0)
        .map_or(0, |it| table.figures(it).bonus_to(Stat::Cures).value());
    let amount = (rolled + gift).max(0);
    let surplus = amount - (table.figures(id).whole_hp() - table[id].status.hp);
    first(table)?;
    if amount > 0 {
        let dice = amounts::dice(table, id, usual, cause)?.count();
        health::heal_magically(table, id, amount, dice);
    } else {
        health::staunch(table, id);
    }
    Ok(surplus)
}

pub fn grant(
    table: &mut Table,
    id: CreatureId,
    amount: &Amount,
    span: Option<&Span>,
    cause: &Cause,
) -> Ruling {
    let amount =
        amounts::count(table, id, ("temporary hit points", amount), Label::Healing, cause)?.max(1);
    let pools = table[id].status.temp_hp.iter().filter(|_| cause.rules().stacks);
    let own = pools.filter(|it| it.source.as_ref() == Some(&cause.name)).map(|it| it.amount);
    let amount = own.fold(amount, i32::saturating_add).min(LARGEST_FIGURE);
    let time =
        span.map(|it| amounts::time(table, id, it, Label::Duration, cause)).transpose()?.flatten();
    health::grant_temp_hp(table, id, amount, Some(cause.name.clone()), time);
    Ok(())
}

pub fn lift(table: &mut Table, id: CreatureId, name: &Slug) -> Ruling {
    if name == "stable" {
        table.status(id).stable = None;
        health::settle(table, id);
    }
    conditions::lift(table, id, name);
    powers::unravel(table, id, name);
    if table[id].status.afflictions.iter().any(|it| it.name == *name) {
        afflictions::end(table, id, name);
    }
    let worn = table[id].status.prosthetics.iter().find(|it| it.1 == name);
    if let Some(part) = worn.map(|it| it.0.clone()) {
        harm::unfit(table, id, &part);
        table.log(id, Fact::Nursed(Nursing::Fitted { part, prosthetic: None }));
    }
    name.parse().map_or(Ok(()), |kind| afflictions::purge(table, id, kind, None))
}

pub fn restore(
    table: &mut Table,
    id: CreatureId,
    loss: Loss,
    amount: Option<&Amount>,
    cause: &Cause,
) -> Ruling {
    let points = |table: &mut Table| {
        amount.map_or(Ok(LARGEST_FIGURE), |it| roll(table, id, it, Label::Healing, cause))
    };
    match loss {
        Loss::Nonlethal => {
            let nonlethal = (table[id].status.nonlethal - points(table)?).max(0);
            table.status(id).nonlethal = nonlethal;
            table.log(id, Fact::Nursed(Nursing::Soothed { nonlethal }));
            health::settle(table, id);
        }
        Loss::AbilityDamage => {
            for ability in worst_first(table, id, false).take(amount.map_or(usize::MAX, |_| 1)) {
                let points = points(table)?;
                strengthen(table, id, ability, points, false)?;
            }
        }
        Loss::AbilityDrain => {
            for ability in worst_first(table, id, true).take(points(table)? as usize) {
                strengthen(table, id, ability, LARGEST_FIGURE, true)?;
            }
        }
        Loss::NegativeLevels if table[id].status.negative_levels > 0 => {
            let levels = points(table)?;
            health::drain_levels(table, id, -levels)?;
        }
        Loss::TemporaryLevels if table[id].status.negative_levels > 0 => {
            let levels = temporary_levels(table, id);
            health::drain_levels(table, id, -levels)?;
        }
        Loss::NegativeLevels | Loss::TemporaryLevels => {}
        Loss::Fatigue if conditions::lift(table, id, "exhausted") && amount.is_some() => {
            conditions::impose(table, id, Ongoing::named(Slug::new("fatigued")), None);
        }
        Loss::Fatigue => _ = conditions::lift(table, id, "fatigued"),
    }
    Ok(())
}

fn temporary_levels(table: &Table, id: CreatureId) -> i32 {
    let figures = table.figures(id);
    let owed = table[id].status.ongoing.iter().flat_map(|ongoing| {
        let ends = catalog::ongoing(&ongoing.name).into_iter().flat_map(|it| &it.1.ends);
        ends.flat_map(|it| it.inner().into_iter().chain([it])).filter_map(|it| match it {
            Instant::Restore(Loss::NegativeLevels, Some(levels)) => {
                Some(figures.measure(levels, ongoing.origin()))
            }
            _ => None,
        })
    });
    owed.fold(0, i32::saturating_add)
}

fn tally<'t>(table: &'t Table, id: CreatureId, drain: bool) -> &'t BTreeMap<Ability, i32> {
    if drain { &table[id].status.ability_drain } else { &table[id].status.ability_damage }
}

/// The abilities that damage or `drain` has lowered, or that injuries have for a time or for good.
fn worst_first(
    table: &Table,
    id: CreatureId,
    drain: bool,
) -> impl Iterator<Item = Ability> + use<> {
    let mut lost = tally(table, id, drain).clone();
    for (ability, points) in Ruleset::HARMS.iter().flat_map(|it| it.weakness(&table[id], drain)) {
        let total = lost.entry(ability).or_default();
        *total = total.saturating_add(points);
    }
    lost.into_iter().sorted_by_key(|it| -it.1).map(|it| it.0)
}

/// What the tally does not need goes to the injuries.
fn strengthen(
    table: &mut Table,
    id: CreatureId,
    ability: Ability,
    points: i32,
    drain: bool,
) -> Ruling {
    let tallied = tally(table, id, drain).get(&ability).copied().unwrap_or(0);
    if tallied > 0 {
        health::weaken(table, id, ability, -points, drain)?;
    }
    if points > tallied {
        Ruleset::HARMS
            .iter()
            .for_each(|it| it.strengthen(table, id, ability, points - tallied, drain));
    }
    Ok(())
}
