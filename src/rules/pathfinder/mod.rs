//! Pathfinder's core: hit points, conditions, checks and attacks.

pub mod attack;
pub mod checks;
pub mod conditions;
pub mod damage;
pub mod health;
pub mod situation;
pub mod upkeep;
