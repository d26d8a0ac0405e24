//! Reads the save whenever it changes, and passes on the scene only if the players would see a change.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{iter, thread};

use tokio::sync::watch;

use super::ServeError;
use crate::players::{Followed, LiveScene, Scene};

/// Between a change and its reading, so that the GM's own frame has the processor first.
const PAUSE: Duration = Duration::from_millis(5);
/// How long a save may be unreadable before the pages say so. An editor takes a moment to write
/// it, and that must not tell the players of an edit that they cannot see.
const GRACE: Duration = Duration::from_secs(2);

/// All that any page is made from.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Shown {
    /// The latest that could be read.
    pub scene: Arc<Scene>,
    /// The save cannot be read just now.
    pub is_waiting: bool,
}

enum Wake {
    Changed,
    TurnTo(PathBuf),
    Stop,
}

/// Its thread ends when it is dropped.
pub struct Feed(Sender<Wake>);

impl Feed {
    /// The receiver holds only the latest, so a page that is slow misses scenes and queues none.
    pub fn start(followed: Followed) -> Result<(Self, watch::Receiver<Shown>), ServeError> {
        let (sender, wakes) = mpsc::channel();
        let changes = sender.clone();
        let mut live = LiveScene::new(followed, move || _ = changes.send(Wake::Changed))?;
        let first = live.read();
        let first = Shown { is_waiting: first.is_none(), scene: first.unwrap_or_default().into() };
        let (pages, shown) = watch::channel(first);
        thread::Builder::new().name("feed".into()).spawn(move || run(live, &wakes, &pages))?;
        Ok((Self(sender), shown))
    }

    pub fn turn_to(&self, path: PathBuf) {
        _ = self.0.send(Wake::TurnTo(path));
    }
}

impl Drop for Feed {
    fn drop(&mut self) {
        _ = self.0.send(Wake::Stop);
    }
}

fn run(mut live: LiveScene, wakes: &Receiver<Wake>, pages: &watch::Sender<Shown>) {
    let mut unreadable_since: Option<Instant> = None;
    loop {
        // A save that has become readable again may give no notice of it, as when a disk returns.
        let first = match wakes.recv_timeout(unreadable_since.map_or(Duration::MAX, |_| GRACE)) {
            Ok(wake) => wake,
            Err(RecvTimeoutError::Timeout) => Wake::Changed,
            Err(RecvTimeoutError::Disconnected) => return,
        };
        thread::sleep(PAUSE);
        for wake in iter::once(first).chain(wakes.try_iter()) {
            match wake {
                Wake::Changed => {}
                Wake::TurnTo(path) => live.turn_to(path),
                Wake::Stop => return,
            }
        }
        let mut now = pages.borrow().clone();
        match live.read() {
            Some(scene) => {
                (now, unreadable_since) = (Shown { scene: scene.into(), is_waiting: false }, None);
            }
            None => {
                now.is_waiting |=
                    unreadable_since.get_or_insert_with(Instant::now).elapsed() >= GRACE
            }
        }
        if *pages.borrow() != now {
            pages.send_replace(now);
        }
    }
}
