//! The six choices that make a rule system. Each has a module here, which sends a step of a fight
//! to the system that the choice names.
//!
//! A choice that changes only one figure or one line of a shared rule is read where that is worked
//! out: in `figures`, `stance`, `order`, `turns` and `pathfinder::health`. `odds::walk` reads them
//! for its short cuts.

pub mod attack_roll;
pub mod called_shots;
pub mod criticals;
pub mod fumbles;
pub mod grid;
pub mod health;
pub mod mixes;
pub mod recovery;
