//! Holds: taking one, keeping it, breaking it, and what it costs each round.

mod breath;
mod escapes;
mod inside;

use itertools::Itertools;

use super::effects::{self, Cause, Verdict};
use super::maneuvers::Bid;
use super::powers::Power;
use super::{attack, location};
use crate::model::{
    Attack, CreatureId, Fact, Flag, Grip, Hold, Instant, Maintain, Maneuver, Remark, Sheet, Slug,
    Special, Status, Trigger,
};
use crate::rules::engine::{Ruling, Table, catalog, refuse};

pub use breath::{breathe, is_breathless};
pub use escapes::{escape, escape_bid, escape_skill, snares};
pub use inside::{BARE_GULLET, Gullet, cut, gullet, knit, swallows};

/// The tactic with which a grab holds by one limb.
const ONE_LIMB: &str = "one-limb";

/// What the holder adds to a check to keep its hold.
pub const KEEPING: i32 = 5;

/// Begins a hold, or changes the grip of one. `with` is the attack that began it.
pub fn take(
    table: &mut Table,
    holder: CreatureId,
    held: CreatureId,
    grip: Grip,
    with: Option<&Attack>,
) {
    if holder == held || table[holder].status.dead || table[held].status.dead {
        return;
    }
    let end_of = |holds: &[Hold], other| {
        let before = holds.iter().find(|it| it.other == other).cloned();
        Hold { grip, ..before.unwrap_or(Hold::new(other, grip)) }
    };
    let (mut near, mut far) =
        (end_of(&table[holder].status.holding, held), end_of(&table[held].status.held_by, holder));
    near.with = near.with.or(with.map(|it| it.name.clone()));
    near.kept = table.encounter.fight.map(|_| table.encounter.clock);
    let sheet = &table[holder].sheet;
    let owned = sheet.features.iter().chain(sheet.specials.iter().map(|it| it.entry()));
    let leaves = owned.filter_map(|it| catalog::feature(it)?.1.while_held.clone());
    let weapon =
        near.with.as_ref().and_then(|name| sheet.attacks.iter().find(|it| it.name == *name));
    let entries = weapon.filter(|_| grip == Grip::Pinned).map(|it| catalog::of_attack(sheet, it));
    let leaves =
        leaves.chain(entries.into_iter().flatten().filter_map(|it| it.1.while_held.clone()));
    far.leaves = leaves.unique().filter(|_| grip <= Grip::Pinned).collect();
    unlink(table, holder, held);
    table.status(holder).holding.push(near);
    table.status(held).held_by.push(far);
    table.log_between(Some(holder), held, Fact::Holds(Some(grip)));
    // A pinned creature can hold nobody, and nor can one that is unable to act.
    review(table, held);
    review(table, holder);
}

/// The other creature takes a hold as an effect, with what follows at once on its grip.
pub fn seize(table: &mut Table, held: CreatureId, grip: Grip, cause: &Cause) -> Ruling {
    let (holder, with) = (cause.other.unwrap_or(held), cause.attack);
    let is_loose = grip == Grip::Grappled && with.is_some_and(|it| it.has(ONE_LIMB));
    let is_new = table[holder].status.holding.iter().all(|it| it.other != held);
    take(table, holder, held, if is_loose { Grip::Clutched } else { grip }, with);
    // A hold that a special with damage has begun, as a crush does, goes on dealing that.
    if with.is_none() && grip <= Grip::Pinned && !cause.origin.damage.is_empty() {
        let own = table.status(holder).holding.iter_mut().filter(|it| it.other == held);
        own.for_each(|it| it.with = Some(cause.origin.source.to_string()));
    }
    if grip == Grip::Attached && is_new && table.figures(holder).has(Flag::Latches) {
        let part = location::limb(table, held, cause.part.as_ref())?;
        let own = table.status(holder).holding.iter_mut().filter(|it| it.other == held);
        own.for_each(|it| it.part.clone_from(&part));
        part.into_iter().for_each(|part| table.remark(holder, Remark::Latches(part)));
    }
    if grip == Grip::Engulfed { inside::steep(table, holder, held) } else { Ok(()) }
}

/// The held creature's end of a hold.
fn held_end<'t>(
    table: &'t mut Table,
    holder: CreatureId,
    held: CreatureId,
) -> Option<&'t mut Hold> {
    table.status(held).held_by.iter_mut().find(|it| it.other == holder)
}

