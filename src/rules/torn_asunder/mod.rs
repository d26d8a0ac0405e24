//! Torn Asunder's critical wounds, from the blow to the day that they close.

pub mod bleeding;
pub mod botches;
pub mod called_shots;
mod critical;
mod entries;
pub mod fumbles;
pub mod location;
pub mod templates;
mod wounds;

pub use critical::{Base, Critical, Edge, Force, MARGINS, critical, shatter, wound_at};
pub use entries::{
    bands, boxes, called, cell, effects, entry_names, is_entry, is_graded, lasting, mark,
};
use location::in_reach;
pub use wounds::{
    Wounding, close, close_clean, count_down, count_losses, lose, mend, replace, wound,
};
