//! Reads what 0.2.0 stored, as today's model.
//!
//! Old text is parsed to a syntax tree, the functions in `hooks.rs` bring the tree up to date, and
//! it is then read like a file of today's. Nothing is converted on disk: a save or a library file
//! takes the new format when it is next written, and a journal's old lines stay as they are.

mod hooks;
pub(super) mod journal;
mod parser;
mod printer;
mod rewrite;
mod tree;

use std::sync::Arc;

use serde::Deserialize;

pub use hooks::event;
use printer::Printed;
pub use tree::Node;

use super::Mistake;
use crate::model::{Creature, Encounter, Sheet};

/// `source` as `hook` leaves it.
pub fn migrated(source: &str, hook: impl FnOnce(&mut Node)) -> Result<Printed, Mistake> {
    let (attributes, mut root) = parser::parse(source)?;
    hook(&mut root);
    Ok(Printed::new(attributes, &root))
}

pub(super) fn save(source: &str) -> Result<Encounter, Mistake> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Save {
        #[serde(rename = "version")]
        _version: u32,
        encounter: Encounter,
    }
    let printed = migrated(source, |save| save.map("encounter", hooks::encounter))?;
    let Save { mut encounter, .. } = printed.read(source)?;
    let creatures = encounter.creatures.iter().cloned().map(completed);
    encounter.creatures = creatures.collect::<Vec<_>>().into();
    Ok(encounter)
}

/// A library file of format 1 is a bare sheet, without a version.
pub(super) fn library_file(source: &str) -> Result<Sheet, Mistake> {
    let mut sheet = migrated(source, hooks::sheet)?.read(source)?;
    hooks::complete_sheet(&mut sheet);
    Ok(sheet)
}

fn completed(mut creature: Creature) -> Arc<Creature> {
    hooks::complete_sheet(creature.sheet_mut());
    Arc::new(creature)
}
