//! A save: a snapshot of the encounter, and a journal of every action.
//!
//! An action is in the journal before its method returns, and the snapshot catches up in the
//! background. `docs/saves.md` describes the files.

mod change;
mod closed;
mod files;
mod follow;
mod journal;
mod layout;
mod log;
mod open;
mod past;
mod reader;
mod record;
mod replay;
mod saver;
mod snapshot;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use super::StoreError;
use crate::model::{Encounter, Event};
use crate::rules::validate;
use change::Change;
pub use closed::{Chronicle, read, read_recent, read_whole, rename, write_new};
use files::Lock;
pub use follow::Follower;
pub use log::Step;
use log::{Linked, Log};
pub use past::Past;
use reader::Reader;
use record::{Offset, Record};
use saver::{Halt, OnDisk, Saver};
use snapshot::Snapshot;
pub use snapshot::parse;

/// An encounter that is open for play, with all its history.
pub struct SaveFile {
    path: PathBuf,
    encounter: Arc<Encounter>,
    log: Log,
    notice: Option<String>,
    saver: Arc<Saver>,
    /// Started by the first thing to save, so that opening does not pay for it.
    thread: Option<JoinHandle<()>>,
    _lock: Lock,
}

impl SaveFile {
    pub fn encounter(&self) -> &Encounter {
        &self.encounter
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Why saving is failing. It stays until a whole save has succeeded.
    pub fn trouble(&self) -> Option<String> {
        self.saver.live().trouble.clone()
    }

    /// What the GM should be told once: that opening found the journal damaged.
    pub fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
    }

    /// Makes `next` the encounter, as one step. If the disk fails, the step stands in memory and
    /// is written as soon as it can be.
    pub fn record(&mut self, line: &str, next: Encounter, events: Vec<Event>) {
        self.record_step(Step { line: line.to_owned(), events, inputs: None }, next);
    }

    pub fn record_step(&mut self, Step { line, events, inputs }: Step, next: Encounter) {
        let parent = self.saver.live().cursor.done;
        let record = Record::Step { parent, line, events, inputs };
        self.act(&record, &Change::between(&self.encounter, &next), next);
        if let Some(linked) = Linked::from_record(record) {
            self.log.push(linked);
        }
        self.schedule();
    }

    /// Takes back the latest step and returns its line, or `None` if no step stands.
    pub fn undo(&mut self) -> Result<Option<String>, StoreError> {
        let live = self.saver.live();
        let (journal, below) = (live.journal.reader(), live.cursor.undone);
        let Some(step) = live.cursor.done else { return Ok(None) };
        let (Record::Step { parent, line, .. }, change, next) =
            reverse(journal, step, &self.encounter)?
        else {
            return Err(journal.damaged(step));
        };
        drop(live);
        self.act(&Record::Undo { step, parent, below }, &change, next);
        self.log.pop();
        self.schedule();
        Ok(Some(line))
    }

    /// Takes back the latest undo and returns the step's line, or `None` if there is none.
    pub fn redo(&mut self) -> Result<Option<String>, StoreError> {
        let live = self.saver.live();
        let journal = live.journal.reader();
        let Some(undo) = live.cursor.undone else { return Ok(None) };
        let (Record::Undo { step, below, .. }, change, next) =
            reverse(journal, undo, &self.encounter)?
        else {
            return Err(journal.damaged(undo));
        };
        let linked = Linked::read(journal, step)?;
        drop(live);
        let line = linked.step.line.clone();
        self.act(&Record::Redo { step, below }, &change, next);
        self.log.push(linked);
        self.schedule();
        Ok(Some(line))
    }

    /// The latest `count` steps that stand, newest first; fewer if the history is shorter.
    pub fn log(&mut self, count: usize) -> &[Step] {
        let live = self.saver.live();
        // A frame is drawn with what could be read. Undoing that far reports the fault.
        _ = self.log.load(live.journal.reader(), live.cursor.done, count);
        self.log.newest(count)
    }

    /// As [`Self::absorb_edit`], but cheap enough to call before every command.
    pub fn absorb_fresh_edit(&mut self) -> bool {
        self.saver.is_touched() && self.absorb_edit()
    }

