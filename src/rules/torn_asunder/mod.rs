//! Torn Asunder's critical wounds, from the blow to the day that they close.

pub mod bleeding;
pub mod care;
mod critical;
mod entries;
mod wounds;

pub use critical::{Base, Critical, critical};
pub use entries::{ENTRIES, bands, called, effects, lasting, mark};
pub use wounds::{Wounding, afflict, close, mend, wound};
