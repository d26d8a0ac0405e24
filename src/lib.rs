//! Woundbook: a terminal combat tracker for fights with critical-wound rules.
//!
//! Each module imports only from those listed after it; `docs/architecture.md` is the tour.

pub mod store;

pub mod import;

pub mod rules;

pub mod model;

pub mod dice;
