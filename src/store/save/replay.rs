//! Works out, writing nothing, what a snapshot and the journal beside it amount to.

use super::change::{Change, Misfit};
use super::reader::{Line, Reader};
use super::record::{Checkpoint, Cursor, Offset, Record};
use super::snapshot::Snapshot;
use crate::model::Encounter;
use crate::rules::validate;
use crate::store::StoreError;

/// The result of a journal's records, as far as they are whole. The default is that of no journal.
#[derive(Clone, Default)]
pub struct Replay {
    pub encounter: Encounter,
    pub cursor: Cursor,
    /// The last action that was replayed.
    pub latest: Option<Offset>,
    pub end: Offset,
    /// What follows `end` is more than a torn line.
    pub damaged: bool,
}

/// The journal's account of the snapshot that is on disk.
pub struct Vouched {
    pub checkpoint: Checkpoint,
    /// False after a crash between replacing the file and saying so.
    pub confirmed: bool,
}

/// Replays the actions since `snapshot`. `None` if it is not the file that the journal follows.
pub fn tail(journal: Reader, snapshot: &Snapshot) -> Result<Option<(Replay, Vouched)>, StoreError> {
    let Line::Whole(..) = journal.header()? else { return Ok(None) };
    let found = journal.find_last(|record, offset| match record {
        Record::Saving(checkpoint) if checkpoint.file == snapshot.fingerprint => {
            Some((Vouched { checkpoint, confirmed: false }, offset))
        }
        Record::Saved(checkpoint) => Some((Vouched { checkpoint, confirmed: true }, offset)),
        _ => None,
    })?;
    let Some((vouched, offset)) = found else { return Ok(None) };
    let Checkpoint { file, at, cursor } = vouched.checkpoint;
    if file != snapshot.fingerprint {
        return Ok(None);
    }
    let start =
        Replay { encounter: snapshot.encounter.clone(), cursor, end: at, ..Replay::default() };
    let replay = start.go_on(journal)?;
    Ok((replay.end > offset).then_some((replay, vouched)))
}

/// Replays the journal by itself, to learn what a file that it does not follow has replaced.
pub fn whole(journal: Reader) -> Result<Replay, StoreError> {
    match journal.header()? {
        Line::Whole((), end) => Replay { end, ..Replay::default() }.go_on(journal),
        Line::End => Ok(Replay::default()),
        Line::Damaged => Ok(Replay { damaged: true, ..Replay::default() }),
    }
}

impl Replay {
    /// Stops before the first record that is torn, damaged or leads to an unsound encounter.
    fn go_on(self, journal: Reader) -> Result<Self, StoreError> {
        // Checking after every record is slow, and needed only to find where a fault lies.
        let hasty = self.clone().run(journal, Change::apply)?;
        let sound = || hasty.latest.is_none() || validate::check(&hasty.encounter).is_ok();
        if !hasty.damaged && sound() {
            return Ok(hasty);
        }
        self.run(journal, |change, encounter| {
            change.applied_to(encounter).map(|after| *encounter = after)
        })
    }

    fn run(
        mut self,
        journal: Reader,
        apply: impl Fn(&Change, &mut Encounter) -> Result<(), Misfit>,
    ) -> Result<Self, StoreError> {
        let mut next_line = journal.lines_from(self.end)?;
        loop {
            let (entry, end) = match next_line()? {
                Line::Whole(entry, end) => (entry, end),
                Line::End => return Ok(self),
                Line::Damaged => break,
            };
            if let Some(cursor) = entry.record.cursor(self.end) {
                let Some(change) = entry.change() else { break };
                let Ok(()) = apply(&change, &mut self.encounter) else { break };
                (self.cursor, self.latest) = (cursor, Some(self.end));
            }
            self.end = end;
        }
        Ok(Self { damaged: true, ..self })
    }
}
