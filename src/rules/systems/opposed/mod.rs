//! Defence rolls, armour that soaks damage, and hit points for each part of the body.

pub mod attack;
pub mod criticals;
pub mod grid;
pub mod parts;
pub mod shots;
mod spells;
pub mod surgery;

use crate::model::{CreatureId, Fact, OpposedFact};
use crate::rules::Table;

pub struct Opposed;

fn log(table: &mut Table, id: CreatureId, fact: OpposedFact) {
    table.log(id, Fact::Opposed(fact));
}
