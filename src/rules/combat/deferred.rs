//! What has waited for the end of a command.

use super::effects::{self, Cause};
use super::powers::{self, class_features};
use super::{agenda, health, roster};
use crate::model::{CreatureId, Instant, Lasting, Ongoing, Trigger};
use crate::rules::engine::{Deferred, Ruling, Table, catalog, refuse};

/// Far more rounds of consequences than any built-in effect has.
const MOST_ROUNDS: usize = 16;

/// What happens when this condition ends, in whatever way.
pub fn last_words(ongoing: &Ongoing) -> impl Iterator<Item = &Instant> {
    let built_in = || {
        catalog::ongoing(&ongoing.name)
            .filter(|_| !ongoing.origin().lingers)
            .map(|it| &it.1.effects)
    };
    let effects = ongoing.effects.as_ref().or_else(built_in).into_iter().flatten();
    effects
        .filter_map(
            |it| if let Lasting::When(Trigger::Ends, then) = it { Some(then) } else { None },
        )
        .flatten()
}

pub fn run(table: &mut Table) -> Ruling {
    for _ in 0..MOST_ROUNDS {
        let mut vanished = take_up(table)?;
        vanished.retain(|&id| table.encounter.creature(id).is_some());
        // Odds are worked out among a few of the creatures, where the turn cannot pass.
        if !vanished.is_empty() && table.weighing.is_none() {
            roster::take_out(table, &vanished)?;
        }
        if table.deferred.is_empty() {
            return Ok(());
        }
    }
    refuse("conditions that end set each other off without end")
}

/// Plays what has waited so far, for a command that goes on to move the clock. Nobody leaves the
/// encounter yet.
pub fn catch_up(table: &mut Table) -> Ruling {
    let vanished = take_up(table)?;
    table.deferred.extend(vanished.into_iter().map(Deferred::Vanishes));
    Ok(())
}

/// Plays all but the vanishings, and returns those who are to vanish.
fn take_up(table: &mut Table) -> Ruling<Vec<CreatureId>> {
    let mut vanished = Vec::new();
    for deferred in std::mem::take(&mut table.deferred) {
        match deferred {
            Deferred::Ended(id, ongoing) => ended(table, id, &ongoing)?,
            Deferred::Vanishes(id) => vanished.push(id),
            Deferred::MayDie(id) if table.encounter.creature(id).is_some() => {
                health::need_con(table, id)?;
                health::settle(table, id);
            }
            Deferred::MayDie(_) => {}
            Deferred::Died(id) => died(table, id)?,
        }
    }
    Ok(vanished)
}

/// Sets off its death throes or its death curse, whatever it has died of.
fn died(table: &mut Table, id: CreatureId) -> Ruling {
    let Some(creature) = table.encounter.creature(id).cloned() else { return Ok(()) };
    // A save of format 1 does not date its deaths, so an old one can look new.
    if !creature.status.dead || table.before().creature(id).is_some_and(|it| it.status.dead) {
        return Ok(());
    }
    let throes = creature.sheet.specials.iter().filter(|it| it.when == Some(Trigger::Felled));
    throes
        .filter(|it| !creature.status.turn.owed.contains(&it.name))
        .try_for_each(|it| powers::set_off(table, id, it, &Cause::default()))
}

pub fn ended(table: &mut Table, id: CreatureId, ongoing: &Ongoing) -> Ruling {
    if table.encounter.creature(id).is_some() {
        let mut cause = Cause::default().under(&table.encounter, ongoing);
        cause.time += i32::from(ongoing.until.is_none() && has_spent_round(table, id, ongoing));
        effects::happen(table, id, last_words(ongoing), &cause)?;
    }
    Ok(())
}

/// Whether the present round, which is not over on the clock, is one that it has spent in a rage
/// or the like. It has once its turn has begun, unless it had no round left to spend.
fn has_spent_round(table: &Table, id: CreatureId, Ongoing { name, .. }: &Ongoing) -> bool {
    let creature = &table[id];
    creature.status.turn.began == Some(table.encounter.clock)
        && (class_features::limit(&creature.sheet, name).is_none()
            || agenda::is_done_this_round(&table.encounter, creature, name))
}
