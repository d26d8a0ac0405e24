//! A fight: turns, attacks, damage and the effects that they set off.

pub mod afflictions;
pub mod attack;
pub mod bleeding;
pub mod botched_saves;
pub mod changeover;
pub mod checks;
pub mod conditions;
pub mod damage;
pub mod differences;
pub mod effects;
pub mod experience;
pub mod grid;
pub mod harm;
pub mod health;
pub mod location;
pub mod odds;
pub mod order;
pub mod presumed;
pub mod roster;
pub mod stance;
pub mod supplies;
pub mod system;
pub mod timers;
pub mod turns;
pub mod upkeep;
pub mod uses;
