//! What can be done with a save without opening it for play.

use std::fs;
use std::path::Path;

use super::files::{Files, Lock, taken};
use super::log::{Log, Step};
use super::reader::Existing;
use super::replay::{self, Replay};
use super::snapshot::{self, Snapshot};
use crate::model::Encounter;
use crate::store::StoreError;

/// The encounter as opening it would give it. Takes no lock and writes nothing.
pub fn read(path: &Path) -> Result<Encounter, StoreError> {
    Ok(match glance(path)? {
        Glance::Followed(_, replay) => replay.encounter,
        Glance::Foreign(_, encounter) | Glance::Alone(encounter) => encounter,
    })
}

/// The steps that stand, oldest first, as far back as the journal is whole. Writes nothing.
pub fn read_log(path: &Path) -> Result<Vec<Step>, StoreError> {
    let (journal, replay, edit) = match glance(path)? {
        Glance::Alone(_) => return Ok(Vec::new()),
        Glance::Followed(journal, replay) => (journal, replay, None),
        Glance::Foreign(journal, encounter) => {
            let replay = replay::whole(journal.reader())?;
            let edited = replay.latest.is_some() && replay.encounter != encounter;
            (journal, replay, edited.then(Step::file_edited))
        }
    };
    let mut log = Log::default();
    log.load(journal.reader(), replay.cursor.done, usize::MAX)?;
    Ok(log.into_steps().into_iter().rev().chain(edit).collect())
}

/// Writes a save with no history, under a name that is not in use.
pub fn write_new(path: &Path, encounter: &Encounter) -> Result<(), StoreError> {
    let (files, _lock) = claim(path)?;
    Snapshot::write(&files.snapshot, encounter.clone()).map(drop)
}

/// Renames a save that nobody has open, with its journal, to a name that is not in use.
pub fn rename(from: &Path, to: &Path) -> Result<(), StoreError> {
    let old = Files::of(from)?;
    old.snapshot.metadata().map_err(|cause| StoreError::reading(from, cause))?;
    let old_lock = old.lock()?;
    let (new, _new_lock) = claim(to)?;
    let rename = |from, to| fs::rename(from, to).map_err(|cause| StoreError::writing(to, cause));

    rename(from, to)?;
    if old.snapshot != from {
        // Only a link has moved. The journal stays beside the file that it leads to.
        return Ok(());
    }
    if taken(&old.journal) {
        // Without its journal the save could lack its last actions, so it goes back if it can.
        rename(&old.journal, &new.journal).inspect_err(|_| _ = rename(to, from))?;
    }
    old_lock.remove();
    Ok(())
}

/// Reserves a name for a save, moving aside the history that a deleted one has left under it.
fn claim(path: &Path) -> Result<(Files, Lock), StoreError> {
    let vacant =
        || if taken(path) { Err(StoreError::Exists { path: path.into() }) } else { Ok(()) };
    vacant()?;
    let files = Files::of(path)?;
    let lock = files.lock()?;
    // Another Woundbook may have come and gone before the lock was ours.
    vacant()?;
    files.retire_journal()?;
    Ok((files, lock))
}

/// A save's two files as they were at one moment.
enum Glance {
    Followed(Existing, Replay),
    /// The journal does not follow the snapshot, which therefore wins.
    Foreign(Existing, Encounter),
    Alone(Encounter),
}

fn glance(path: &Path) -> Result<Glance, StoreError> {
    let files = Files::of(path)?;
    let mut bytes = snapshot::read_bytes(&files.snapshot)?;
    loop {
        // Opened before the slow parsing, to leave a writer the least time to get in between.
        let journal = Existing::open(&files.journal)?;
        let snapshot = Snapshot::from_bytes(&files.snapshot, &bytes)?;
        let Some(journal) = journal else { return Ok(Glance::Alone(snapshot.encounter)) };
        if let Some((replay, _)) = replay::tail(journal.reader(), &snapshot)? {
            return Ok(Glance::Followed(journal, replay));
        }
        // A snapshot that the writer has replaced since it was read looks like a restored backup.
        let again = snapshot::read_bytes(&files.snapshot)?;
        if again == bytes {
            return Ok(Glance::Foreign(journal, snapshot.encounter));
        }
        bytes = again;
    }
}
