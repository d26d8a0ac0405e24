//! The slow part of saving, done off the UI's thread: syncing, and rewriting the snapshot.

use std::fs::File;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::entry::Draft;
use super::files::Files;
use super::live::{Deadline, Live, whole_if_due};
use super::lock::Lock;
use super::record::{Checkpoint, Offset, Record};
use super::snapshot::{self, Fingerprint, Lineage, Snapshot};
use crate::model::Encounter;
use crate::store::StoreError;
use crate::store::atomic::{self, AtomicFile};

/// A save comes this long after the last action.
const PAUSE: Duration = Duration::from_millis(500);
/// However fast the actions come, none waits longer than this to be saved.
const PATIENCE: Duration = Duration::from_secs(3);
const RETRY: Duration = Duration::from_secs(2);

/// Called from another thread to ask for a look at the save.
pub type OnNews = Box<dyn Fn() + Send + Sync>;

/// What the two threads share. Whoever needs both locks takes `on_disk` first.
pub struct Saver {
    files: Files,
    lock: Mutex<Lock>,
    /// Held for the whole of a save.
    on_disk: Mutex<OnDisk>,
    /// Not held while a save waits for the disk to sync, so that an action need not wait too.
    live: Mutex<Live>,
    wake: Condvar,
    on_news: OnNews,
}

/// The snapshot as this program last knew it.
pub struct OnDisk {
    file: Fingerprint,
    /// It holds every action before this. `None` if it lacks some even of those.
    pub holds: Option<Offset>,
    /// As in a [`Checkpoint`].
    pub lineage: Option<Lineage>,
    /// What it holds, from which an edit to it starts.
    pub encounter: Arc<Encounter>,
    /// A replacement that reported failure, and may have taken place all the same.
    attempted: Option<Fingerprint>,
}

/// Why a save did not finish.
pub enum Unsaved {
    /// Somebody else has written a valid encounter to the file.
    Edited(Box<Snapshot>),
    Failed(StoreError),
}

impl From<StoreError> for Unsaved {
    fn from(error: StoreError) -> Self {
        Self::Failed(error)
    }
}

impl OnDisk {
    pub fn new(file: Fingerprint, encounter: Arc<Encounter>, lineage: Option<Lineage>) -> Self {
        Self { file, holds: None, lineage, encounter, attempted: None }
    }
}

impl Saver {
    pub fn new(files: Files, lock: Lock, on_disk: OnDisk, live: Live, on_news: OnNews) -> Self {
        let (lock, on_disk, live) = (lock.into(), on_disk.into(), live.into());
        Self { files, lock, on_disk, live, wake: Condvar::new(), on_news }
    }

    // A panic elsewhere is no reason to stop saving, so the locks ignore poisoning.
    pub fn live(&self) -> MutexGuard<'_, Live> {
        self.live.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn on_disk(&self) -> MutexGuard<'_, OnDisk> {
        self.on_disk.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether the file may have been edited since this was last asked. It costs no reading.
    pub fn is_touched(&self) -> bool {
        // A save that is due or under way looks for itself, and must not be waited for.
        let idle = self.on_disk.try_lock().ok().filter(|_| self.live().due.is_none());
        let Some(_idle) = idle else { return false };
        let stamp = self.files.stamp();
        std::mem::replace(&mut self.live().seen, stamp) != stamp
    }

    /// Asks for a save soon. Only the first action of a burst pays for waking the thread.
    pub fn schedule(&self) {
        let now = Instant::now();
        let mut live = self.live();
        if let Some(due) = &mut live.due {
            due.at = due.at_the_latest.min(now + PAUSE);
        } else {
            live.due = Some(Deadline { at: now + PAUSE, at_the_latest: now + PATIENCE });
            drop(live);
            self.wake.notify_one();
        }
    }

    pub fn close(&self) {
        self.live().closing = true;
        self.wake.notify_one();
    }

    /// The background thread.
    pub fn run(&self) {
        while self.wait_until_due() {
            let (outcome, trouble_changed) = self.save();
            if trouble_changed || matches!(outcome, Err(Unsaved::Edited(_))) {
                (self.on_news)();
            }
        }
    }

