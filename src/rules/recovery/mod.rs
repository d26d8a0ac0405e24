//! The time between fights: waiting, rest, a healer's care, and what they can be expected to do.

pub mod convalescence;
pub mod downtime;
pub mod heal_check;
pub mod needs;
mod period;
pub mod prognosis;
pub mod prosthetics;
mod rehearsal;
mod stretch;
pub mod system;
pub mod tending;

pub use stretch::{Activity, Pause, Stretch};
