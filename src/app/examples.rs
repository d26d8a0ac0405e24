//! The encounters in `saves/`, which open as copies.

use std::path::{Path, PathBuf};

use super::{Session, Voice};
use crate::model::Encounter;
use crate::store::{self, Home, StoreError};

pub struct Example {
    pub name: &'static str,
    pub about: &'static str,
    text: &'static str,
    /// The commands that are played in a new copy, so that it opens with a log.
    pub opening: &'static [&'static str],
}

/// `build.rs` makes this list from `assets/examples.ron`.
pub const EXAMPLES: &[Example] = include!(concat!(env!("OUT_DIR"), "/examples.rs"));

impl Example {
    /// As it stands before its opening is played.
    pub fn encounter(&self) -> Result<Encounter, StoreError> {
        store::parse(self.text).map_err(|mistake| mistake.in_file(Path::new(self.name)))
    }

    /// Makes a copy among the GM's encounters, and plays the opening there with the same dice each time.
    pub fn copy_to(&self, home: &Home) -> Result<PathBuf, StoreError> {
        let path = home.add_save(self.name, &self.encounter()?)?;
        let mut session = Session::open(&path, home.clone(), Some(1), || {})?;
        // House rules may forbid a step. The example then opens where it has got to.
        _ = self.opening.iter().all(|line| session.run(line, Voice::default()).is_ok());
        session.save.flush().map(|()| path)
    }
}
