//! Which weapons a disarm takes.

use itertools::Itertools;

use crate::model::{Attack, CreatureId, Decision, Instant, Slug};
use crate::rules::combat::effects::{self, Cause};
use crate::rules::engine::{Ruling, Table};

/// A check that is made by this much empties both hands.
const BOTH_HANDS: i32 = 10;

/// Plays the maneuver's `effects` for the weapon of the GM's choice. A script takes the first.
pub fn succeed(table: &mut Table, id: CreatureId, effects: &[Instant], mut cause: Cause) -> Ruling {
    let weapons: Vec<Attack> = table.figures(id).in_hand().cloned().collect();
    let names = weapons.iter().map(|it| it.name.clone()).unique().collect_vec();
    let index = match names.len() {
        2.. => table.choose(Decision::Weapon("disarm".into()), names.clone())?,
        _ => 0,
    };
    let taken = weapons.iter().find(|it| Some(&it.name) == names.get(index));
    cause.origin.weapon = taken.map(|it| Slug::new(&it.name));
    effects::happen(table, id, effects, &cause)?;

    // The other hand holds what is used in the same full attack.
    let other = taken.filter(|_| cause.margin >= Some(BOTH_HANDS)).and_then(|taken| {
        let is_beside = |it: &&Attack| (it.kind, it.routine) == (taken.kind, taken.routine);
        weapons.iter().filter(is_beside).find(|it| it.name != taken.name)
    });
    if let Some(other) = other {
        cause.origin.weapon = Some(Slug::new(&other.name));
        let disarmed = cause.ongoing(&"disarmed".into(), &table.encounter);
        table.status(id).ongoing.push(disarmed);
    }
    Ok(())
}
