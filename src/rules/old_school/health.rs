//! Negative hit points.

use super::{TURN, strikes};
use crate::model::{CreatureId, Shift};
use crate::rules::pathfinder::damage::{self, Blow};
use crate::rules::pathfinder::health;
use crate::rules::{Ruling, Table};

pub const DEAD_AT: i32 = -10;

/// The blow that takes a creature below 0 is an incapacitating strike, if it is not one already.
pub fn take(table: &mut Table, id: CreatureId, blow: &Blow, left: i32) -> Ruling {
    let Shift(before, after) = damage::tally(table, id, blow, left)?;
    if left > 0 {
        table.status(id).sickbed.bandaged = None;
    }
    health::settle(table, id);
    if before < 0 || after >= 0 || blow.placed || table[id].status.dead {
        return Ok(());
    }
    let place = strikes::locate(table, id)?;
    place.map_or(Ok(()), |place| strikes::inflict(table, id, &place, blow.amount))
}

/// The dying lose a hit point a round, or a turn once they have had first aid.
pub fn sink(table: &mut Table, id: CreatureId, rounds: i32) -> Ruling {
    let now = table.encounter.clock;
    let lost = match &mut table.status(id).sickbed.bandaged {
        None => rounds,
        Some(since) if now - *since < TURN => return Ok(()),
        Some(since) => {
            *since = now;
            1
        }
    };
    damage::tally(table, id, &Blow::exactly(lost, "dying"), lost)?;
    health::settle(table, id);
    Ok(())
}
