//! The six choices that make a rule system. Each has a module here, which is the one place that
//! sends a step of a fight to the system that the choice names.

pub mod attack_roll;
pub mod called_shots;
pub mod criticals;
pub mod fumbles;
pub mod health;
pub mod mixes;
pub mod recovery;