    /// False once the save is closing.
    fn wait_until_due(&self) -> bool {
        let mut live = self.live();
        while !live.closing {
            live = match live.due.map(|due| due.at.saturating_duration_since(Instant::now())) {
                None => self.wake.wait(live).unwrap_or_else(PoisonError::into_inner),
                Some(Duration::ZERO) => return true,
                Some(left) => {
                    self.wake.wait_timeout(live, left).unwrap_or_else(PoisonError::into_inner).0
                }
            };
        }
        false
    }

    /// Saves whatever is unsaved, now. Also says whether that changed [`Live::trouble`].
    pub fn save(&self) -> (Result<(), Unsaved>, bool) {
        let mut on_disk = self.on_disk();
        if self.live().due.take().is_none() {
            return (Ok(()), false);
        }
        // Either file alone keeps the encounter, so each is tried whatever becomes of the other.
        let rewritten = self.rewrite(&mut on_disk);
        let synced = self.sync();

        let mut live = self.live();
        // An action may have met a fault since the sync, and its trouble must not be cleared.
        let outcome = live.journal.write().and(synced).map_err(Unsaved::Failed).and(rewritten);
        let trouble = match &outcome {
            Err(Unsaved::Failed(error)) => Some(error.to_string()),
            Ok(()) | Err(Unsaved::Edited(_)) => None,
        };
        if outcome.is_err() {
            let at = Instant::now() + RETRY;
            live.due.get_or_insert(Deadline { at, at_the_latest: at });
            self.wake.notify_one();
        }
        let changed = trouble != live.trouble;
        live.trouble = trouble;
        (outcome, changed)
    }

    /// Fails with [`Unsaved::Edited`] if the file holds something that this program did not put
    /// there.
    pub fn check_for_edit(&self, on_disk: &OnDisk) -> Result<(), Unsaved> {
        let bytes = snapshot::read_bytes_if_any(&self.files.snapshot)?;
        let found = Fingerprint::of(&bytes);
        // A file deleted or emptied in mid-fight has nothing to keep, and is written afresh.
        if bytes.is_empty() || found == on_disk.file || Some(found) == on_disk.attempted {
            return Ok(());
        }
        Err(Unsaved::Edited(Box::new(Snapshot::from_bytes(&self.files.snapshot, &bytes)?)))
    }

    fn rewrite(&self, on_disk: &mut OnDisk) -> Result<(), Unsaved> {
        self.lock.lock().unwrap_or_else(PoisonError::into_inner).renew()?;
        let live = self.live();
        if on_disk.holds.is_some_and(|holds| live.latest < Some(holds)) {
            return Ok(());
        }
        let lineage = on_disk.lineage.unwrap_or_else(Lineage::new);
        let encounter = Arc::clone(&live.encounter);
        let before = live.checkpoint(on_disk.file, Some(lineage));
        drop(live);

        self.check_for_edit(on_disk)?;
        let failed = |cause| StoreError::writing(&self.files.snapshot, cause);
        let text = snapshot::render(&encounter, lineage).map_err(failed)?;
        let pending = AtomicFile::new(&self.files.snapshot, |out| out.write_all(text.as_bytes()));
        let pending = pending.map_err(failed)?;
        let mut checkpoint = Checkpoint { file: Fingerprint::of(text.as_bytes()), ..before };
        let whole = whole_if_due(&checkpoint, &encounter);
        let mut live = self.live();
        live.add_whole(whole, &mut checkpoint);
        live.add(Draft::of(&Record::Saving(checkpoint)));
        drop(live);
        let announced = self.sync();

        // All that took time, in which an editor may have saved.
        self.check_for_edit(on_disk)?;
        on_disk.attempted = Some(checkpoint.file);
        pending.commit().map_err(failed)?;
        *on_disk = OnDisk::new(checkpoint.file, encounter, Some(lineage));
        on_disk.holds = Some(checkpoint.at);
        let mut live = self.live();
        live.seen = self.files.stamp();
        live.add(Draft::of(&Record::Saved(checkpoint)));
        Ok(announced.and(live.journal.write())?)
    }

    fn sync(&self) -> Result<(), StoreError> {
        let mut live = self.live();
        let (written, file) = (live.journal.write(), live.journal.handle());
        drop(live);
        let synced = atomic::sync(&file, File::sync_data);
        written.and(synced.map_err(|cause| StoreError::writing(&self.files.journal, cause)))
    }
}
