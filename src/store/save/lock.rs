//! The right to write a save. The system takes it back if the process dies.
//!
//! It is held twice. A file beside the save reaches other users and machines, but it can be deleted,
//! and its file system may have no locks. A file in this machine's own scratch folder covers both.
//! Neither the snapshot nor the journal can be locked: they are replaced, and on Windows and in
//! shared folders a lock would shut readers out.

use std::fs::{self, File, TryLockError};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};

use directories::BaseDirs;

use super::files::{refusal, taken};
use crate::store::StoreError;
use crate::store::staged::{hidden, is_refusal};

pub struct Lock {
    save: PathBuf,
    beside: Option<Held>,
    _local: Option<Held>,
}

struct Held {
    file: File,
    path: PathBuf,
    /// The file goes when the lock does.
    is_passing: bool,
}

impl Lock {
    pub fn take(save: &Path) -> Result<Self, StoreError> {
        let local = match local_path(save).map(|path| Held::take(path, true)) {
            Some(Err(TryLockError::WouldBlock)) => return Err(in_use(save)),
            other => other.and_then(Result::ok).flatten(),
        };
        Ok(Self { save: save.to_owned(), beside: beside(save)?, _local: local })
    }

    /// Makes the file beside the save again if it has been deleted.
    pub fn renew(&mut self) -> Result<(), StoreError> {
        if self.beside.as_ref().is_some_and(|held| !taken(&held.path)) {
            self.beside = beside(&self.save)?;
        }
        Ok(())
    }

    /// For a save that is gone.
    pub fn remove(mut self) {
        self.beside.iter_mut().for_each(|held| held.is_passing = true);
    }
}

fn beside(save: &Path) -> Result<Option<Held>, StoreError> {
    Held::take(hidden(save, "lock"), false).map_err(|error| match error {
        TryLockError::WouldBlock => in_use(save),
        TryLockError::Error(cause) => refusal(save, cause),
    })
}

/// Named after the save's true path, so that every way of spelling it leads here.
fn local_path(save: &Path) -> Option<PathBuf> {
    let in_folder = || Some(save.with_file_name(".").canonicalize().ok()?.join(save.file_name()?));
    let mut hasher = DefaultHasher::new();
    save.canonicalize().ok().or_else(in_folder)?.hash(&mut hasher);
    let own = BaseDirs::new().and_then(|it| it.runtime_dir().map(Path::to_owned));
    let folder = own.filter(|folder| folder.is_dir()).unwrap_or_else(std::env::temp_dir);
    Some(folder.join(format!("woundbook-{:016x}.lock", hasher.finish())))
}

fn in_use(save: &Path) -> StoreError {
    StoreError::InUse { path: save.to_owned() }
}

impl Held {
    /// `None` on a file system without locks.
    fn take(path: PathBuf, is_passing: bool) -> Result<Option<Self>, TryLockError> {
        // Creating follows no link, which matters in a folder that every user can write to.
        let file = File::options().write(true).open(&path).or_else(|cause| match cause.kind() {
            io::ErrorKind::NotFound => File::create_new(&path),
            _ => Err(cause),
        });
        let file = file.map_err(|cause| match cause.kind() {
            io::ErrorKind::AlreadyExists => TryLockError::WouldBlock,
            _ => TryLockError::Error(cause),
        })?;
        match file.try_lock() {
            Err(TryLockError::Error(cause)) if is_refusal(&cause) => {
                drop(Self { file, path, is_passing: true });
                Ok(None)
            }
            locked => locked.map(|()| Some(Self { file, path, is_passing })),
        }
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        if self.is_passing {
            _ = fs::remove_file(&self.path);
        }
        // Closing alone would leave it held while a child process, just forked, shares the file.
        _ = self.file.unlock();
    }
}
