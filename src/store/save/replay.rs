//! Works out, writing nothing, what a snapshot and the journal beside it amount to.

use super::arrival::Arrival;
use super::entry::JournalLine;
use super::reader::{Found, Reader};
use super::record::{Checkpoint, Cursor, Offset, Record};
use super::snapshot::{Fingerprint, Snapshot};
use crate::model::{Encounter, Way};
use crate::rules::validate;
use crate::store::StoreError;

/// The result of a journal's records, as far as they are whole. The default is that of no journal.
#[derive(Clone, Default)]
pub struct Replay {
    pub encounter: Encounter,
    pub cursor: Cursor,
    /// As in a [`Checkpoint`].
    pub whole: Option<Offset>,
    /// The last action that was replayed.
    pub latest: Option<Offset>,
    pub end: Offset,
    /// What follows `end` is more than a torn line.
    pub damaged: bool,
}

/// The journal's latest record of a snapshot being written.
pub struct LastSave {
    pub checkpoint: Checkpoint,
    /// False after a crash between replacing the file and saying so.
    pub confirmed: bool,
    entry: JournalLine,
}

impl LastSave {
    /// The last `Saved`, or a later `Saving` that describes `file`.
    pub fn find(journal: &Reader, file: Fingerprint) -> Result<Option<Self>, StoreError> {
        let Found::Whole(..) = journal.header()? else { return Ok(None) };
        journal.find_last(|entry| match entry.outline()? {
            Record::Saving(checkpoint) if checkpoint.file == file => {
                Some(Self { checkpoint, confirmed: false, entry })
            }
            Record::Saved(checkpoint) => Some(Self { checkpoint, confirmed: true, entry }),
            _ => None,
        })
    }

    /// Whether that snapshot already lacked some earlier actions, as a hand-edited one may.
    pub fn is_behind(&self) -> bool {
        self.entry.has_change()
    }

    /// Whether the journal has any play that the file was never given.
    pub fn leaves_play_out(&self, journal: &Reader) -> Result<bool, StoreError> {
        let mut next_line = journal.lines_from(self.checkpoint.at);
        while let Found::Whole(entry, _) = next_line()? {
            if entry.outline().is_some_and(|record| record.cursor(entry.offset).is_some()) {
                return Ok(true);
            }
        }
        Ok(self.is_behind())
    }

    /// Replays the actions since `snapshot`. `None` if that is not the file that this describes.
    pub fn follow(
        &self,
        journal: &Reader,
        snapshot: &Snapshot,
    ) -> Result<Option<Replay>, StoreError> {
        let Checkpoint { file, at, cursor, whole, .. } = self.checkpoint;
        let mut encounter = snapshot.encounter.clone();
        if file != snapshot.fingerprint || self.entry.apply(&mut encounter, Way::Forward).is_err() {
            return Ok(None);
        }
        let start = Replay { encounter, cursor, whole, end: at, ..Replay::default() };
        let replay =
            Some(start.go_on(journal, Offset::MAX)?).filter(|it| it.end > self.entry.offset);
        replay.iter().try_for_each(|it| it.check(journal, snapshot)).map(|()| replay)
    }
}

/// Replays the journal beside a file that it did not write, and says what to make of that file.
/// There is nothing to say where the journal has no action.
pub fn beside(
    journal: &Reader,
    last: Option<&LastSave>,
    file: &Snapshot,
) -> Result<(Replay, Option<Arrival>), StoreError> {
    let (replay, base) = alone(journal, last)?;
    let (present, lineage) = (&replay.encounter, last.and_then(|it| it.checkpoint.lineage));
    let base = base.as_ref().unwrap_or(present);
    let arrival = replay.latest.map(|_| Arrival::of(file, present, base, lineage));
    if let Some(Arrival::Same) = arrival {
        replay.check(journal, file)?;
    }
    Ok((replay, arrival))
}

/// Replays the journal without the snapshot. Also gives what that file held before somebody changed
/// it, if the journal can tell.
fn alone(
    journal: &Reader,
    last: Option<&LastSave>,
) -> Result<(Replay, Option<Encounter>), StoreError> {
    let beginning = match journal.header()? {
        Found::Whole(_, end) => Replay { end, ..Replay::default() },
        Found::End => return Ok((Replay::default(), None)),
        Found::Damaged => return Ok((Replay { damaged: true, ..Replay::default() }, None)),
    };
    let Some(LastSave { checkpoint, entry, .. }) = last else {
        return Ok((beginning.go_on(journal, Offset::MAX)?, None));
    };
    let start = checkpoint.whole.and_then(|offset| Replay::from_whole(journal, offset));
    let then = start.unwrap_or(beginning).go_on(journal, checkpoint.at)?;
    let mut file = then.encounter.clone();
    let is_known = then.end == checkpoint.at && entry.apply(&mut file, Way::Backward).is_ok();
    Ok((then.go_on(journal, Offset::MAX)?, is_known.then_some(file)))
}

impl Replay {
    /// Refuses a result that cannot be played. The snapshot itself has been checked already.
    fn check(&self, journal: &Reader, snapshot: &Snapshot) -> Result<(), StoreError> {
        if self.encounter == snapshot.encounter {
            return Ok(());
        }
        let unplayable = |flaw| StoreError::Unplayable { path: journal.path.clone(), flaw };
        validate::check(&self.encounter).map_err(unplayable)
    }

    fn from_whole(journal: &Reader, offset: Offset) -> Option<Self> {
        let entry = journal.entry(offset).ok()?;
        let Record::Whole { at, cursor } = entry.record()? else { return None };
        let latest = Some(at.checked_sub(1)?);
        Some(Self { encounter: entry.encounter()?, cursor, latest, end: at, ..Self::default() })
    }

    /// Stops at `until`, or before the first record that is torn, damaged or does not fit.
    ///
    /// Whether the rules allow the result is not asked. They may lack a house rule just now, and
    /// that is no fault of the journal's.
    fn go_on(self, journal: &Reader, until: Offset) -> Result<Self, StoreError> {
        let replay = self.clone().run(journal, until)?;
        if !replay.damaged {
            return Ok(replay);
        }
        // The change that did not fit may have been half made.
        Ok(Self { damaged: true, ..self.run(journal, replay.end)? })
    }

    fn run(mut self, journal: &Reader, until: Offset) -> Result<Self, StoreError> {
        let mut next_line = journal.lines_from(self.end);
        while self.end < until && !self.damaged {
            match next_line()? {
                Found::Whole(entry, end) if self.take(&entry).is_some() => self.end = end,
                Found::End => break,
                _ => self.damaged = true,
            }
        }
        Ok(self)
    }

    fn take(&mut self, entry: &JournalLine) -> Option<()> {
        let record = entry.outline()?;
        if let Some(cursor) = record.cursor(entry.offset) {
            entry.apply(&mut self.encounter, Way::Forward).ok()?;
            (self.cursor, self.latest) = (cursor, Some(entry.offset));
        }
        // Lines of format 1 may not migrate today as they did when the lines after them were written.
        if matches!(record, Record::Base | Record::Whole { .. }) && !entry.is_old() {
            self.whole = Some(entry.offset);
        }
        Some(())
    }
}
