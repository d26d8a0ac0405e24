//! What every rule works with: the table, the dice, and the rule tables with their checks.

pub mod anatomy;
pub mod assets;
pub mod attack_notation;
pub mod catalog;
mod digest;
mod roller;
mod ruling;
mod table;
pub mod validate;

pub use digest::Digest;
pub use roller::{Asks, Gm, Question, Reading, Reason, Roller};
pub use ruling::{Hint, Refusal, Ruling, Stop, refuse};
pub use table::{ABANDONED, Deferred, Weighing, Table};
