//! Initiative on a d10, the lowest first.

use std::sync::Arc;

use itertools::Itertools;

use crate::dice::LARGEST_FIGURE;
use crate::model::{Creature, CreatureId, Encounter, Stat};
use crate::rules::combat::order;
use crate::rules::{Ruling, Table};

/// As a round begins, moves everyone whose penalty has changed since they took their place.
pub fn reorder(table: &mut Table) -> Ruling {
    let touched = |it: &&Creature| {
        let status = &it.status;
        !status.ongoing.is_empty() || !status.strikes.is_empty() || status.turn.lag != 0
    };
    for id in table.encounter.creatures.iter().filter(touched).map(|it| it.id).collect_vec() {
        let change = lag(table, id) - table[id].status.turn.lag;
        if let Some(seat) = table.encounter.seat_of(id).filter(|_| change != 0) {
            order::set(table, &[id], table.encounter.order[seat].initiative + change)?;
        }
    }
    Ok(())
}

/// What its conditions and wounds add to its initiative.
pub fn lag(table: &Table, id: CreatureId) -> i32 {
    -table.figures(id).bonus_to(Stat::Init).value().clamp(-LARGEST_FIGURE, LARGEST_FIGURE)
}

/// When the order changes direction, the numbers are turned round so that nobody's place changes.
pub fn mirror(encounter: &mut Encounter) {
    if let [first, .., last] = encounter.order[..] {
        for place in Arc::make_mut(&mut encounter.order) {
            place.initiative = first.initiative + last.initiative - place.initiative;
        }
    }
}
