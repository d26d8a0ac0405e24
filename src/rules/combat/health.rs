//! Losing and regaining hit points, abilities and levels.

use super::powers::class_features;
use super::{bleeding, conditions, holds, hurt_by, shapes, summons, timers};
use crate::dice::LARGEST_FIGURE;
use crate::model::Creature;
use crate::model::{
    Ability, CreatureId, Duration, Fact, Figure, Flag, Healer, Lasting, Remark, Ruleset, Shift,
    Slug, Stable, State, TempHp,
};
use crate::rules::engine::{Deferred, catalog};
use crate::rules::figures::Figures;
use crate::rules::{Ruling, Table};

/// Draws the consequences of any change to a creature: death, waking, a lower maximum.
pub fn settle(table: &mut Table, id: CreatureId) {
    table.encounter.rules.health().settle(table, id);
    let figures = table.figures(id);
    let (hp, whole, slain) = (figures.hp(), figures.whole_hp(), figures.is_slain());
    let (diehard, since) = (figures.creature.sheet.has("diehard"), table.encounter.clock);
    let con_offset = figures.con_offset();
    if let Some(attacks) = shapes::changed_attacks(&figures) {
        shapes::arm(table, id, attacks);
    }
    // Hit points can fall without damage, as when a rage ends, and nothing can be asked from here.
    let is_in_doubt = slain && hp < 0 && lacks_con(table, id);
    if is_in_doubt {
        table.deferred.push(Deferred::MayDie(id));
    }
    let status = table.status(id);
    (status.hp, status.con_offset) = (status.hp.min(whole), con_offset);
    status.dead |= slain && !is_in_doubt;
    let has_just_died = status.dead && status.died.is_none();
    status.died = status.died.or(Some(since)).filter(|_| status.dead);
    if hp >= 0 || status.dead {
        status.stable = None;
    } else if diehard {
        status.stable.get_or_insert(Stable { since, tended: true, awake: true });
    }
    if status.dead {
        status.bleeding = None;
        status.afflictions.clear();
        status.turn.waiting = None;
        Ruleset::HARMS.iter().for_each(|harm| harm.died(status));
    }
    if has_just_died && table.weighing.is_none() {
        table.deferred.push(Deferred::Died(id));
    }
    if !table[id].status.hurt_by.is_empty() {
        hurt_by::review(table, id);
    }
    log_state(table, id);
    if !table[id].status.holding.is_empty() || !table[id].status.held_by.is_empty() {
        holds::review(table, id);
    }
    if table[id].status.summoned.is_some() && (hp <= 0 || table[id].status.dead) {
        summons::vanish(table, id);
    }
    if table[id].status.ongoing.iter().any(|it| it.origin.is_some())
        && !table.figures(id).is_conscious()
    {
        conditions::end_those(table, id, |it| {
            catalog::ongoing(&it.name).is_some_and(|it| it.1.while_awake)
        });
    }
}

/// Logs the creature's state, if the command has changed it.
pub fn log_state(table: &mut Table, id: CreatureId) {
    let (now, before) = (table.figures(id).state(), table.before());
    let found =
        || before.creature(id).map_or(State::Ok, |it| Figures::of(it, &before.rules).state());
    table.log_state(id, now, found);
    if now != State::Ok && table.weighing.is_none() {
        class_features::break_off(table, id);
    }
}

/// Takes hit points and nothing else. The caller logs the loss, then settles.
pub fn lose(table: &mut Table, id: CreatureId, amount: i32) -> Ruling<Shift> {
    let before = table.figures(id).hp();
    if amount > 0 {
        let status = table.status(id);
        status.hp = status.hp.saturating_sub(amount).max(-LARGEST_FIGURE);
        (status.stable, status.repose) = (None, None);
    }
    let after = table.figures(id).hp();
    if after >= 0 {
        return Ok(Shift(before, after));
    }
    need_con(table, id)?;
    Ok(Shift(
        before,
        if table.encounter.rules.health().goes_below_zero() { after } else { before.min(0) },
    ))
}

