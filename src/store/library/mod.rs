//! The creature library: the built-in sheets, and the GM's own as one RON file each.
//!
//! A file's name is its creature's, so listing and searching read no file, and a mistake in one
//! file costs only that creature. Only a name too long for a file is read from inside it.

mod copies;

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use serde::Deserialize;

use super::folder::{file_name, make_folder, name_of, ron_files};
use super::format::{self, VERSION};
use super::{Mistake, StoreError, format1, text};
use crate::import;
use crate::model::{Sheet, folded};
use crate::rules::engine::assets::asset;
use crate::rules::engine::validate::{Flaw, check_sheet};
use copies::Copies;

const LARGEST_SHEET: u64 = 16 << 20;
/// File systems take 255 bytes, and replacing a file adds some to its name.
const LONGEST_FILE_NAME: usize = 240;
/// Stands for the rest of a name that is too long. No name that fits is escaped to this.
const CUT: &str = "%~";

pub static BUILT_IN: LazyLock<Vec<Sheet>> = LazyLock::new(|| {
    let files: [Vec<Sheet>; 4] = [
        asset!("creatures/torn-asunder.ron"),
        asset!("creatures/staples.ron"),
        asset!("creatures/summoned.ron"),
        asset!("creatures/elementals.ron"),
    ];
    files.into_iter().flatten().collect()
});

pub struct Library {
    folder: PathBuf,
    /// By folded name. Listed on first use, so that start-up does not wait for it.
    index: OnceCell<BTreeMap<String, LibraryEntry>>,
    /// By folded stem, so that each of thousands of namesakes need not be compared with the rest.
    copies: HashMap<String, Copies>,
}

pub struct LibraryEntry {
    pub name: String,
    origin: Origin,
    sheet: RefCell<Option<Arc<Sheet>>>,
    /// Its file has been read, and is of an earlier release.
    is_old: Cell<bool>,
}

enum Origin {
    BuiltIn(&'static Sheet),
    File(PathBuf),
}

/// What became of a sheet that was offered to the library.
#[derive(Debug, PartialEq, Eq)]
pub struct Placement {
    /// Its own name, or `Name (2)` if a different creature had that.
    pub name: String,
    pub is_new: bool,
    /// What it kept or hides of a built-in creature of its name.
    pub remark: Option<String>,
}

impl LibraryEntry {
    fn new(name: String, origin: Origin) -> (String, Self) {
        (folded(&name), Self { name, origin, sheet: RefCell::default(), is_old: Cell::new(false) })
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
                self.is_old.set(format::version_of(&text).is_none());
                let sheet = Sheet { name: self.name.clone(), ..parse(path, &text)? };
                let located =
                    |flaw: Flaw| Mistake::along(&text, &flaw.trail, flaw.message).in_file(path);
                check_sheet(&sheet).map_err(located)?;
                sheet
            }
        };
        Ok(self.sheet.borrow_mut().insert(Arc::new(sheet)).clone())
    }
}

