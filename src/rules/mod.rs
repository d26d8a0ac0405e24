//! The rules. Pure: no I/O and no wall clock, and every die comes from the caller.

pub mod arms;
pub mod assets;
pub mod soundness;
