//! The one vocabulary in which wounds, conditions, traits and spells say what they do.
//!
//! The comment on each word is also its entry in the manual's reference of effects.

mod amount;
mod instant;
mod lasting;
mod modifier;
mod trigger;

pub use amount::*;
pub use instant::*;
pub use lasting::*;
pub use modifier::*;
pub use trigger::*;
