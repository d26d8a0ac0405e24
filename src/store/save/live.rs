//! The journal and the encounter that it leads to, which change together under one lock.

use std::sync::Arc;
use std::time::Instant;

use super::entry::Draft;
use super::files::Stamp;
use super::journal::Journal;
use super::record::{Checkpoint, Cursor, Offset, Record};
use super::replay::Replay;
use super::snapshot::{Fingerprint, Lineage};
use crate::model::Encounter;

/// The journal must grow by this many bytes before it gets the whole encounter again.
const LEAST_BETWEEN_WHOLES: Offset = 1 << 20;
/// It must also grow by this many times the snapshot's size, so those lines are at most a ninth of
/// it.
const SNAPSHOTS_BETWEEN_WHOLES: u64 = 8;

pub struct Live {
    pub journal: Journal,
    pub encounter: Arc<Encounter>,
    pub cursor: Cursor,
    /// As in a [`Checkpoint`].
    pub whole: Option<Offset>,
    /// The latest action, unless the snapshot held them all on opening.
    pub latest: Option<Offset>,
    /// Why saving is failing. It stays until a whole save succeeds.
    pub trouble: Option<String>,
    /// The file when it was last read or written.
    pub seen: Option<Stamp>,
    /// `None` when there is nothing to save.
    pub due: Option<Deadline>,
    pub closing: bool,
}

#[derive(Clone, Copy)]
pub struct Deadline {
    pub at: Instant,
    pub at_the_latest: Instant,
}

impl Live {
    pub fn new(journal: Journal, replay: Replay, seen: Option<Stamp>) -> Self {
        let Replay { encounter, cursor, whole, latest, .. } = replay;
        let (encounter, trouble, due) = (Arc::new(encounter), None, None);
        Self { journal, encounter, cursor, whole, latest, trouble, seen, due, closing: false }
    }

    /// As [`Journal::add`]. A failure to serialize the line becomes [`Self::trouble`].
    pub fn add(&mut self, line: Draft) -> Option<Offset> {
        self.journal.add(line).map_err(|error| self.trouble = Some(error.to_string())).ok()
    }

    /// Adds the line of an action that leads to `next`.
    pub fn act(&mut self, action: &Record, next: Arc<Encounter>) {
        let end = self.journal.end();
        if let Some(offset) = self.add(Draft::of(action).changing(&self.encounter, &next)) {
            self.cursor = action.cursor(offset).unwrap_or(self.cursor);
            self.whole = matches!(action, Record::Base).then_some(offset).or(self.whole);
        }
        (self.encounter, self.latest) = (next, Some(end));
    }

    pub fn checkpoint(&self, file: Fingerprint, lineage: Option<Lineage>) -> Checkpoint {
        Checkpoint { file, at: self.journal.end(), cursor: self.cursor, whole: self.whole, lineage }
    }

    /// Adds a line from [`whole_if_due`], and has `checkpoint` name it.
    pub fn add_whole(&mut self, whole: Option<Draft>, checkpoint: &mut Checkpoint) {
        self.whole = whole.and_then(|line| self.add(line)).or(self.whole);
        checkpoint.whole = self.whole;
    }
}

/// A line with the encounter at this checkpoint, if replaying to it has become too long a job.
pub fn whole_if_due(checkpoint: &Checkpoint, encounter: &Encounter) -> Option<Draft> {
    let Checkpoint { file, at, cursor, whole, .. } = *checkpoint;
    let most = LEAST_BETWEEN_WHOLES.max(SNAPSHOTS_BETWEEN_WHOLES * file.size());
    let is_due = whole.is_none_or(|whole| at.saturating_sub(whole) > most);
    is_due.then(|| Draft::of(&Record::Whole { at, cursor }).carrying(encounter))
}
