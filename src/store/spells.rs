//! The GM's imported spells, as one RON file each, so that naming a spell reads no other.

use std::fs;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::folder::{file_name, make_folder, name_of, ron_files};
use super::format::VERSION;
use super::text::{self, LARGEST_SETTING};
use super::{Home, StoreError};
use crate::model::{ImportedSpell, Slug};
use crate::rules::engine::spellbook::{self, SpellSource};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SpellFile {
    version: u32,
    spell: ImportedSpell,
}

struct SpellFolder(PathBuf);

impl SpellSource for SpellFolder {
    fn names(&self) -> Vec<Slug> {
        ron_files(&self.0).iter().map(|path| Slug::new(&name_of(path))).collect()
    }

    fn spell(&self, name: &str) -> Option<ImportedSpell> {
        let path = Some(self.0.join(file_name(name))).filter(|it| it.is_file())?;
        let read = text::read(&path, LARGEST_SETTING).and_then(|it| text::parse(&path, &it));
        // The mistake is shown wherever the spell's text would be.
        let unread = |error: StoreError| ImportedSpell {
            text: vec![format!("Import this spell again: {error}")],
            ..ImportedSpell::default()
        };
        let spell = read.map_or_else(unread, |it: SpellFile| it.spell);
        Some(ImportedSpell { name: Slug::new(name), ..spell })
    }
}

/// Makes the imported spells known to the rules. It reads none of them.
pub fn open(home: &Home) {
    if home.spells().is_dir() {
        spellbook::open(SpellFolder(home.spells()));
    }
}

/// Keeps these in place of any earlier import of the same names.
pub fn keep(home: &Home, spells: Vec<ImportedSpell>) -> Result<(), StoreError> {
    make_folder(&home.spells())?;
    for spell in spells {
        let path = home.spells().join(file_name(&spell.name));
        let text = text::pretty(&path, &SpellFile { version: VERSION, spell })?;
        // Syncing each of thousands would take a minute, and an import can be run again.
        fs::write(&path, text + "\n").map_err(|cause| StoreError::writing(&path, cause))?;
    }
    open(home);
    Ok(())
}
