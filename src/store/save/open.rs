//! Opening a save for writing, and putting right what a crash or a hand edit has left.

use std::fs::{self, File};
use std::path::Path;
use std::sync::Arc;

use super::SaveFile;
use super::change::Change;
use super::files::Files;
use super::journal::Journal;
use super::log::Log;
use super::reader::Existing;
use super::record::Record;
use super::replay::{self, Replay, Vouched};
use super::saver::{Live, OnDisk, Saver};
use super::snapshot::{self, Snapshot};
use crate::store::StoreError;

impl SaveFile {
    /// Opens the save at `path` as its only writer, or starts an empty encounter there.
    ///
    /// The background thread calls `on_news`, which must not block, when [`Self::trouble`] has
    /// changed or [`Self::absorb_edit`] has something to absorb.
    pub fn open(
        path: &Path,
        on_news: impl Fn() + Send + Sync + 'static,
    ) -> Result<Self, StoreError> {
        let files = Files::of(path)?;
        let lock = files.lock()?;
        #[cfg(unix)]
        files.check_folder()?;
        let seen = files.stamp();
        let bytes = snapshot::read_bytes_if_any(&files.snapshot)?;
        let mut snapshot = Snapshot::from_bytes(&files.snapshot, &bytes)?;
        let (replay, vouched) = history(&files, &snapshot)?;

        // Nothing above has touched the save, so one that is refused stays as it was.
        let notice = replay.damaged.then(|| keep_damaged(&files)).transpose()?;
        if bytes.is_empty() {
            snapshot = Snapshot::write(&files.snapshot, snapshot.encounter)?;
        }
        let Replay { encounter, cursor, latest, end, damaged: _ } = replay;
        let encounter = Arc::new(encounter);
        let live = Live {
            journal: Journal::resume(&files.journal, end)?,
            encounter: Arc::clone(&encounter),
            cursor,
            latest,
            trouble: None,
            seen,
            due: None,
            closing: false,
        };
        let at = vouched.as_ref().map_or(end, |vouched| vouched.checkpoint.at);
        let on_disk = OnDisk::new(snapshot.fingerprint, at, snapshot.encounter.clone().into());
        let saver = Arc::new(Saver::new(files, on_disk, live, Box::new(on_news)));
        let mut save = Self {
            path: path.to_owned(),
            encounter,
            log: Log::default(),
            notice,
            saver: Arc::clone(&saver),
            thread: None,
            _lock: lock,
        };

        if let Some(Vouched { checkpoint, confirmed }) = vouched {
            if !confirmed {
                save.append(&Record::Saved(checkpoint), None);
            }
            if latest.is_some() {
                save.schedule();
            }
        } else {
            if latest.is_none() {
                let change = Change::between(&save.encounter, &snapshot.encounter);
                save.act(&Record::Base, &change, snapshot.encounter.clone());
            }
            save.adopt(snapshot, &mut saver.on_disk());
        }
        Ok(save)
    }
}

fn history(files: &Files, snapshot: &Snapshot) -> Result<(Replay, Option<Vouched>), StoreError> {
    let Some(journal) = Existing::open(&files.journal)? else {
        return Ok((Replay::default(), None));
    };
    Ok(match replay::tail(journal.reader(), snapshot)? {
        Some((replay, vouched)) => (replay, Some(vouched)),
        None => (replay::whole(journal.reader())?, None),
    })
}

/// Copies the journal before it is cut back to its last whole record, and says so.
fn keep_damaged(files: &Files) -> Result<String, StoreError> {
    let copy = files.aside("damaged");
    let copied = fs::copy(&files.journal, &copy)
        .and_then(|_| File::options().write(true).open(&copy)?.sync_all());
    if let Err(cause) = copied {
        _ = fs::remove_file(&copy);
        return Err(StoreError::writing(&copy, cause));
    }
    Ok(format!(
        "The history was damaged and has been cut short, so check the last few actions. \
         All of it is kept in {}.",
        copy.display()
    ))
}
