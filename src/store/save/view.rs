//! Reading a save without opening it for play. Nothing here takes a lock or writes.

use std::path::Path;

use super::archive::Archive;
use super::arrival::Arrival;
use super::files::Files;
use super::log::{Log, Step};
use super::reader::Reader;
use super::record::{Cursor, Offset};
use super::replay::{self, LastSave, Replay};
use super::snapshot::{self, Snapshot};
use crate::model::{Encounter, Event};
use crate::store::StoreError;

/// An encounter and what led to it, as they stood at one moment.
pub struct Chronicle {
    pub encounter: Encounter,
    /// The events of each step that stands, oldest first.
    pub log: Vec<Vec<Event>>,
}

/// The encounter as opening it would give it.
pub fn read(path: &Path) -> Result<Encounter, StoreError> {
    Ok(SaveView::at(path, |_| false)?.encounter)
}

/// The encounter with its last `count` steps, in a time that does not grow with the history.
pub fn read_recent(path: &Path, count: usize) -> Result<Chronicle, StoreError> {
    read_back_to(path, count, |_| true)
}

/// As [`read_recent`], but only a step that `counts` is counted. Those between come too.
pub fn read_back_to(
    path: &Path,
    count: usize,
    counts: impl Fn(&[Event]) -> bool,
) -> Result<Chronicle, StoreError> {
    /// A journal of format 1 has no `Whole`, and so has to be replayed from its start.
    const LONGEST_REPLAY: Offset = 4 << 20;
    let is_quick =
        |it: &LastSave| it.checkpoint.whole.is_some() || it.checkpoint.at < LONGEST_REPLAY;
    let SaveView { encounter, journal, newest, pending, .. } = SaveView::at(path, is_quick)?;
    let mut log = Log::default();
    let (mut read, mut missing) = (0, count);
    while let Some(journal) = journal.as_ref().filter(|_| missing > 0) {
        log.load(journal, newest, read + 1)?;
        let Some(step) = log.newest(read + 1).get(read) else { break };
        (read, missing) = (read + 1, missing - usize::from(counts(&step.events)));
    }
    let steps = log.into_steps().into_iter().rev().chain(pending);
    Ok(Chronicle { encounter, log: steps.map(|step| step.events).collect() })
}

/// The encounter with all of its log.
pub fn read_archive(path: &Path) -> Result<Archive, StoreError> {
    let SaveView { encounter, journal, newest, pending, damage } = SaveView::at(path, |_| true)?;
    Ok(Archive::new(encounter, journal, newest, pending, damage))
}

/// What a save's two files held at one moment.
struct SaveView {
    encounter: Encounter,
    journal: Option<Reader>,
    /// The newest step of the log that is in the journal.
    newest: Option<Offset>,
    /// The step that opening the save would add.
    pending: Option<Step>,
    damage: Option<StoreError>,
}

impl SaveView {
    /// `is_worth_it` says whether to replay the journal of an edited file just to have its log.
    fn at(path: &Path, is_worth_it: impl Fn(&LastSave) -> bool) -> Result<Self, StoreError> {
        let files = Files::of(path)?;
        let mut bytes = snapshot::read_bytes(&files.snapshot)?;
        loop {
            // Opened before the slow parsing, to leave a writer the least time to get in between.
            let journal = Reader::open(&files.journal)?;
            let snapshot = Snapshot::from_bytes(&files.snapshot, &bytes)?;
            let Some(journal) = journal else { return Ok(Self::alone(snapshot)) };
            let last = LastSave::find(&journal, snapshot.fingerprint)?;
            if let Some(last) = &last
                && let Some(replay) = last.follow(&journal, &snapshot)?
            {
                return Ok(Self::following(journal, replay));
            }
            // A snapshot that the writer has replaced since it was read looks like a restored backup.
            let again = snapshot::read_bytes(&files.snapshot)?;
            if again != bytes {
                bytes = again;
            } else if let Some(last) = &last
                && !is_worth_it(last)
                && !last.leaves_play_out(&journal)?
            {
                return Ok(Self::alone(snapshot));
            } else {
                return Self::of_edited(journal, last, snapshot);
            }
        }
    }

    fn alone(Snapshot { encounter, .. }: Snapshot) -> Self {
        Self { encounter, journal: None, newest: None, pending: None, damage: None }
    }

    fn following(journal: Reader, replay: Replay) -> Self {
        let damage = replay.damaged.then(|| journal.damaged(replay.end));
        let (encounter, newest) = (replay.encounter, replay.cursor.done);
        Self { encounter, journal: Some(journal), newest, pending: None, damage }
    }

    fn of_edited(
        journal: Reader,
        last: Option<LastSave>,
        file: Snapshot,
    ) -> Result<Self, StoreError> {
        let (replay, arrival) = replay::beside(&journal, last.as_ref(), &file)?;
        let is_blank = replay.cursor == Cursor::default() && replay.encounter == file.encounter;
        let view = Self::following(journal, replay);
        Ok(match arrival {
            Some(Arrival::Same) => view,
            Some(Arrival::Edited(step, encounter)) => {
                Self { encounter: *encounter, pending: Some(step), ..view }
            }
            Some(Arrival::Stranger) if !is_blank => {
                Self { pending: Some(Step::file_replaced()), ..Self::alone(file) }
            }
            Some(Arrival::Stranger) | None => Self { damage: view.damage, ..Self::alone(file) },
        })
    }
}
