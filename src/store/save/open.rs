//! Opening a save for writing, and putting right what a crash or a hand edit has left.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use super::SaveFile;
use super::arrival::Arrival;
use super::entry::Draft;
use super::files::Files;
use super::journal::Journal;
use super::live::Live;
use super::lock::Lock;
use super::log::Log;
use super::reader::{self, Reader};
use super::record::Record;
use super::replay::{self, LastSave, Replay};
use super::saver::{OnDisk, OnNews, Saver};
use super::snapshot::{self, Lineage, Snapshot};
use crate::model::Encounter;
use crate::store::{StoreError, atomic};

/// How the file stands to the journal.
enum FileStanding {
    Followed(LastSave),
    /// With the lineage of the journal's own snapshots.
    Foreign(Arrival, Option<Lineage>),
    /// The journal has no action, so the file is where it begins.
    First,
}

impl SaveFile {
    /// Whether opening should take only a moment: the file is small, and its journal is as this
    /// release writes one, so that only its end will be read.
    pub fn opens_at_once(path: &Path) -> bool {
        const SMALL: u64 = 1 << 20;
        let header = reader::header();
        let is_current = |files: Files| {
            let mut start = vec![0; header.len()];
            let read = File::open(files.journal).and_then(|mut it| it.read_exact(&mut start));
            read.is_ok() && start == header.as_bytes()
        };
        path.metadata().is_ok_and(|it| it.len() <= SMALL) && Files::of(path).is_ok_and(is_current)
    }

    /// Opens the save at `path` as its only writer, or starts an empty encounter there.
    ///
    /// The background thread calls `on_news`, which must not block, when [`Self::trouble`] has
    /// changed or [`Self::absorb_edit`] has something to absorb.
    pub fn open(
        path: &Path,
        on_news: impl Fn() + Send + Sync + 'static,
    ) -> Result<Self, StoreError> {
        let files = Files::of(path)?;
        let lock = Lock::take(&files.snapshot)?;
        Self::open_locked(path, files, lock, &Encounter::default(), Box::new(on_news))
    }

    /// `first` is the encounter to start with if the file is missing or empty.
    pub(super) fn open_locked(
        path: &Path,
        files: Files,
        lock: Lock,
        first: &Encounter,
        on_news: OnNews,
    ) -> Result<Self, StoreError> {
        #[cfg(unix)]
        files.check_folder()?;
        let seen = files.stamp();
        let bytes = snapshot::read_bytes_if_any(&files.snapshot)?;
        let mut snapshot = Snapshot::from_bytes(&files.snapshot, &bytes)?;
        let journal = Reader::open(&files.journal)?;
        let (replay, standing) = match &journal {
            Some(journal) => history(journal, &snapshot)?,
            None => (Replay::default(), FileStanding::First),
        };

        // Nothing above has touched the save, so one that is refused stays as it was.
        let notice = replay.damaged.then(|| keep_damaged(&files)).transpose()?;
        journal.filter(|it| it.content.is_converted()).map(Journal::unconvert).transpose()?;
        let own = bytes.is_empty().then(Lineage::new);
        if let Some(lineage) = own {
            snapshot.encounter = first.clone();
            snapshot.fingerprint = Snapshot::write(&files.snapshot, first, lineage)?;
        }
        let has_unsaved = replay.latest.is_some();
        let live = Live::new(Journal::resume(&files, replay.end)?, replay, seen);
        let encounter = Arc::clone(&live.encounter);
        let on_disk = OnDisk::new(snapshot.fingerprint, snapshot.encounter.clone().into(), own);
        let saver = Arc::new(Saver::new(files, lock, on_disk, live, on_news));
        let mut save = Self {
            path: path.to_owned(),
            encounter,
            revision: 0,
            log: Log::default(),
            notice,
            saver: Arc::clone(&saver),
            thread: None,
        };

        let on_disk = &mut *saver.on_disk();
        match standing {
            FileStanding::Followed(last) => save.resume(&last, has_unsaved, on_disk),
            FileStanding::Foreign(arrival, lineage) => {
                let lineage = if matches!(arrival, Arrival::Stranger) { own } else { lineage };
                save.adopt(snapshot, arrival, lineage, on_disk);
            }
            FileStanding::First => {
                save.apply(&Record::Base, snapshot.encounter.clone());
                save.adopt(snapshot, Arrival::Same, own, on_disk);
            }
        }
        Ok(save)
    }

    fn resume(&mut self, last: &LastSave, has_unsaved: bool, on_disk: &mut OnDisk) {
        on_disk.lineage = last.checkpoint.lineage;
        on_disk.holds = Some(last.checkpoint.at).filter(|_| !last.is_behind());
        if !last.confirmed {
            self.saver.live().add(Draft::of(&Record::Saved(last.checkpoint)));
            self.write();
        }
        if has_unsaved || last.is_behind() {
            self.schedule();
        }
    }
}

fn history(journal: &Reader, snapshot: &Snapshot) -> Result<(Replay, FileStanding), StoreError> {
    let last = LastSave::find(journal, snapshot.fingerprint)?;
    if let Some(replay) =
        last.as_ref().map(|it| it.follow(journal, snapshot)).transpose()?.flatten()
        && let Some(last) = last
    {
        return Ok((replay, FileStanding::Followed(last)));
    }
    let (replay, arrival) = replay::beside(journal, last.as_ref(), snapshot)?;
    let lineage = last.and_then(|it| it.checkpoint.lineage);
    Ok((replay, arrival.map_or(FileStanding::First, |it| FileStanding::Foreign(it, lineage))))
}

/// Copies the journal before it is cut back to its last whole record, and says so.
fn keep_damaged(files: &Files) -> Result<String, StoreError> {
    let copy = files.aside("damaged");
    atomic::write(&copy, |out| io::copy(&mut File::open(&files.journal)?, out).map(drop))?;
    Ok(format!(
        "The history was damaged and has been cut short, so check the last few actions. \
         All of it is kept in {}.",
        copy.display()
    ))
}
