//! Files for people and for programs.

pub mod json;
pub mod plain;
pub mod sheets;
