//! The rules. Pure: no I/O and no wall clock, and every die comes from the caller.
//!
//! A rule is straight-line code over a [`Table`]. It asks for each roll or unknown figure as it
//! needs one, and stops with a [`Question`] when the GM has yet to answer.
//!
//! Each folder imports only from those listed after it.

pub mod systems;

pub mod recovery;

pub mod combat;

pub mod validate;

pub mod figures;

pub mod engine;

pub use engine::{
    ABANDONED, Asks, Gm, Hint, Question, Reading, Reason, Refusal, Roller, Ruling, Stop, Table,
    refuse,
};
