//! What can be done with a save without opening it for play.

use std::fs;
use std::path::Path;

use super::files::{Files, Lock, taken};
use super::log::{Log, Step};
use super::reader::Existing;
use super::replay::{self, Replay};
use super::snapshot::{self, Snapshot};
use crate::model::{Encounter, Event};
use crate::store::StoreError;

/// The encounter as opening it would give it. Takes no lock and writes nothing.
pub fn read(path: &Path) -> Result<Encounter, StoreError> {
    Ok(match glance(path)? {
        Glance::Followed(_, replay) => replay.encounter,
        Glance::Foreign(_, encounter) | Glance::Alone(encounter) => encounter,
    })
}

/// An encounter and what led to it, as they stood at one moment.
pub struct Chronicle {
    pub encounter: Encounter,
    /// The events of each step that stands, oldest first.
    pub log: Vec<Vec<Event>>,
}

impl Chronicle {
    fn new(encounter: Encounter, steps: Vec<Step>) -> Self {
        Self { encounter, log: steps.into_iter().map(|step| step.events).collect() }
    }
}

/// The encounter with its log, as far back as the journal is whole. Writes nothing.
pub fn read_whole(path: &Path) -> Result<Chronicle, StoreError> {
    let (encounter, steps) = glance(path)?.with_steps(usize::MAX)?;
    Ok(Chronicle::new(encounter, steps))
}

/// The encounter with its last `count` steps, in a time that does not grow with the history.
/// So a file edited by hand has none until it is next opened: finding them takes a whole replay.
pub fn read_recent(path: &Path, count: usize) -> Result<Chronicle, StoreError> {
    let (encounter, steps) = match glance(path)? {
        Glance::Foreign(_, encounter) => (encounter, Vec::new()),
        glance => glance.with_steps(count)?,
    };
    Ok(Chronicle::new(encounter, steps))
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

impl Glance {
    /// The encounter, and the last `count` steps of the journal, oldest first.
    fn with_steps(self, count: usize) -> Result<(Encounter, Vec<Step>), StoreError> {
        let (journal, newest, encounter, edit) = match self {
            Self::Alone(encounter) => return Ok((encounter, Vec::new())),
            Self::Followed(journal, replay) => {
                (journal, replay.cursor.done, replay.encounter, None)
            }
            Self::Foreign(journal, encounter) => {
                let replay = replay::whole(journal.reader())?;
                let edited = replay.latest.is_some() && replay.encounter != encounter;
                (journal, replay.cursor.done, encounter, edited.then(Step::file_edited))
            }
        };
        let mut log = Log::default();
        log.load(journal.reader(), newest, count)?;
        Ok((encounter, log.into_steps().into_iter().rev().chain(edit).collect()))
    }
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
