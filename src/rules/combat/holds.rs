//! Holds: taking one, keeping it, breaking it, and what it costs each round.

use super::effects::{self, Cause};
use super::maneuvers::{self, Bid};
use super::{attack, checks, conditions};
use crate::model::{
    Attack, CreatureId, Fact, Figure, Grip, Hold, Label, Lasting, Maintain, Maneuver, Rating,
    Skill, Slug, Status, Test, Trigger,
};
use crate::rules::engine::{Ruling, Table, refuse};
use crate::rules::figures::Figures;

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
    let before = table[holder].status.holding.iter().find(|it| it.other == held).cloned();
    let with = before.and_then(|it| it.with).or(with.map(|it| it.name.clone()));
    unlink(table, holder, held);
    table.status(holder).holding.push(Hold { other: held, grip, with });
    table.status(held).held_by.push(Hold { other: holder, grip, with: None });
    table.log_between(Some(holder), held, Fact::Holds(Some(grip)));
    // A pinned creature can hold nobody.
    review(table, held);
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
        .filter(|it| !is_able && !it.grip.is_inside())
        .map(|it| (id, it.other));
    let slipped =
        status.held_by.iter().filter(|it| it.grip <= Grip::Pinned && figures.is_immune("grapple"));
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
    if table[held].status.dead { Ok(()) } else { fire(table, holder, held, Trigger::Grapples) }
}

/// As the holder's turn ends.
pub fn keep_through_turn(table: &mut Table, id: CreatureId) -> Ruling {
    present(table, &table[id].status.holding)
        .iter()
        .try_for_each(|it| fire(table, id, it.other, Trigger::Holds))
}

/// As the turn of a creature that is inside another begins.
pub fn digest(table: &mut Table, id: CreatureId) -> Ruling {
    let holds = present(table, &table[id].status.held_by);
    holds
        .iter()
        .filter(|it| it.grip.is_inside())
        .try_for_each(|it| fire(table, it.other, id, Trigger::Digests))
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
    for Hold { other: held, grip, with } in holds {
        if to == Maintain::Swallow {
            ensure_swallows(table, id, held)?;
        }
        let bid = Bid { total, bonus: KEEPING, ..Bid::new(id, held, Some(Maneuver::Grapple)) };
        if !bid.roll(table)?.passed {
            end(table, id, held);
            continue;
        }
        if matches!(to, Maintain::Damage | Maintain::Swallow) && grip != Grip::Attached {
            attack::wrench(table, id, held, with.as_deref())?;
        }
        squeeze(table, id, held)?;
        match to {
            Maintain::Pin => take(table, id, held, Grip::Pinned, None),
            Maintain::Swallow => take(table, id, held, Grip::Swallowed, None),
            Maintain::Damage | Maintain::Move => {}
        }
    }
    Ok(())
}

/// Whether the holder could swallow this creature.
pub fn swallows(holder: &Figures, held: &Figures) -> bool {
    let sheet = &holder.creature.sheet;
    let printed = sheet.special("swallow-whole").and_then(|it| it.size);
    sheet.has("swallow-whole")
        && printed.map_or(held.size() < holder.size(), |most| held.size() <= most)
}

fn ensure_swallows(table: &Table, id: CreatureId, held: CreatureId) -> Ruling {
    match swallows(&table.figures(id), &table.figures(held)) {
        true => Ok(()),
        false => refuse(format!("{} cannot swallow {}", table[id].name(), table[held].name())),
    }
}

/// The conditions that `escape` can end, such as a web's, each with its DC.
pub fn snares(figures: &Figures) -> Vec<(Slug, i32)> {
    let snares = figures.influences().iter().filter_map(|it| match it.effect {
        Lasting::Rated(Rating::Escape, dc) => {
            Some((it.source.key(), figures.measure(dc, it.origin)))
        }
        _ => None,
    });
    snares.collect()
}

/// A try against each holder and each snare. To `reverse` a hold is to become its holder.
pub fn escape(table: &mut Table, id: CreatureId, reverse: bool, total: Option<i32>) -> Ruling {
    let (holds, snares) = (table[id].status.held_by.clone(), snares(&table.figures(id)));
    for Hold { other: holder, grip, .. } in holds {
        let is_there = table.encounter.creature(holder).is_some();
        if is_there
            && !break_free(
                table,
                &Bid { total, ..Bid::new(id, holder, Some(Maneuver::Grapple)) },
                reverse,
            )?
        {
            continue;
        }
        match grip {
            // It is back in the mouth.
            Grip::Swallowed if is_there => take(table, holder, id, Grip::Grappled, None),
            _ => end(table, holder, id),
        }
        if reverse
            && is_there
            && !grip.is_inside()
            && maneuvers::bar(&table.encounter, id, holder, Maneuver::Grapple).is_none()
        {
            take(table, id, holder, Grip::Grappled, None);
        }
    }
    for (name, dc) in snares {
        let bid = Bid {
            total,
            against: Some(dc),
            source: name.clone(),
            ..Bid::new(id, id, Some(Maneuver::Grapple))
        };
        if break_free(table, &bid, false)? {
            conditions::end_those(table, id, |it| it.name == name && !it.origin().lingers);
        }
    }
    Ok(())
}

/// By the better of its CMB and Escape Artist, though only the first can reverse a hold.
fn break_free(table: &mut Table, bid: &Bid, reverse: bool) -> Ruling<bool> {
    let bid = Bid { source: Slug::new(if reverse { "reversal" } else { "escape" }), ..bid.clone() };
    let (figures, test) = (table.figures(bid.by), Test::Skill(Skill::EscapeArtist));
    let is_trained = figures.creature.sheet.known(Figure::Skill(Skill::EscapeArtist)).is_some();
    let skill = figures.test(test).value();
    if bid.total.is_none() && !reverse && is_trained && skill > bid.cmb(table)? {
        let dc = bid.cmd(table)?;
        return Ok(checks::check_with(table, bid.by, Label::Check, test, skill, dc)?.passed);
    }
    Ok(bid.roll(table)?.passed)
}
