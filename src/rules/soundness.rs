//! Finds what is well-formed RON and still no encounter: the mistakes of a hand edit.

use crate::model::{Encounter, Sheet};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Flaw {
    pub message: String,
    /// Pieces of text that lead to the mistake in a file, each found after the one before.
    pub trail: Vec<String>,
}

pub fn check(encounter: &Encounter) -> Result<(), Flaw> {
    encounter.creatures.iter().try_for_each(|creature| check_sheet(&creature.sheet))
}

pub fn check_sheet(sheet: &Sheet) -> Result<(), Flaw> {
    if (1..=crate::dice::LARGEST_FIGURE).contains(&sheet.max_hp) {
        return Ok(());
    }
    let trail = vec![sheet.name.clone(), "max_hp".into()];
    Err(Flaw { message: format!("{}: max_hp is out of range", sheet.name), trail })
}