/// Either of the two may have been deleted from the save by hand.
fn unlink(table: &mut Table, holder: CreatureId, held: CreatureId) -> bool {
    let both = [holder, held].map(|id| table.encounter.creature(id).is_some());
    if both[0] {
        table.status(holder).holding.retain(|it| it.other != held);
    }
    if both[1] {
        table.status(held).held_by.retain(|it| it.other != holder);
    }
    both == [true; 2]
}

fn end(table: &mut Table, holder: CreatureId, held: CreatureId) {
    if unlink(table, holder, held) {
        table.log_between(Some(holder), held, Fact::Holds(None));
    }
}

/// Ends every hold that the creature is in, and says whether there was one.
pub fn end_all(table: &mut Table, id: CreatureId) -> bool {
    let Status { holding, held_by, .. } = &table[id].status;
    let pairs =
        holding.iter().map(|it| (id, it.other)).chain(held_by.iter().map(|it| (it.other, id)));
    let pairs = pairs.collect::<Vec<_>>();
    pairs.iter().for_each(|&(holder, held)| end(table, holder, held));
    !pairs.is_empty()
}

/// Ends the holds that give the creature this condition, and says whether there was one.
pub fn lift(table: &mut Table, id: CreatureId, condition: &str) -> bool {
    if matches!(condition, "grappled" | "pinned") {
        return end_all(table, id);
    }
    let holds = table[id].status.held_by.iter();
    let holders = holds.filter(|it| it.grip.conditions()[1].contains(&condition));
    let holders = holders.map(|it| it.other).collect_vec();
    holders.iter().for_each(|&holder| end(table, holder, id));
    !holders.is_empty()
}

/// Ends the holds that the creature can no longer keep, or be kept in.
pub fn review(table: &mut Table, id: CreatureId) {
    let figures = table.figures(id);
    let (status, is_able) = (&figures.creature.status, figures.can_act() && !figures.is("pinned"));
    if status.dead || status.out.is_some() {
        end_all(table, id);
        return;
    }
    let dropped = status
        .holding
        .iter()
        .filter(|it| match it.grip {
            Grip::Whirled => !is_able || !figures.is("whirling"),
            grip => !is_able && !grip.is_inside(),
        })
        .map(|it| (id, it.other));
    let slipped =
        status.held_by.iter().filter(|it| !it.grip.is_inside() && figures.is_immune("grapple"));
    for (holder, held) in dropped.chain(slipped.map(|it| (it.other, id))).collect::<Vec<_>>() {
        end(table, holder, held);
    }
}

/// Its holds on creatures that are in the encounter.
fn present(table: &Table, holds: &[Hold]) -> Vec<Hold> {
    holds.iter().filter(|it| table.encounter.creature(it.other).is_some()).cloned().collect()
}

fn fire(table: &mut Table, holder: CreatureId, held: CreatureId, trigger: Trigger) -> Ruling {
    effects::fire(table, holder, trigger, &Cause { other: Some(held), ..Cause::default() })
        .map(drop)
}

/// What follows any grapple check that the holder makes, such as constriction.
pub fn squeeze(table: &mut Table, holder: CreatureId, held: CreatureId) -> Ruling {
    if !table[held].status.dead {
        fire(table, held, holder, Trigger::Seized)?;
    }
    crush(table, holder, held, Trigger::Grapples)
}

/// What the holder does at this moment, unless it crushes and the other's armour stands up to that.
fn crush(table: &mut Table, holder: CreatureId, held: CreatureId, moment: Trigger) -> Ruling {
    let name = if moment == Trigger::Pins { "crush" } else { "constrict" };
    let cause = Cause { other: Some(holder), ..Cause::default() };
    let is_spared = table[held].status.dead
        || table[holder].status.dead
        || (table[holder].sheet.has(name)
            && effects::fire(table, held, Trigger::Crushed, &cause)? == Verdict::Deflected);
    if is_spared { Ok(()) } else { fire(table, holder, held, moment) }
}

/// What follows the check that began a hold: a squeeze, and perhaps a gulp.
pub fn after_grab(
    table: &mut Table,
    holder: CreatureId,
    held: CreatureId,
    with: Option<&Attack>,
) -> Ruling {
    squeeze(table, holder, held)?;
    let figures = table.figures(holder);
    let gulps = with.is_some_and(|it| figures.wielding(it).has(Flag::Gulps))
        && figures.creature.status.holding.iter().any(|it| it.other == held)
        && swallows(&figures, &table.figures(held));
    if gulps { maintain(table, holder, Some(held), Maintain::Swallow, None) } else { Ok(()) }
}

