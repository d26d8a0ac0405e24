//! The scene of a save that is being played, for `watch` and `serve`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Scene, story};
use crate::store::{self, Follower, Home, StoreError};

/// How many of the latest steps a live view tells of. Only those that the players saw are counted,
/// or each secret one would give itself away by pushing an old line out of their log.
const RECENT_STEPS: usize = 100;

pub enum Followed {
    File(PathBuf),
    /// Whichever encounter the GM opened last, also when that changes.
    Last(Home),
}

impl Followed {
    pub fn path(&self) -> Result<PathBuf, StoreError> {
        match self {
            Self::File(path) => Ok(path.clone()),
            Self::Last(home) => home.last().ok_or(StoreError::NoLast),
        }
    }
}

pub struct LiveScene {
    followed: Followed,
    on_change: Arc<dyn Fn() + Send + Sync>,
    save: Follower,
    _note_of_last: Option<Follower>,
}

impl LiveScene {
    /// Another thread calls `on_change` whenever the scene may have changed.
    pub fn new(
        followed: Followed,
        on_change: impl Fn() + Send + Sync + 'static,
    ) -> Result<Self, StoreError> {
        let on_change: Arc<dyn Fn() + Send + Sync> = Arc::new(on_change);
        let save = follow(&followed.path()?, &on_change)?;
        let _note_of_last = match &followed {
            Followed::File(_) => None,
            Followed::Last(home) => Some(follow(&home.note_of_last(), &on_change)?),
        };
        Ok(Self { followed, on_change, save, _note_of_last })
    }

    /// Follows this save from now on.
    pub fn turn_to(&mut self, path: PathBuf) {
        self.followed = Followed::File(path);
    }

    /// `None` while the save cannot be read. The reason is not given, since it may quote a secret.
    pub fn read(&mut self) -> Option<Scene> {
        if let Some(path) = self.followed.path().ok().filter(|it| it != self.save.path()) {
            self.save = follow(&path, &self.on_change).ok()?;
        }
        let recent = self.save.read(RECENT_STEPS, story::is_told)?;
        Some(Scene::of(&recent.encounter, &recent.log))
    }
}

fn follow(path: &Path, on_change: &Arc<dyn Fn() + Send + Sync>) -> Result<Follower, StoreError> {
    let on_change = Arc::clone(on_change);
    Follower::new(path, move || on_change())
}

impl Scene {
    /// As a live view would show this save now.
    pub fn read(path: &Path) -> Result<Self, StoreError> {
        let recent = store::read_back_to(path, RECENT_STEPS, story::is_told)?;
        Ok(Self::of(&recent.encounter, &recent.log))
    }
}
