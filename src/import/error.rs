//! Why a file, or one creature in it, was left out.

use std::path::PathBuf;
use std::{fmt, io};

use super::text::tidy;
use super::{
    LARGEST_FILE, MOST_COLUMNS, MOST_CREATURES, MOST_FILES, MOST_LINES, MOST_MEMORY, MOST_TAGS,
};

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
    #[error("it has more than {MOST_COLUMNS} columns: delete those not needed")]
    TooManyColumns,
    #[error("it has a row of more than {} MB: is a quote never closed?", super::LONGEST_ROW >> 20)]
    LongRow,
    #[error("it has more than {MOST_TAGS} tags or keys in one creature, or outside any: split it")]
    TooManyTags,
    #[error("it has more than {MOST_LINES} lines: split it")]
    TooManyLines,
    #[error("its creatures would take more than {} MB: import it in parts", MOST_MEMORY >> 20)]
    TooHeavy,
    #[error(
        "it is no text, or has bytes that are none: save it again as text, or copy the stat block and paste it"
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
    Xml(String),
    #[error("it is not well-formed JSON: {0}")]
    Json(serde_json::Error),
    #[error(
        "it is a character sheet with its labels under their figures, which cannot be told apart: \
         export a stat block or XML instead"
    )]
    LabelsBelow,
    #[error("no row has the titles `Name` and `HP`, between commas, semicolons or tabs")]
    NoHeader,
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
            write!(f, "{}: ", tidy(&file.to_string_lossy()))?;
        }
        if let Some(line) = self.place.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.reason)
    }
}
