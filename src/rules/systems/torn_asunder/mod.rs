//! Torn Asunder's critical wounds, from the blow to the day that they close.

mod blood;
pub mod called_shots;
mod care;
mod critical;
mod cures;
pub mod difficulty;
pub mod entries;
pub mod fumbles;
mod record;
pub mod scars;
mod wounds;

pub use critical::MARGINS;

use crate::rules::engine::catalog::catalog;

pub struct TornAsunder;

catalog!(
    Aftermath "torn-asunder/aftermaths",
    Feat "torn-asunder/feats",
    Ability "torn-asunder/abilities",
    Weapon "torn-asunder/weapons",
    Armour "torn-asunder/armor",
    Item "torn-asunder/items",
    Remedy "torn-asunder/remedies",
    Prosthetic "torn-asunder/prosthetics",
    Spell "torn-asunder/spells",
    Tactic "torn-asunder/tactics",
);

crate::rules::combat::templates::templates!("torn-asunder/templates");
