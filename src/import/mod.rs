//! Stat blocks and other programs' files, read into sheets.
//!
//! `source` turns every format into a `Page` of plain lines, and `block` is the one grammar that
//! reads a page. `docs/import.md` says what is read, what is guessed and what the limits are.

mod block;
mod body;
pub mod bytes;
mod page;
mod source;

use std::path::{Path, PathBuf};
use std::{fmt, io};

use crate::model::Sheet;

/// The largest file or paste in bytes, and the most that a portfolio may unpack to.
pub const LARGEST_FILE: usize = 32 << 20;
/// How many bytes of a creature's text are kept. Every copy of it in a save carries them.
pub const LONGEST_TEXT: usize = 50_000;
/// The most blocks or rows in one import.
pub const MOST_CREATURES: usize = 20_000;
/// The most columns of a spreadsheet, or names of elements in XML. Excel holds no more.
pub const MOST_COLUMNS: usize = 16_384;
/// The most tags and attributes in XML, which is held as a tree.
pub const MOST_TAGS: usize = 4_000_000;
/// How many folders deep notes are looked for.
pub const DEEPEST_FOLDER: usize = 16;
/// The most entries in a folder and those below it.
pub const MOST_FILES: usize = 50_000;

/// What a text, file or folder held. It has at least one creature.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Import {
    pub creatures: Vec<Imported>,
    pub problems: Vec<Problem>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Imported {
    pub sheet: Sheet,
    /// Short sentences on what was missing, unreadable or guessed.
    pub doubts: Vec<String>,
}

/// A block, row or file that was left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub place: SourcePlace,
    pub reason: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SourcePlace {
    /// Set for a file inside the folder or portfolio that was read.
    pub file: Option<PathBuf>,
    /// Counted from 1.
    pub line: Option<usize>,
}

/// Why nothing was imported. The caller knows the path that it asked for, so none is named.
#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error("cannot be read: {0}")]
    Io(io::Error),
    #[error("it is larger than the limit of {} MB: split it", LARGEST_FILE >> 20)]
    TooLarge,
    #[error("it holds more than {MOST_FILES} files: import a folder inside it")]
    TooManyFiles,
    #[error("it holds more than {MOST_CREATURES} creatures: import it in parts")]
    TooManyCreatures,
    #[error("it has more than {MOST_COLUMNS} columns or kinds of element: delete those not needed")]
    TooManyColumns,
    #[error("it has more than {MOST_TAGS} tags and attributes: split it")]
    TooManyTags,
    #[error(
        "it is not UTF-8 text, or holds NUL bytes: save it as UTF-8, or copy the stat block and paste it"
    )]
    NotText,
    #[error("it is empty")]
    Empty,
    #[error("no stat block was found: one needs a name, and lines such as `AC 15` and `hp 22`")]
    NoStatBlock,
    #[error("the header on line {line} has no {column} column")]
    MissingColumn { line: usize, column: &'static str },
    #[error("it has a header and no rows")]
    NoRows,
    #[error("it is not well-formed XML: {0}")]
    Xml(#[from] roxmltree::Error),
    #[error("it is a damaged archive: {0}")]
    Zip(#[from] zip::result::ZipError),
    #[error(
        "it is no Hero Lab portfolio with stat blocks: save a portfolio again in Hero Lab, a \
         spreadsheet as CSV, or a document as text"
    )]
    NoPortfolio,
    /// There were blocks, rows or files, and each had a problem.
    #[error("{}", first_of(.0))]
    AllRefused(Vec<Problem>),
}

impl From<io::Error> for ImportError {
    fn from(cause: io::Error) -> Self {
        if cause.kind() == io::ErrorKind::FileTooLarge { Self::TooLarge } else { Self::Io(cause) }
    }
}

/// Reads a paste: stat blocks as plain text, Markdown or HTML, a spreadsheet, or XML.
pub fn read_text(text: &str) -> Result<Import, ImportError> {
    source::read_text(text)?.or_refusal()
}

/// Reads a file of any kind that [`read_text`] reads, a Hero Lab portfolio, or a folder of them.
pub fn read_path(path: &Path) -> Result<Import, ImportError> {
    source::read_path(path)?.or_refusal()
}

impl Import {
    fn add(
        &mut self,
        line: Option<usize>,
        read: Result<Imported, String>,
    ) -> Result<(), ImportError> {
        match read {
            Ok(creature) => self.creatures.push(creature),
            Err(reason) => {
                self.problems.push(Problem { place: SourcePlace { file: None, line }, reason });
            }
        }
        if self.creatures.len() + self.problems.len() > MOST_CREATURES {
            return Err(ImportError::TooManyCreatures);
        }
        Ok(())
    }

    /// Takes in what one file of a folder or portfolio held.
    fn add_file(
        &mut self,
        file: &Path,
        read: Result<Self, ImportError>,
    ) -> Result<(), ImportError> {
        let mut inner = Self::default();
        match read.and_then(Self::or_refusal) {
            Ok(read) => inner = read,
            Err(ImportError::AllRefused(problems)) => inner.problems = problems,
            Err(error) => inner.add(None, Err(error.to_string()))?,
        }
        for Problem { place, .. } in &mut inner.problems {
            place.file = Some(place.file.take().map_or(file.into(), |entry| file.join(entry)));
        }
        self.creatures.append(&mut inner.creatures);
        self.problems.append(&mut inner.problems);
        if self.creatures.len() > MOST_CREATURES {
            Err(ImportError::TooManyCreatures)
        } else {
            Ok(())
        }
    }

    fn or_refusal(self) -> Result<Self, ImportError> {
        match (&*self.creatures, &*self.problems) {
            ([], []) => Err(ImportError::NoStatBlock),
            ([], _) => Err(ImportError::AllRefused(self.problems)),
            _ => Ok(self),
        }
    }
}

fn first_of(problems: &[Problem]) -> String {
    match problems {
        [] => ImportError::NoStatBlock.to_string(),
        [only] => only.to_string(),
        [first, rest @ ..] => format!("{first} (and {} more refused)", rest.len()),
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.place.file {
            write!(f, "{}: ", page::tidy(&file.to_string_lossy()))?;
        }
        if let Some(line) = self.place.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.reason)
    }
}
