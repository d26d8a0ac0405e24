//! Following a save that another program is playing.

use std::io;
use std::path::{Path, PathBuf, absolute};

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use super::closed::{Chronicle, read_recent};
use super::files::Files;
use crate::store::StoreError;

/// Takes no lock and writes nothing, so the writer may come and go.
pub struct Follower {
    path: PathBuf,
    _watcher: RecommendedWatcher,
}

impl Follower {
    /// Another thread calls `on_change` whenever the save may have changed. The save need not
    /// exist yet, but its folder must.
    pub fn new(path: &Path, on_change: impl Fn() + Send + 'static) -> Result<Self, StoreError> {
        let failed = |cause| StoreError::Unfollowable { path: path.to_owned(), cause };
        let Files { snapshot, journal } = Files::of(path)?;
        // The folder, because each save gives the snapshot's name to a new file.
        let folder = absolute(&snapshot).map_err(failed)?.with_file_name(".");
        let ours = move |changed: &PathBuf| {
            [snapshot.file_name(), journal.file_name()].contains(&changed.file_name())
        };
        let hear = move |event: notify::Result<Event>| {
            // After an error or an overflow, anything may have been missed.
            if event.map_or(true, |it| it.need_rescan() || it.paths.iter().any(&ours)) {
                on_change();
            }
        };
        // Without the mask, each reading of the save would count as news of it.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let watcher = RecommendedWatcher::new(hear, config)
            .and_then(|mut it| it.watch(&folder, RecursiveMode::NonRecursive).map(|()| it))
            .map_err(|error| failed(io::Error::other(error.set_paths(Vec::new()))))?;
        Ok(Self { path: path.to_owned(), _watcher: watcher })
    }

    /// As [`read_recent`]. `None` while the file is missing, half written or has a mistake.
    pub fn read(&self, steps: usize) -> Option<Chronicle> {
        // An empty file is a sound save, but far more often an editor that has yet to write.
        self.path.metadata().ok().filter(|it| it.len() > 0)?;
        read_recent(&self.path, steps).ok()
    }
}
