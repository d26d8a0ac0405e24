//! Stat blocks, notes and other programs' files, read into sheets.
//!
//! Every source fills a [`StatBlock`]: `source` has a reader for each format, and gives those that
//! are text to `grammar`. `sheet` then makes a sheet of it, with the help of `specials`.
//! `docs/import.md` says what is read, what is guessed and what the limits are.

pub mod bytes;
mod draft;
mod error;
mod findings;
mod grammar;
mod kept;
pub mod likeness;
mod namesake;
mod page;
mod second_edition;
mod sheet;
mod source;
mod specials;
pub mod stat_block;
mod text;

use std::path::Path;

use crate::model::{ImportedSpell, Sheet};
pub use error::{ImportError, Problem, SourcePlace};
pub use kept::{upgrade_built_in, upgrade_imported};
pub use namesake::inherit;
use stat_block::StatBlock;

/// The largest file or paste in bytes, and the most that a portfolio may unpack to.
pub const LARGEST_FILE: usize = 32 << 20;
/// How many bytes of a creature's text are kept. Every copy of it in a save carries them.
pub const LONGEST_TEXT: usize = 50_000;
/// The most blocks or rows in one import.
pub const MOST_CREATURES: usize = 20_000;
/// The most columns of a spreadsheet. Excel holds no more.
pub const MOST_COLUMNS: usize = 16_384;
/// About the most bytes in one row of a spreadsheet.
pub const LONGEST_ROW: usize = 4 << 20;
/// The most tags, attributes or keys that are held at once: one creature's, and those outside any.
pub const MOST_TAGS: usize = 500_000;
/// The most lines of a text, not counting blank ones.
pub const MOST_LINES: usize = 3_000_000;
/// About how many bytes the creatures of one import may take. A few letters make a whole attack.
pub const MOST_MEMORY: usize = 150 << 20;
/// How many folders deep notes are looked for.
pub const DEEPEST_FOLDER: usize = 16;
/// The most entries in a folder and those below it.
pub const MOST_FILES: usize = 50_000;

/// What a text, file or folder held. It has at least one creature or spell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Import {
    pub creatures: Vec<Imported>,
    pub spells: Vec<ImportedSpell>,
    pub problems: Vec<Problem>,
    /// What holds for a whole file, such as a column that it lacks.
    pub remarks: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Imported {
    pub sheet: Sheet,
    /// Short sentences on what was missing, unreadable or guessed.
    pub doubts: Vec<String>,
}

/// Reads a paste in any format but a portfolio's.
pub fn read_text(text: &str) -> Result<Import, ImportError> {
    source::read_text(text, Path::new(""))?.finish()
}

/// Reads what a file holds. Its name settles only what its content leaves open.
pub fn read_bytes(bytes: Vec<u8>, name: &Path) -> Result<Import, ImportError> {
    source::read_bytes(bytes, name)?.finish()
}

/// Reads a file, or a folder of them.
pub fn read_path(path: &Path) -> Result<Import, ImportError> {
    source::read_path(path)?.finish()
}

/// The stat block in the text that was kept with an imported sheet.
pub fn read_kept(sheet: &Sheet) -> Result<StatBlock, String> {
    grammar::read_kept(Some(&sheet.name), &sheet.text)
}

impl StatBlock {
    /// Its sheet, with the standard layout for a text.
    pub fn into_sheet(self) -> Result<Sheet, String> {
        draft::DraftSheet::printed(self).map(|draft| draft.sheet)
    }
}
