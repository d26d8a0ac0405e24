//! Giving a name to a save that is not open.

use std::fs;
use std::path::Path;

use super::SaveFile;
use super::files::{Files, taken};
use super::lock::Lock;
use super::snapshot::{Lineage, Snapshot};
use crate::model::{Encounter, folded};
use crate::store::StoreError;
use crate::store::folder::first_free;

/// Writes a save with no log, under a name that is not in use.
pub fn write_new(path: &Path, encounter: &Encounter) -> Result<(), StoreError> {
    let (files, lock) = claim(path)?;
    if taken(&files.journal) {
        // A save of this name was deleted, and one undo is to bring it back.
        return SaveFile::open_locked(path, files, lock, encounter, Box::new(|| {}))?.flush();
    }
    Snapshot::write(&files.snapshot, encounter, Lineage::new()).map(drop)
}

/// Renames a save that nobody has open, with its journal, to a name that is not in use.
pub fn rename(from: &Path, to: &Path) -> Result<(), StoreError> {
    let spelling = |path: &Path| folded(&path.to_string_lossy());
    if from == to || spelling(from) != spelling(to) {
        return rename_plainly(from, to);
    }
    // Where case does not count, the save itself is in the way, and so is its lock. It steps aside
    // under a name that can be opened, in case the program is killed before it comes back.
    let stem = from.file_stem().unwrap_or_default().to_string_lossy();
    let aside = first_free(&format!("{stem} 2"), |name| from.with_file_name(format!("{name}.ron")));
    rename_plainly(from, &aside)?;
    rename_plainly(&aside, to).inspect_err(|_| _ = rename_plainly(&aside, from))
}

fn rename_plainly(from: &Path, to: &Path) -> Result<(), StoreError> {
    let old = Files::of(from)?;
    old.snapshot.metadata().map_err(|cause| StoreError::reading(from, cause))?;
    let old_lock = Lock::take(&old.snapshot)?;
    let (new, new_lock) = claim(to)?;
    new.retire_journal()?;
    let rename = |from, to| fs::rename(from, to).map_err(|cause| StoreError::writing(to, cause));

    rename(from, to)?;
    if old.snapshot != from {
        // Only a link has moved. The journal and the lock stay beside the file that it leads to.
        new_lock.remove();
        return Ok(());
    }
    if taken(&old.journal) {
        // Without its journal the save could lack its last actions, so it goes back if it can.
        rename(&old.journal, &new.journal).inspect_err(|_| _ = rename(to, from))?;
    }
    old_lock.remove();
    Ok(())
}

/// Reserves a name for a save.
fn claim(path: &Path) -> Result<(Files, Lock), StoreError> {
    let vacant =
        || if taken(path) { Err(StoreError::Exists { path: path.into() }) } else { Ok(()) };
    vacant()?;
    let files = Files::of(path)?;
    let lock = Lock::take(&files.snapshot)?;
    // Another Woundbook may have come and gone before the lock was ours.
    vacant()?;
    Ok((files, lock))
}
