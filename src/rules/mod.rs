//! The rules. Pure: no I/O and no wall clock, and every die comes from the caller.
//!
//! A rule is straight-line code over a [`Table`]. It asks for each roll or unknown figure as it
//! needs one, and stops with a [`Question`] when the GM has yet to answer.

pub mod anatomy;
pub mod arms;
pub mod assets;
pub mod catalog;
pub mod challenge;
pub mod choices;
mod digest;
pub mod downtime;
pub mod effects;
pub mod figures;
pub mod grid;
pub mod healing;
pub mod odds;
pub mod old_school;
pub mod opposed;
pub mod order;
pub mod pathfinder;
pub mod physician;
pub mod retraction;
mod roller;
pub mod roster;
pub mod rows;
pub mod soundness;
pub mod stance;
pub mod systems;
mod table;
pub mod tables;
pub mod timers;
pub mod torn_asunder;
pub mod turns;
pub mod vitality;

pub use roller::{Answer, Asks, Gm, Question, Reading, Roller};
pub use table::{ABANDONED, OnProgress, Refusal, Ruling, Stop, Table, refuse};
