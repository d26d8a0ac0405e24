//! The encounters in `saves/`, which open as copies.

use std::path::Path;

use crate::model::Encounter;
use crate::store::{self, StoreError};

pub struct Example {
    pub name: &'static str,
    pub about: &'static str,
    text: &'static str,
}

/// `build.rs` makes this list from `assets/examples.ron`.
pub const EXAMPLES: &[Example] = include!(concat!(env!("OUT_DIR"), "/examples.rs"));

impl Example {
    pub fn encounter(&self) -> Result<Encounter, StoreError> {
        store::parse(self.text).map_err(|mistake| mistake.in_file(Path::new(self.name)))
    }
}
