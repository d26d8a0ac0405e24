//! Negative hit points.

use super::{OldSchool, TURN, strikes};
use crate::model::{CreatureId, Shift, Slug, State};
use crate::rules::combat::damage::{self, Blow};
use crate::rules::combat::health;
use crate::rules::combat::system::{HealthRules, Places};
use crate::rules::figures::{Figures, HealthFigures};
use crate::rules::{Ruling, Table};

impl HealthFigures for OldSchool {
    fn fixed_death(&self) -> Option<i32> {
        Some(-10)
    }

    fn state(&self, figures: &Figures, knocked_out: bool) -> State {
        figures.state_by_hit_points(knocked_out || figures.hp() == 0 && !figures.fights_on())
    }
}

impl HealthRules for OldSchool {
    fn treatment(&self) -> (i32, bool) {
        (2, true)
    }

    fn places(&self) -> Places {
        Places::Alike
    }

    fn place(&self, table: &mut Table, id: CreatureId, place: &Slug, lost: i32) -> Ruling {
        strikes::inflict(table, id, place, lost)
    }

    /// The blow that takes a creature below 0 is an incapacitating strike, if it is not one already.
    fn take(&self, table: &mut Table, id: CreatureId, blow: Blow, left: i32) -> Ruling {
        let Shift(before, after) = damage::tally(table, id, &blow, left)?;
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
    fn upkeep(
        &self,
        table: &mut Table,
        id: CreatureId,
        rounds: i32,
        _: bool,
        sinks: bool,
    ) -> Ruling {
        if !sinks {
            return Ok(());
        }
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
}
