//! `woundbook watch`: the players' screen, which follows a save and changes nothing.

mod order;
mod screen;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
pub use screen::draw;

use super::settings::Settings;
use super::terminal::{self, View};
use crate::players::{Followed, LiveScene, Scene};
use crate::store::{Home, OnNews};
use crate::ui::{Appearance, Canvas, Drawable, KeyAction, Keys, Screen};

pub fn run(home: &Home, followed: Followed) -> Result<()> {
    let settings = Settings::read(home);
    terminal::show(settings.clone(), |on_news, progress| {
        progress.wait_for("Opening", move || WatchView::open(followed, settings, on_news))?
    })
}

struct WatchView {
    live: LiveScene,
    /// The save has changed since it was read. Further changes then ask for no second reading.
    behind: Arc<AtomicBool>,
    /// The latest scene that could be read.
    scene: Option<Scene>,
    /// The save cannot be read just now.
    waiting: bool,
    settings: Settings,
}

impl WatchView {
    fn open(followed: Followed, settings: Settings, on_news: OnNews) -> Result<Self> {
        let behind = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&behind);
        let live = LiveScene::new(followed, move || {
            if !flag.swap(true, Ordering::SeqCst) {
                on_news();
            }
        })?;
        let mut watch = Self { live, behind, scene: None, waiting: true, settings };
        watch.catch_up();
        Ok(watch)
    }
}

impl Drawable for WatchView {
    fn draw(&mut self, canvas: &mut Canvas) {
        draw(canvas, self.scene.as_ref(), self.waiting, &self.keys());
    }

    fn appearance(&self) -> &Appearance {
        &self.settings.appearance
    }
}

impl View for WatchView {
    fn keys(&self) -> Keys {
        self.settings.keymap.keys(Screen::Watch, false)
    }

    fn key(&mut self, key: &str) -> bool {
        self.keys().action(key) != Some(&KeyAction::Quit)
    }

    fn catch_up(&mut self) {
        self.behind.store(false, Ordering::SeqCst);
        let read = self.live.read();
        self.waiting = read.is_none();
        self.scene = read.or(self.scene.take());
    }

    fn close(self) -> Result<(), String> {
        Ok(())
    }
}
