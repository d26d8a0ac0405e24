//! The names of a save's files.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::store::{StoreError, atomic};

/// They sit behind any symbolic link, so that every name for a save has the same journal and lock.
#[derive(Clone, Debug)]
pub struct Files {
    pub snapshot: PathBuf,
    pub journal: PathBuf,
}

/// A file's length and the time of its last change.
pub type Stamp = (u64, SystemTime);

impl Files {
    pub fn of(path: &Path) -> Result<Self, StoreError> {
        let snapshot = atomic::behind_links(path);
        if snapshot.file_name().is_none() || snapshot.metadata().is_ok_and(|it| !it.is_file()) {
            return Err(StoreError::NotAFile { path: path.to_owned() });
        }
        Ok(Self { journal: snapshot.with_added_extension("journal"), snapshot })
    }

    /// The lock and the journal may be writable in a folder that can take no new snapshot.
    #[cfg(unix)]
    pub fn check_folder(&self) -> Result<(), StoreError> {
        let folder = self.snapshot.with_file_name(".");
        let access = rustix::fs::access(folder, rustix::fs::Access::WRITE_OK);
        access.map_err(|cause| refusal(&self.snapshot, cause.into()))
    }

    pub fn stamp(&self) -> Option<Stamp> {
        stamp(&self.snapshot)
    }

    /// An unused name under which to keep the journal: `fight.ron.journal.damaged-1`.
    pub fn aside(&self, reason: &str) -> PathBuf {
        let mut names = (1..).map(|n| self.journal.with_added_extension(format!("{reason}-{n}")));
        names.find(|name| !taken(name)).unwrap_or_default()
    }

    /// Moves aside a journal, if there is one, that belongs to some other history.
    pub fn retire_journal(&self) -> Result<(), StoreError> {
        match fs::rename(&self.journal, self.aside("old")) {
            Err(cause) if taken(&self.journal) => Err(StoreError::writing(&self.journal, cause)),
            _ => Ok(()),
        }
    }
}

pub fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = path.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

/// Whether anything has this name, if only a link that leads nowhere.
pub fn taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Why a save cannot be opened for writing.
pub fn refusal(path: &Path, cause: io::Error) -> StoreError {
    match cause.kind() {
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
            StoreError::ReadOnly { path: path.to_owned(), cause }
        }
        _ => StoreError::writing(path, cause),
    }
}
