//! Everything on disk.

mod atomic;
mod folder;
mod format;
pub mod format1;
mod home;
pub mod house_rules;
mod library;
mod mistake;
mod replacements;
mod save;
pub mod spells;
pub mod text;

use std::io;
use std::path::{Path, PathBuf};

pub use folder::{file_name, name_of};
pub use home::Home;
pub use library::{BUILT_IN, Library, LibraryEntry, Placement};
pub use mistake::Mistake;
pub use save::{
    Archive, Chronicle, Follower, OnNews, Past, SaveFile, Step, parse, read, read_archive,
    read_back_to, read_recent, rename, write_new,
};

use crate::rules::engine::validate::Flaw;

/// Each message is complete by itself: the file, the cause and what to do.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("There is no file {path}. Check the name and the folder.")]
    Missing { path: PathBuf },
    #[error("{path} is not an ordinary file. Give the name of a save, such as fight.ron.")]
    NotAFile { path: PathBuf },
    #[error("Cannot read {path}: {cause}. Check that it is a file that you may read.")]
    Read { path: PathBuf, cause: io::Error },
    #[error("Cannot write {path}: {cause}. {}", remedy(cause))]
    Write { path: PathBuf, cause: io::Error },
    #[error(
        "Cannot save to {path}: {cause}. Look at it with `woundbook show`, or copy it to a \
         folder that you can write to and open the copy."
    )]
    ReadOnly { path: PathBuf, cause: io::Error },
    #[error("{path} is larger than the limit of {limit} bytes. Check that it is the right file.")]
    TooLarge { path: PathBuf, limit: u64 },
    #[error("{path} is not {encoding} text. Save it as UTF-8 in your editor.")]
    NotText { path: PathBuf, encoding: &'static str },
    #[error("{path}, {mistake}. Correct it in an editor; the file has been left as it is.")]
    Mistake { path: PathBuf, mistake: Mistake },
    #[error(
        "{path} was written by a newer version of Woundbook (format {version}), and has been \
         left as it is. Update Woundbook to open it."
    )]
    Newer { path: PathBuf, version: u32 },
    #[error(
        "{path} is already open in another Woundbook. Close that one, or look at the encounter \
         with `woundbook show`."
    )]
    InUse { path: PathBuf },
    #[error("Cannot follow {path}: {cause}. Check that its folder exists.")]
    Unfollowable { path: PathBuf, cause: io::Error },
    #[error("No encounter has been played here yet. Give the name of a save, such as fight.ron.")]
    NoLast,
    #[error("{path} already exists. Choose another name.")]
    Exists { path: PathBuf },
    #[error(
        "{path} is damaged at byte {offset}, so the history stops here. The encounter is \
         unharmed: correct it with commands instead."
    )]
    Damaged { path: PathBuf, offset: u64 },
    #[error(
        "{flaw}, so that step cannot be reached. If a house-rule file is missing, put it back and \
         open the save again. The history is unharmed."
    )]
    Unreachable { flaw: Flaw },
    #[error(
        "The last actions in {path} cannot be played: {flaw}. If a house-rule file is missing, put \
         it back. To open the save without them and without its history, move that journal away."
    )]
    Unplayable { path: PathBuf, flaw: Flaw },
}

impl StoreError {
    fn reading(path: &Path, cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::NotFound => Self::Missing { path: path.to_owned() },
            _ => Self::Read { path: path.to_owned(), cause },
        }
    }

    fn writing(path: &Path, cause: io::Error) -> Self {
        Self::Write { path: path.to_owned(), cause }
    }
}

/// For a file that need not exist.
fn if_any<T>(read: Result<T, StoreError>) -> Result<Option<T>, StoreError> {
    match read {
        Err(StoreError::Missing { .. }) => Ok(None),
        read => read.map(Some),
    }
}

fn remedy(cause: &io::Error) -> &'static str {
    match cause.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => "Free some space on its disk.",
        io::ErrorKind::NotFound => "Check that its folder exists.",
        io::ErrorKind::InvalidFilename => "Choose a shorter or a plainer name.",
        _ => "Check that its disk is connected and that you may write there.",
    }
}
