//! The Masters of the Earth Physician's Handbook: d100 critical wounds, disease and medicine.
//!
//! Its tables survive only in part. Whatever takes the place of a lost value comes from
//! [`tables::STAND_INS`], and carries a [`Gap`](crate::model::Gap) that says so.

mod chart;
mod clauses;
mod course;
pub mod disease;
mod grid;
pub mod kits;
pub mod location;
pub mod medic;
pub mod remedies;
pub mod surgery;
pub mod tables;
mod validate;
pub mod wounds;

pub use grid::{BANDS, spot_of};
pub use wounds::injure;

use crate::model::{CreatureId, Fact, Finding};
use crate::rules::Table;

pub struct Physician;

fn note(table: &mut Table, id: CreatureId, finding: Finding) {
    table.log(id, Fact::Physician(finding));
}
