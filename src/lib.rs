//! Woundbook: a terminal combat tracker for fights with critical-wound rules.
//!
//! Each module imports only from those listed after it; `docs/architecture.md` is the tour.

pub mod cli;

pub mod ui;

pub mod serve;

pub mod export;

pub mod players;

pub mod app;

pub mod store;

pub mod import;

pub mod command;

pub mod text;

pub mod rules;

pub mod model;

pub mod dice;
