//! Carrying a creature from one way of counting health to another, at no cost to it.

use super::health;
use crate::model::{CreatureId, Fact, Ruleset, Shift};
use crate::rules::engine::Table;
use crate::rules::figures::Figures;

/// Keeps the hit points that the creature had under the `former` rules, and keeps it alive.
pub fn carry_over(table: &mut Table, id: CreatureId, former: &Ruleset) {
    if former.health == table.encounter.rules.health || table[id].status.dead {
        return;
    }
    let (was, is) = (Figures::of(&table[id], former), table.figures(id));
    let (before, owed) = (was.hp(), was.con_for_hit_points() - is.con_for_hit_points());
    if owed != 0 {
        table.status(id).con_offset += owed;
    }
    table.encounter.rules.health().admit(table, id);
    let after = table.figures(id).hp();
    if after != before {
        table.log(id, Fact::Recovered { hp: Shift(before, after) });
    }
    health::log_state(table, id);
}

/// Raises it to the fewest hit points that it can live with, if it has fewer.
pub fn keep_alive(table: &mut Table, id: CreatureId, least: i32) {
    let figures = table.figures(id);
    let (short, whole) = (least - figures.hp(), figures.whole_hp());
    if short > 0 && !figures.regenerates() {
        let status = table.status(id);
        status.hp = (status.hp + short).min(whole);
    }
}
