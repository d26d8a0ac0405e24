//! What lies outside the open encounter: the library and the other saves.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use crate::command::Shelf;
use crate::model::{Encounter, Inputs, Sheet, folded};
use crate::store::{self, Home, Library};

pub struct Shelves {
    pub home: Home,
    pub library: Library,
    /// The folder of the open save.
    beside: PathBuf,
}

impl Shelves {
    pub fn new(home: Home, save: &Path) -> Self {
        let beside = save.parent().unwrap_or(save).to_owned();
        Self { library: Library::new(home.library()), home, beside }
    }
}

impl Shelf for Shelves {
    fn sheet(&self, name: &str) -> Result<Option<Sheet>, String> {
        let sheet = self.library.entry(name).map(|entry| entry.sheet()).transpose();
        Ok(sheet.map_err(|error| error.to_string())?.map(|sheet| (*sheet).clone()))
    }

    fn sheet_names(&self) -> Vec<String> {
        self.library.entries().map(|entry| entry.name.clone()).collect()
    }

    /// A path, else a save beside the open one, else one in the encounters folder.
    fn encounter(&self, name: &str) -> Result<Encounter, String> {
        let file = store::file_name(name);
        let paths = [
            name.into(),
            self.beside.join(name),
            self.beside.join(&file),
            self.home.encounters().join(&file),
            // A file that the GM has named, or an older Woundbook, may lack an escape.
            self.beside.join(name).with_added_extension("ron"),
            self.home.encounters().join(name).with_added_extension("ron"),
        ];
        let path = paths.iter().find(|path: &&PathBuf| path.is_file()).unwrap_or(&paths[0]);
        store::read(path).map_err(|error| error.to_string())
    }

    fn encounter_names(&self) -> Vec<String> {
        self.home.saves().iter().map(|path| store::name_of(path)).collect()
    }
}

/// Notes what a command takes from the shelves.
pub struct Noting<'a> {
    pub shelves: &'a Shelves,
    pub taken: RefCell<Inputs>,
}

impl Shelf for Noting<'_> {
    fn sheet(&self, name: &str) -> Result<Option<Sheet>, String> {
        self.shelves
            .sheet(name)
            .inspect(|sheet| self.taken.borrow_mut().sheets.extend(sheet.clone()))
    }

    fn sheet_names(&self) -> Vec<String> {
        self.shelves.sheet_names()
    }

    fn encounter(&self, name: &str) -> Result<Encounter, String> {
        let note =
            |it: &Encounter| self.taken.borrow_mut().saves.push((name.to_owned(), it.clone()));
        self.shelves.encounter(name).inspect(note)
    }

    fn encounter_names(&self) -> Vec<String> {
        self.shelves.encounter_names()
    }
}

/// The shelves as an earlier step found them.
pub struct Remembered<'a>(pub &'a Inputs);

impl Shelf for Remembered<'_> {
    fn sheet(&self, name: &str) -> Result<Option<Sheet>, String> {
        Ok(self.0.sheets.iter().find(|sheet| folded(&sheet.name) == folded(name)).cloned())
    }

    fn encounter(&self, name: &str) -> Result<Encounter, String> {
        let saved = self.0.saves.iter().find(|(known, _)| known == name);
        saved.map(|(_, it)| it.clone()).ok_or_else(|| format!("there is no save {name}"))
    }
}