/// Whether [`need_con`] has something to ask.
fn lacks_con(table: &Table, id: CreatureId) -> bool {
    table[id].in_party()
        && dies_by_con(table, id)
        && table.is_unsure(id, Figure::Score(Ability::Con))
}

/// It lives, under rules where Con says how far below 0 it can go.
fn dies_by_con(table: &Table, id: CreatureId) -> bool {
    !table[id].status.dead && table.encounter.rules.health().fixed_death().is_none()
}

/// Makes sure of its Con, which from here is the difference between life and death.
pub fn need_con(table: &mut Table, id: CreatureId) -> Ruling {
    match table[id].in_party() {
        _ if !dies_by_con(table, id) => {}
        true => table.need(id, Figure::Score(Ability::Con))?,
        false => table.assume(id, Figure::Score(Ability::Con)),
    }
    Ok(())
}

/// Restores hit points. Any healing stabilises, and all but rest takes as much off the nonlethal tally.
pub fn heal(table: &mut Table, id: CreatureId, amount: i32, by: Healer) {
    let figures = table.figures(id);
    let (before, most) =
        (figures.hp(), figures.whole_hp().saturating_sub(hurt_by::festering(&figures)));
    let status = table.status(id);
    status.hp = status.hp.saturating_add(amount).min(most.max(status.hp));
    if by != Healer::Rest {
        status.nonlethal = (status.nonlethal - amount).max(0);
    }
    let hp = Shift(before, table.figures(id).hp());
    table.log(id, Fact::Healed { by, hp });
    if amount > 0 {
        stabilize(table, id, true);
    }
    Ruleset::HARMS.iter().for_each(|harm| harm.healed(table, id, amount));
    holds::knit(table, id, amount);
    settle(table, id);
}

/// Magic also stops bleeding, and ends shock and whatever is tagged `curable`. `dice` is how many
/// were rolled for the amount.
pub fn heal_magically(table: &mut Table, id: CreatureId, amount: i32, dice: u32) {
    if let Some(twin) = untwin(table, id) {
        return [id, twin].into_iter().for_each(|id| heal_magically(table, id, amount / 2, dice));
    }
    conditions::end_tagged(table, id, "curable");
    table.encounter.rules.recovery().magic(table, id, amount);
    Ruleset::HARMS.iter().for_each(|harm| harm.healed_by_magic(table, id, amount, dice));
    staunch(table, id);
}

/// The other creature that shares this one's next healing. That uses their bond up.
fn untwin(table: &mut Table, id: CreatureId) -> Option<CreatureId> {
    let bond = table.figures(id).source_of(|it| *it == Lasting::Has(Flag::Twinned))?.key();
    let is_twin = |it: &&Creature| {
        it.id != id && !it.status.dead && it.status.ongoing.iter().any(|it| it.name == bond)
    };
    let twin = table.encounter.creatures.iter().find(is_twin)?.id;
    (conditions::lift(table, id, &bond) & conditions::lift(table, twin, &bond)).then_some(twin)
}

/// Stops all bleeding, stabilises, and ends shock.
pub fn staunch(table: &mut Table, id: CreatureId) {
    bleeding::stop(table, id);
    stabilize(table, id, true);
    conditions::lift(table, id, "shock");
    settle(table, id);
}

pub fn stabilize(table: &mut Table, id: CreatureId, tended: bool) {
    if table.figures(id).hp() < 0 {
        let fresh = Stable { since: table.encounter.clock, tended, awake: false };
        table.status(id).stable.get_or_insert(fresh).tended |= tended;
    }
}

/// Points from one source do not add up: the larger grant stands.
pub fn grant_temp_hp(
    table: &mut Table,
    id: CreatureId,
    amount: i32,
    source: Option<Slug>,
    time: Option<Duration>,
) {
    let until = time.map(|time| timers::after(&table.encounter, time));
    let status = table.status(id);
    let before = status.temp_hp();
    // Granting none is how a GM takes them away: those from one source, or else all.
    status.temp_hp.retain(|pool| match amount {
        0 => source.is_some() && pool.source != source,
        _ => pool.source != source || pool.amount > amount,
    });
    if amount > 0 && status.temp_hp.iter().all(|pool| pool.source != source) {
        status.temp_hp.push(TempHp { amount, source, until });
    }
    let after = status.temp_hp();
    table.log(id, Fact::TempHp(Shift(before, after)));
    settle(table, id);
}

