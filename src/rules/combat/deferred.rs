//! What has waited for the end of a command.

use super::effects::{self, Cause};
use super::{health, roster};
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
        }
    }
    Ok(vanished)
}

pub fn ended(table: &mut Table, id: CreatureId, ongoing: &Ongoing) -> Ruling {
    if table.encounter.creature(id).is_some() {
        let mut cause = Cause::default().under(&table.encounter, ongoing);
        // The round is not over on the clock, but one who has had its turn has spent it.
        let has_acted = table[id].status.turn.began == Some(table.encounter.clock)
            && table.encounter.active() != Some(id);
        cause.time += i32::from(has_acted && ongoing.until.is_none());
        effects::happen(table, id, last_words(ongoing), &cause)?;
    }
    Ok(())
}
