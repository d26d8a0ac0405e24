//! What every rule works with: the table, the dice, and the rule tables with their checks.

pub mod anatomy;
pub mod assets;
pub mod attack_notation;
pub mod catalog;
pub mod classes;
mod definition;
mod roller;
mod ruling;
pub mod spellbook;
mod table;
pub mod validate;
mod wait_log;

pub use roller::{Asks, Gm, Question, Reading, Reason, Roller};
pub use ruling::{Hint, Refusal, Ruling, Stop, refuse};
pub use table::{ABANDONED, Deferred, Table, Weighing};
pub use wait_log::WaitLog;
