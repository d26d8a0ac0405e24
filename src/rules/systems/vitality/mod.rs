//! Vitality and Wound Points, with attacks that are open-ended.

pub mod attack;
pub mod care;
pub mod garrote;
pub mod grid;
pub mod misses;
pub mod recovery;
pub mod sparring;
pub mod wound_points;

use crate::dice::{Dice, MOST_DICE};
use crate::model::{CreatureId, Fact, VitalityFact};
use crate::rules::Table;

pub struct Vitality;

crate::rules::engine::catalog::catalog!(Aftermath "vitality/conditions", Weapon "vitality/weapons");

/// The dice of a threat, and of a critical miss.
fn d05s(count: i32) -> Dice {
    match count.clamp(0, MOST_DICE as i32) {
        0 => Dice::flat(0),
        count => Dice::open(count as u16, 5),
    }
}

/// What its Wound Points add to a roll, which the log explains.
fn hindrance(table: &mut Table, id: CreatureId, exertion: bool) -> i32 {
    let wound_points = table[id].status.vitality.wound_points;
    if wound_points > 0 {
        log(table, id, VitalityFact::Hindered { wound_points, exertion });
    }
    -wound_points
}

fn log(table: &mut Table, id: CreatureId, fact: VitalityFact) {
    table.log(id, Fact::Vitality(fact));
}