impl Library {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, index: OnceCell::new(), copies: HashMap::new() }
    }

    /// The GM's own creature hides a built-in one of the same name.
    fn index(&self) -> &BTreeMap<String, LibraryEntry> {
        self.index.get_or_init(|| {
            let built_in = BUILT_IN.iter().map(|it| (it.name.clone(), Origin::BuiltIn(it)));
            let own =
                ron_files(&self.folder).into_iter().map(|it| (name_in(&it), Origin::File(it)));
            built_in.chain(own).map(|(name, origin)| LibraryEntry::new(name, origin)).collect()
        })
    }

    pub fn entries(&self) -> impl Iterator<Item = &LibraryEntry> {
        self.index().values()
    }

    pub fn entry(&self, name: &str) -> Option<&LibraryEntry> {
        self.index().get(&folded(name))
    }

    /// Lists the folder afresh on next use, for files that another program has added.
    pub fn refresh(&mut self) {
        self.index.take();
        self.copies.clear();
    }

    /// Keeps an imported sheet without overwriting anything. One from the same text is already
    /// there, with whatever the GM has since changed in it.
    pub fn import(&mut self, mut sheet: Sheet) -> Result<Placement, StoreError> {
        let mut place = self.place_for(&sheet);
        if !place.is_new {
            return Ok(place);
        }
        place.remark = Self::inherit(&mut sheet).filter(|_| self.own(&sheet.name).is_none());
        sheet.name.clone_from(&place.name);
        let path = self.path_for(&sheet)?;
        let text = render(&path, &sheet)?;
        // Syncing each of thousands would take a minute, and an import can be run again.
        let written = File::create_new(&path).and_then(|mut file| {
            file.write_all(text.as_bytes()).inspect_err(|_| _ = fs::remove_file(&path))
        });
        written.map_err(|cause| StoreError::writing(&path, cause))?;
        self.list(&sheet.name, path);
        Ok(place)
    }

    /// Gives an import what it lacks of the built-in creature that it would hide, and says so.
    pub fn inherit(sheet: &mut Sheet) -> Option<String> {
        static BY_NAME: LazyLock<HashMap<String, &Sheet>> =
            LazyLock::new(|| BUILT_IN.iter().map(|sheet| (folded(&sheet.name), sheet)).collect());
        import::inherit(sheet, BY_NAME.get(&folded(&sheet.name))?)
    }

    /// The namesake that has the sheet's text, or else the first name that is free.
    fn place_for(&mut self, sheet: &Sheet) -> Placement {
        let Some(first) = self.own(&sheet.name) else {
            return Placement { name: sheet.name.clone(), is_new: true, remark: None };
        };
        let mut alone = Copies::default();
        alone.add(first);
        if let Some(name) = alone.name_of(&sheet.text) {
            return Placement { name, is_new: false, remark: None };
        }
        let stem: String =
            sheet.name.chars().take(Sheet::LONGEST_NAME - " (99999)".len()).collect();
        let mut copies = self.copies.remove(&folded(&stem)).unwrap_or_default();
        let place = loop {
            if let Some(name) = copies.name_of(&sheet.text) {
                break Placement { name, is_new: false, remark: None };
            }
            let name = format!("{stem} ({})", copies.count + 2);
            let Some(entry) = self.own(&name) else {
                break Placement { name, is_new: true, remark: None };
            };
            copies.add(entry);
            copies.count += 1;
        };
        self.copies.insert(folded(&stem), copies);
        place
    }

    fn own(&self, name: &str) -> Option<&LibraryEntry> {
        self.entry(name).filter(|entry| entry.is_own())
    }

    /// Keeps a sheet of the GM's making, in place of their own of that name.
    pub fn keep(&mut self, sheet: &Sheet) -> Result<(), StoreError> {
        let path = self.path_for(sheet)?;
        text::write(&path, &render(&path, sheet)?)?;
        self.copies.clear();
        self.list(&sheet.name, path);
        Ok(())
    }

    /// Deletes the GM's own creature of this name. It is listed until [`Self::refresh`].
    pub fn remove(&mut self, name: &str) -> Result<(), StoreError> {
        if let Some(LibraryEntry { origin: Origin::File(path), .. }) = self.entry(name) {
            fs::remove_file(path).map_err(|cause| StoreError::writing(path, cause))?;
        }
        Ok(())
    }

    fn path_for(&self, sheet: &Sheet) -> Result<PathBuf, StoreError> {
        if let Some(LibraryEntry { origin: Origin::File(path), .. }) = self.entry(&sheet.name) {
            return Ok(path.clone());
        }
        make_folder(&self.folder)?;
        Ok(self.folder.join(file_for(&sheet.name)))
    }

    fn list(&mut self, name: &str, path: PathBuf) {
        if let Some(index) = self.index.get_mut() {
            index.extend([LibraryEntry::new(name.to_owned(), Origin::File(path))]);
        }
    }
}

fn parse(path: &Path, text: &str) -> Result<Sheet, StoreError> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct LibraryFile {
        #[serde(rename = "version")]
        _version: u32,
        sheet: Sheet,
    }
    match format::version_of(text) {
        None => format1::library_file(text).map_err(|mistake| mistake.in_file(path)),
        version => {
            format::refuse_newer(path, version)?;
            text::parse(path, text).map(|LibraryFile { sheet, .. }| sheet)
        }
    }
}

fn render(path: &Path, sheet: &Sheet) -> Result<String, StoreError> {
    Ok(format!("(version: {VERSION}, sheet: {})\n", text::pretty(path, sheet)?))
}

fn file_for(name: &str) -> String {
    let whole = file_name(name);
    if whole.len() <= LONGEST_FILE_NAME {
        return whole;
    }
    let ending = format!("{CUT}{:08x}.ron", crc32fast::hash(name.as_bytes()));
    whole[..whole.floor_char_boundary(LONGEST_FILE_NAME - ending.len())].to_owned() + &ending
}

fn name_in(path: &Path) -> String {
    let is_cut = path.file_name().is_some_and(|name| name.to_string_lossy().contains(CUT));
    let read = || parse(path, &text::read(path, LARGEST_SHEET).ok()?).ok();
    is_cut.then(read).flatten().map_or_else(|| name_of(path), |sheet| sheet.name)
}