/// As the turn ends of a creature that holds, or is held.
pub fn keep_through_turn(table: &mut Table, id: CreatureId) -> Ruling {
    for hold in present(table, &table[id].status.holding) {
        breath::smother(table, id, hold.other)?;
        fire(table, id, hold.other, Trigger::Holds)?;
    }
    for hold in present(table, &table[id].status.held_by) {
        fire(table, hold.other, id, Trigger::Outlasts)?;
    }
    Ok(())
}

/// As any turn begins.
pub fn endure(table: &mut Table, id: CreatureId) -> Ruling {
    for hold in present(table, &table[id].status.held_by).iter().filter(|it| it.grip.is_inside()) {
        fire(table, hold.other, id, Trigger::Digests)?;
    }
    for hold in present(table, &table[id].status.holding) {
        fire(table, id, hold.other, Trigger::Clings)?;
    }
    breathe(table, id)
}

pub fn release(table: &mut Table, id: CreatureId) {
    table[id].status.holding.clone().iter().for_each(|it| end(table, id, it.other));
}

/// The holder's check on each of its holds, or only that `on` one creature. A failure lets go.
pub fn maintain(
    table: &mut Table,
    id: CreatureId,
    on: Option<CreatureId>,
    to: Maintain,
    total: Option<i32>,
) -> Ruling {
    let mut holds = present(table, &table[id].status.holding);
    holds.retain(|it| !it.grip.is_inside() && on.is_none_or(|on| on == it.other));
    if holds.is_empty() {
        return refuse(format!("{} has no hold to keep", table[id].name()));
    }
    for hold in holds {
        if to == Maintain::Swallow {
            inside::ensure_swallows(table, id, hold.other)?;
        }
        if !keeps(table, id, &hold, to, total)? {
            continue;
        }
        let Hold { other: held, grip, with, .. } = hold;
        if matches!(to, Maintain::Damage | Maintain::Swallow) && grip != Grip::Attached {
            match special_of(&table[id].sheet, with.as_deref()).map(Power::of_special) {
                Some(power) => {
                    let cause = power.own_cause(&table.figures(id));
                    let blows =
                        cause.origin.damage.iter().cloned().map(Instant::Damage).collect_vec();
                    effects::happen(table, held, &blows, &cause)?;
                }
                None => attack::wrench(table, id, held, with.as_deref())?,
            }
        }
        squeeze(table, id, held)?;
        match to {
            Maintain::Pin => take(table, id, held, Grip::Pinned, None),
            Maintain::Swallow => take(table, id, held, Grip::Swallowed, None),
            Maintain::Damage | Maintain::Move => {}
        }
        if table[id].status.holding.iter().any(|it| it.other == held && it.grip == Grip::Pinned) {
            crush(table, id, held, Trigger::Pins)?;
        }
    }
    Ok(())
}

/// The check that keeps this hold.
pub fn keeping_bid(holder: CreatureId, hold: &Hold) -> Bid {
    let tactics = Vec::from_iter((hold.grip == Grip::Clutched).then(|| Slug::new(ONE_LIMB)));
    Bid { bonus: KEEPING, tactics, ..Bid::new(holder, hold.other, Some(Maneuver::Grapple)) }
}

/// Makes the check, and lets go on a failure unless another check this round has kept the hold.
fn keeps(
    table: &mut Table,
    id: CreatureId,
    hold: &Hold,
    to: Maintain,
    total: Option<i32>,
) -> Ruling<bool> {
    let (sheet, now) =
        (table[id].sheet.clone(), table.encounter.fight.map(|_| table.encounter.clock));
    let (has_two, is_kept) = (sheet.has("greater-grapple"), now.is_some() && hold.kept == now);
    let is_free = to == Maintain::Swallow && sheet.has("fast-swallow") && hold.kept == now;
    let bid = Bid { total, ..keeping_bid(id, hold) };
    let has_another = has_two && !is_kept && total.is_none();
    if bid.roll(table)?.passed || (has_another && bid.roll(table)?.passed) {
        let own = table.status(id).holding.iter_mut().filter(|it| it.other == hold.other);
        own.for_each(|it| it.kept = now);
        return Ok(true);
    }
    if is_free || (has_two && is_kept) {
        table.remark(id, Remark::KeepsHold);
    } else {
        end(table, id, hold.other);
    }
    Ok(false)
}

/// The special whose damage a hold deals, if what began it is no attack.
pub fn special_of<'s>(sheet: &'s Sheet, with: Option<&str>) -> Option<&'s Special> {
    sheet.special(with.filter(|name| sheet.attacks.iter().all(|it| it.name != *name))?)
}
