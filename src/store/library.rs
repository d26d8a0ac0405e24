//! The creature library: the built-in sheets, and the GM's own as one RON file each.
//!
//! A file's name is its creature's, so listing and searching read no file, and a mistake in one
//! file costs only that creature.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use super::home::{file_name, make_folder, name_of, pretty, ron_files};
use super::{Mistake, StoreError, text};
use crate::model::{Sheet, folded};
use crate::rules::assets::asset;
use crate::rules::soundness;

const LARGEST_SHEET: u64 = 16 << 20;

pub static BUILT_IN: LazyLock<Vec<Sheet>> = LazyLock::new(|| {
    let files: [Vec<Sheet>; 2] =
        [asset!("creatures/torn-asunder.ron"), asset!("creatures/staples.ron")];
    files.concat()
});

pub struct Library {
    folder: PathBuf,
    /// By folded name. Listed on first use, so that start-up does not wait for it.
    index: OnceCell<BTreeMap<String, Entry>>,
}

pub struct Entry {
    pub name: String,
    origin: Origin,
    sheet: RefCell<Option<Arc<Sheet>>>,
}

enum Origin {
    BuiltIn(&'static Sheet),
    File(PathBuf),
}

/// What became of a sheet that was offered to the library.
#[derive(Debug, PartialEq, Eq)]
pub struct Stored {
    /// Its own name, or `Name (2)` if a different creature had that.
    pub name: String,
    pub is_new: bool,
}

impl Entry {
    fn new(name: String, origin: Origin) -> (String, Self) {
        (folded(&name), Self { name, origin, sheet: RefCell::default() })
    }

    pub fn is_own(&self) -> bool {
        matches!(self.origin, Origin::File(_))
    }

    pub fn sheet(&self) -> Result<Arc<Sheet>, StoreError> {
        if let Some(sheet) = &*self.sheet.borrow() {
            return Ok(sheet.clone());
        }
        let sheet = match &self.origin {
            Origin::BuiltIn(sheet) => (*sheet).clone(),
            Origin::File(path) => {
                let text = text::read(path, LARGEST_SHEET)?;
                let sheet = Sheet { name: self.name.clone(), ..text::parse(path, &text)? };
                let located = |flaw: soundness::Flaw| {
                    Mistake::along(&text, &flaw.trail, flaw.message).in_file(path)
                };
                soundness::check_sheet(&sheet).map_err(located)?;
                sheet
            }
        };
        Ok(self.sheet.borrow_mut().insert(Arc::new(sheet)).clone())
    }
}

impl Library {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, index: OnceCell::new() }
    }

    /// The GM's own creature hides a built-in one of the same name.
    fn index(&self) -> &BTreeMap<String, Entry> {
        self.index.get_or_init(|| {
            let built_in =
                BUILT_IN.iter().map(|sheet| Entry::new(sheet.name.clone(), Origin::BuiltIn(sheet)));
            let own = ron_files(&self.folder)
                .into_iter()
                .map(|path| Entry::new(name_of(&path), Origin::File(path)));
            built_in.chain(own).collect()
        })
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.index().values()
    }

    pub fn entry(&self, name: &str) -> Option<&Entry> {
        self.index().get(&folded(name))
    }

    /// Lists the folder afresh on next use, for files that another program has added.
    pub fn refresh(&mut self) {
        self.index.take();
    }

    /// Keeps an imported sheet without overwriting anything. One from the same text is already
    /// there, with whatever the GM has since changed in it.
    pub fn import(&mut self, mut sheet: Sheet) -> Result<Stored, StoreError> {
        let own_name = sheet.name.clone();
        for copy in 2.. {
            let Some(entry) = self.entry(&sheet.name).filter(|entry| entry.is_own()) else { break };
            if entry.sheet().is_ok_and(|there| there.text == sheet.text) {
                return Ok(Stored { name: entry.name.clone(), is_new: false });
            }
            sheet.name = format!("{own_name} ({copy})");
        }
        let path = self.path_for(&sheet)?;
        // Syncing each of thousands would take a minute, and an import can be run again.
        let written = fs::write(&path, pretty(&path, &sheet)?);
        if let Err(cause) = written {
            _ = fs::remove_file(&path);
            return Err(StoreError::writing(&path, cause));
        }
        self.list(&sheet.name, path);
        Ok(Stored { name: sheet.name, is_new: true })
    }

    /// Keeps a sheet of the GM's making, in place of their own of that name.
    pub fn keep(&mut self, sheet: &Sheet) -> Result<(), StoreError> {
        let path = self.path_for(sheet)?;
        text::write(&path, &pretty(&path, sheet)?)?;
        self.list(&sheet.name, path);
        Ok(())
    }

    fn path_for(&self, sheet: &Sheet) -> Result<PathBuf, StoreError> {
        if let Some(Entry { origin: Origin::File(path), .. }) = self.entry(&sheet.name) {
            return Ok(path.clone());
        }
        make_folder(&self.folder)?;
        Ok(self.folder.join(file_name(&sheet.name)))
    }

    fn list(&mut self, name: &str, path: PathBuf) {
        if let Some(index) = self.index.get_mut() {
            index.extend([Entry::new(name.to_owned(), Origin::File(path))]);
        }
    }
}