/// Damages or drains an ability. A negative amount restores it.
pub fn weaken(
    table: &mut Table,
    id: CreatureId,
    ability: Ability,
    amount: i32,
    drain: bool,
) -> Ruling {
    let figures = table.figures(id);
    let kind = if drain { "ability-drain" } else { "ability-damage" };
    let physical = ability <= Ability::Con && figures.is_immune("physical-ability-damage");
    if amount > 0 && (physical || figures.is_immune(kind) || figures.score(ability).is_none()) {
        table.log(id, Fact::Immune { to: Slug::new(&format!("{ability} {kind}")) });
        return Ok(());
    }
    if amount > 0 {
        table.need(id, Figure::Score(ability))?;
        if ability == Ability::Con {
            table.need(id, Figure::Level)?;
        }
    }
    let hp = table.figures(id).hp();
    let status = table.status(id);
    let tally = if drain { &mut status.ability_drain } else { &mut status.ability_damage };
    let before = tally.remove(&ability).unwrap_or(0);
    let after = before.saturating_add(amount).clamp(0, LARGEST_FIGURE);
    tally.extend((after > 0).then_some((ability, after)));
    table.log(id, Fact::AbilityDamage { ability, drain, total: Shift(before, after) });
    settle_from(table, id, hp);
    Ok(())
}

/// Bestows negative levels. A negative amount removes them.
pub fn drain_levels(table: &mut Table, id: CreatureId, amount: i32) -> Ruling {
    if amount > 0 && table.figures(id).is_immune("energy-drain") {
        table.log(id, Fact::Immune { to: Slug::new("energy-drain") });
        return Ok(());
    }
    table.need(id, Figure::Level)?;
    let hp = table.figures(id).hp();
    let levels = &mut table.status(id).negative_levels;
    let shift = Shift(*levels, (*levels + amount).clamp(0, LARGEST_FIGURE));
    *levels = shift.1;
    table.log(id, Fact::NegativeLevels(shift));
    settle_from(table, id, hp);
    Ok(())
}

/// As [`settle`], after a change that may have cost it some of these hit points without any damage.
pub fn settle_from(table: &mut Table, id: CreatureId, hp: i32) {
    let left = table.figures(id).hp();
    if left < hp && !table[id].status.dead {
        table.remark(id, Remark::Dwindles(Shift(hp, left)));
    }
    settle(table, id);
}

pub fn kill(table: &mut Table, id: CreatureId) {
    table.status(id).dead = true;
    settle(table, id);
}

/// Brings the dead back with this many hit points. It does nothing for the living.
pub fn raise(table: &mut Table, id: CreatureId, hp: i32) {
    if table[id].status.dead {
        // One who was slain outright has no hit points to lose.
        let before = table.figures(id).hp().min(0);
        let sheet = table[id].sheet.clone();
        let status = table.status(id);
        // A score that damage has used up is 1 again.
        status.ability_damage.retain(|ability, damage| {
            let drain = status.ability_drain.get(ability).copied().unwrap_or(0);
            *damage = (*damage).min(sheet.score(*ability).unwrap_or(0) - drain - 1);
            *damage > 0
        });
        // What lost Con and levels take off is already reckoned into `hp`.
        let (lost, whole) =
            (table[id].status.hp - table.figures(id).hp(), table.figures(id).whole_hp());
        let status = table.status(id);
        (status.dead, status.nonlethal) = (false, 0);
        status.hp = hp.saturating_add(lost).clamp(-LARGEST_FIGURE, whole);
        status.wounds.iter_mut().for_each(|wound| wound.kills = None);
        table
            .log(id, Fact::Healed { by: Healer::Magic, hp: Shift(before, table.figures(id).hp()) });
        stabilize(table, id, true);
        settle(table, id);
    }
}
