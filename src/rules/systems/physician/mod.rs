//! The Masters of the Earth Physician's Handbook: d100 critical wounds, disease and medicine.
//!
//! Its tables survive only in part. Whatever takes the place of a lost value comes from
//! [`tables::STAND_INS`], and carries a [`Gap`](crate::model::Gap) that says so.

mod care;
mod chart;
mod clauses;
mod course;
pub mod disease;
mod grid;
pub mod kits;
pub mod location;
mod magic;
pub mod medic;
pub mod remedies;
pub mod stores;
pub mod surgery;
pub mod tables;
mod validate;
pub mod wounds;

pub use grid::{BANDS, spot_of};
pub use wounds::injure;

use crate::model::{CreatureId, Fact, Finding};
use crate::rules::Table;

pub struct Physician;

crate::rules::engine::catalog::catalog!(Aftermath "physician/conditions");

fn note(table: &mut Table, id: CreatureId, finding: Finding) {
    table.log(id, Fact::Physician(finding));
}
