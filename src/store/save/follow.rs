//! Following a save that another program is playing.

use std::path::{Path, PathBuf, absolute};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{io, thread};

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use super::files::{Files, stamp};
use super::view::{Chronicle, read_back_to};
use crate::model::Event;
use crate::store::StoreError;

/// How often the files are looked at, where the system cannot be trusted to tell of a change.
const POLL: Duration = Duration::from_millis(20);

/// Takes no lock and writes nothing, so the writer may come and go.
pub struct Follower {
    path: PathBuf,
    _watcher: Option<RecommendedWatcher>,
    /// Dropping it ends the thread that polls.
    _poller: Option<Sender<()>>,
}

impl Follower {
    /// Another thread calls `on_change` whenever the save may have changed. The save need not
    /// exist yet, but its folder must.
    pub fn new(
        path: &Path,
        on_change: impl Fn() + Send + Sync + 'static,
    ) -> Result<Self, StoreError> {
        let failed = |cause| StoreError::Unfollowable { path: path.to_owned(), cause };
        let (files, on_change) = (Files::of(path)?, Arc::new(on_change));
        let folder = absolute(&files.snapshot).map_err(failed)?.with_file_name(".");
        folder.metadata().map_err(failed)?;
        // Only Linux tells at once of a line added to a file that stays open, as the journal does.
        // macOS waits until it is closed, and Windows until it is flushed.
        let tell = Arc::clone(&on_change);
        let watcher =
            cfg!(target_os = "linux").then(|| watch(&folder, files.clone(), move || tell()));
        let watcher = watcher.and_then(Result::ok);
        let poller = watcher.is_none().then(|| poll(files, move || on_change())).transpose();
        Ok(Self { path: path.to_owned(), _watcher: watcher, _poller: poller.map_err(failed)? })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// As [`read_back_to`]. `None` while the file is missing, half written or has a mistake.
    pub fn read(&self, steps: usize, counts: impl Fn(&[Event]) -> bool) -> Option<Chronicle> {
        // An empty file is a sound save, but far more often an editor that has yet to write.
        self.path.metadata().ok().filter(|it| it.len() > 0)?;
        read_back_to(&self.path, steps, counts).ok()
    }
}

/// Watches the folder, because each save gives the snapshot's name to a new file.
fn watch(
    folder: &Path,
    Files { snapshot, journal }: Files,
    on_change: impl Fn() + Send + 'static,
) -> notify::Result<RecommendedWatcher> {
    let ours = move |changed: &PathBuf| {
        [snapshot.file_name(), journal.file_name()].contains(&changed.file_name())
    };
    let hear = move |event: notify::Result<notify::Event>| {
        // After an error or an overflow, anything may have been missed.
        if event.map_or(true, |it| it.need_rescan() || it.paths.iter().any(&ours)) {
            on_change();
        }
    };
    // Without the mask, each reading of the save would count as news of it.
    let config = Config::default().with_event_kinds(EventKindMask::CORE);
    let mut watcher = RecommendedWatcher::new(hear, config)?;
    watcher.watch(folder, RecursiveMode::NonRecursive).map(|()| watcher)
}

/// Every action makes the journal longer, so this does not depend on how finely times are kept.
pub(super) fn poll(files: Files, on_change: impl Fn() + Send + 'static) -> io::Result<Sender<()>> {
    let stamps = move || [stamp(&files.snapshot), stamp(&files.journal)];
    let (mut seen, (alive, ended)) = (stamps(), mpsc::channel());
    let look = move || {
        while ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
            if std::mem::replace(&mut seen, stamps()) != seen {
                on_change();
            }
        }
    };
    thread::Builder::new().name("poller".into()).spawn(look).map(|_| alive)
}
