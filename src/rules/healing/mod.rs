//! Torn Asunder's healing chapter, and Pathfinder's poisons and diseases.

pub mod afflictions;
pub mod care;
pub mod convalescence;
mod cures;
pub mod difficulty;
pub mod prognosis;
pub mod prosthetics;
pub mod remedies;
pub mod scars;
pub mod supplies;
pub mod tending;

pub use cures::credit;

use super::Table;
use crate::model::{CreatureId, Fact, Nursing};

fn note(table: &mut Table, id: CreatureId, nursing: Nursing) {
    table.log(id, Fact::Nursed(nursing));
}
