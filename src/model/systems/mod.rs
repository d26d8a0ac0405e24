//! What each rule system keeps of a creature, and the facts that only it logs.

mod old_school;
mod opposed;
mod physician;
mod torn_asunder;
mod vitality;

pub use old_school::*;
pub use opposed::*;
pub use physician::*;
pub use torn_asunder::*;
pub use vitality::*;
