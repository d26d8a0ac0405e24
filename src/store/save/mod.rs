//! A save: a snapshot of the encounter, and a journal of every action.
//!
//! An action is in the journal before its method returns, and the snapshot catches up in the
//! background. `docs/saves.md` describes the files.

mod archive;
mod arrival;
mod content;
mod edits;
mod entry;
mod files;
mod follow;
mod journal;
mod layout;
mod live;
mod lock;
mod log;
mod names;
mod open;
mod past;
mod reader;
mod record;
mod replay;
mod saver;
mod snapshot;
#[cfg(test)]
mod tests;
mod view;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

pub use archive::Archive;
pub use follow::Follower;
pub use log::Step;
use log::{Linked, Log};
pub use names::{rename, write_new};
pub use past::Past;
use reader::Reader;
use record::{Cursor, Offset, Record};
pub use saver::OnNews;
use saver::{Saver, Unsaved};
pub use snapshot::parse;
pub use view::{Chronicle, read, read_archive, read_back_to, read_recent};

use super::StoreError;
use crate::model::{Encounter, Way};
use crate::rules::validate;

/// An encounter that is open for play, with all its history.
pub struct SaveFile {
    path: PathBuf,
    encounter: Arc<Encounter>,
    revision: u64,
    log: Log,
    notice: Option<String>,
    saver: Arc<Saver>,
    /// Started by the first thing to save, so that opening does not pay for it.
    thread: Option<JoinHandle<()>>,
}

impl SaveFile {
    pub fn encounter(&self) -> &Encounter {
        &self.encounter
    }

    /// It changes whenever the encounter or the log does.
    pub fn revision(&self) -> u64 {
        self.revision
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
    pub fn record(&mut self, step: Step, next: Encounter) {
        let parent = self.saver.live().cursor.done;
        self.apply_step(step.after(parent), next);
        self.write();
        self.schedule();
    }

    /// Takes back the latest step and returns its line, or `None` if no step stands.
    pub fn undo(&mut self) -> Result<Option<String>, StoreError> {
        let live = self.saver.live();
        let Cursor { done: Some(step), undone: below } = live.cursor else { return Ok(None) };
        let journal = live.journal.reader();
        let (record, next) = reverse(journal, step, &self.encounter)?;
        let linked = Linked::from_record(record).ok_or_else(|| journal.damaged(step))?;
        drop(live);
        self.apply(&Record::Undo { step, parent: linked.parent, below }, next);
        self.log.pop();
        self.write();
        self.schedule();
        Ok(Some(linked.step.line))
    }

    /// Takes back the latest undo and returns the step's line, or `None` if there is none.
    pub fn redo(&mut self) -> Result<Option<String>, StoreError> {
        let live = self.saver.live();
        let journal = live.journal.reader();
        let Some(undo) = live.cursor.undone else { return Ok(None) };
        let (Record::Undo { step, below, .. }, next) = reverse(journal, undo, &self.encounter)?
        else {
            return Err(journal.damaged(undo));
        };
        let linked = Linked::read(journal, step)?;
        drop(live);
        let line = linked.step.line.clone();
        self.apply(&Record::Redo { step, below }, next);
        self.log.push(linked);
        self.write();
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

    /// The latest step, if [`Self::log`] has read it, as it does for every frame.
    pub fn latest(&self) -> Option<&Step> {
        self.log.newest(1).first()
    }

    /// Syncs the journal and makes the snapshot complete by itself, if anything has changed.
    /// An outside edit that stands in the way is absorbed.
    pub fn flush(&mut self) -> Result<(), StoreError> {
        loop {
            match self.saver.save().0 {
                Ok(()) => return Ok(()),
                Err(Unsaved::Edited(_)) => _ = self.absorb_edit(),
                Err(Unsaved::Failed(error)) => return Err(error),
            }
        }
    }

    /// Makes an action stand in memory. It is safe once [`Self::write`] has been called.
    fn apply(&mut self, action: &Record, next: Encounter) {
        self.encounter = Arc::new(next);
        self.revision += 1;
        self.saver.live().act(action, Arc::clone(&self.encounter));
    }

    fn apply_step(&mut self, step: Record, next: Encounter) {
        self.apply(&step, next);
        Linked::from_record(step).into_iter().for_each(|linked| self.log.push(linked));
    }

    fn write(&mut self) {
        let written = self.saver.live().journal.write();
        written.unwrap_or_else(|error| self.report(&error));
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

/// The action at `offset`, and the encounter that taking it back makes of `from`.
fn reverse(
    journal: &Reader,
    offset: Offset,
    from: &Encounter,
) -> Result<(Record, Encounter), StoreError> {
    let (entry, mut next) = (journal.entry(offset)?, from.clone());
    let record = entry.record().filter(|_| entry.apply(&mut next, Way::Backward).is_ok());
    let record = record.ok_or_else(|| journal.damaged(offset))?;
    validate::check_since(from, &next).map_err(|flaw| StoreError::Unreachable { flaw })?;
    Ok((record, next))
}