    /// Takes in an edit made to the file from outside, as one step. True if the encounter changed.
    /// A file with a mistake is left alone, and [`Self::trouble`] says where the mistake is.
    pub fn absorb_edit(&mut self) -> bool {
        let saver = Arc::clone(&self.saver);
        let mut on_disk = saver.on_disk();
        match saver.check_for_edit(&on_disk) {
            Ok(()) => false,
            Err(Halt::Edited(snapshot)) => self.merge(*snapshot, &mut on_disk),
            Err(Halt::Failed(error)) => {
                self.report(&error);
                false
            }
        }
    }

    /// Syncs the journal and makes the snapshot complete by itself, if anything has changed.
    /// An outside edit that stands in the way is absorbed.
    pub fn flush(&mut self) -> Result<(), StoreError> {
        loop {
            match self.saver.save().0 {
                Ok(()) => return Ok(()),
                Err(Halt::Edited(_)) => _ = self.absorb_edit(),
                Err(Halt::Failed(error)) => return Err(error),
            }
        }
    }

    /// Keeps both the edit and the actions that the file had yet to be given, where they agree.
    fn merge(&mut self, snapshot: Snapshot, on_disk: &mut OnDisk) -> bool {
        let merged = self.encounter.merged(&on_disk.encounter, &snapshot.encounter).ok();
        let is_better = |it: &Encounter| *it != snapshot.encounter && validate::check(it).is_ok();
        let Some(merged) = merged.filter(is_better) else { return self.adopt(snapshot, on_disk) };
        // No checkpoint vouches for this file, which lacks those actions and is soon replaced.
        *on_disk = OnDisk::new(snapshot.fingerprint, 0, snapshot.encounter.into());
        self.schedule();
        self.record_edit(merged)
    }

    /// Lets a file that the journal does not follow win, and has the journal follow it from here.
    fn adopt(&mut self, snapshot: Snapshot, on_disk: &mut OnDisk) -> bool {
        let differs = self.record_edit(snapshot.encounter);
        let checkpoint = self.saver.live().checkpoint(snapshot.fingerprint);
        self.append(&Record::Saved(checkpoint), None);
        *on_disk = OnDisk::new(checkpoint.file, checkpoint.at, Arc::clone(&self.encounter));
        differs
    }

    fn record_edit(&mut self, edited: Encounter) -> bool {
        let differs = edited != *self.encounter;
        if differs {
            self.record_step(Step::file_edited(), edited);
        }
        differs
    }

    fn act(&mut self, action: &Record, change: &Change, next: Encounter) {
        self.encounter = Arc::new(next);
        self.append(action, Some(change));
    }

    /// The line and the state that it leads to change under one lock, so a checkpoint has both.
    fn append(&mut self, record: &Record, change: Option<&Change>) {
        let mut live = self.saver.live();
        let offset = live.journal.end();
        let appended = live.journal.append(record, change);
        if let Some(cursor) = record.cursor(offset) {
            (live.cursor, live.latest) = (cursor, Some(offset));
            live.encounter = Arc::clone(&self.encounter);
        }
        drop(live);
        if let Err(error) = appended {
            self.report(&error);
        }
    }

    /// The save that this schedules, or a retry of it, clears the trouble again.
    fn report(&mut self, error: &StoreError) {
        self.saver.live().trouble = Some(error.to_string());
        self.schedule();
    }

    fn schedule(&mut self) {
        self.saver.schedule();
        if self.thread.is_none() {
            let saver = Arc::clone(&self.saver);
            // Without a thread the journal still has every action, and the next one tries again.
            self.thread =
                thread::Builder::new().name("saver".into()).spawn(move || saver.run()).ok();
        }
    }
}

impl Drop for SaveFile {
    fn drop(&mut self) {
        // A caller that can report a failure has called `flush` already.
        self.saver.close();
        _ = self.flush();
        _ = self.thread.take().map(JoinHandle::join);
    }
}

/// The action at `offset`, the change that takes it back, and the encounter that results.
fn reverse(
    journal: Reader,
    offset: Offset,
    from: &Encounter,
) -> Result<(Record, Change, Encounter), StoreError> {
    let entry = journal.entry(offset)?;
    let change = entry.change().ok_or_else(|| journal.damaged(offset))?.reversed();
    let next = change.applied_to(from).map_err(|_| journal.damaged(offset))?;
    Ok((entry.record, change, next))
}
