//! `woundbook watch`: the players' screen, which follows a save and changes nothing.

mod order;
mod screen;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use color_eyre::eyre::Result;
use crossterm::event::Event;
pub use screen::draw;

use super::terminal::{self, OnNews};
use crate::export::players::Scene;
use crate::store::{Follower, Home};
use crate::ui::{Appearance, Canvas, Drawable, Settings, View, keymap};

pub fn run(home: &Home, file: &Path) -> Result<()> {
    let (settings, file) = (Settings::read(home), file.to_owned());
    terminal::show(settings.clone(), |on_news, progress| {
        progress
            .wait_for("Opening", move || WatchView::open(&file, settings.appearance, on_news))?
    })
}

struct WatchView {
    save: Follower,
    /// Set from a change until the reading that it calls for, so that a burst costs one reading.
    behind: Arc<AtomicBool>,
    /// The last that could be read.
    scene: Option<Scene>,
    /// The save cannot be read just now. Why not is the GM's business: the reason may quote it.
    waiting: bool,
    appearance: Appearance,
}

impl WatchView {
    fn open(file: &Path, appearance: Appearance, on_news: OnNews) -> Result<Self> {
        let behind = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&behind);
        let save = Follower::new(file, move || {
            if !flag.swap(true, Ordering::SeqCst) {
                on_news();
            }
        })?;
        let mut watch = Self { save, behind, scene: None, waiting: true, appearance };
        watch.catch_up();
        Ok(watch)
    }
}

impl Drawable for WatchView {
    fn draw(&mut self, canvas: &mut Canvas) {
        draw(canvas, self.scene.as_ref(), self.waiting);
    }

    fn appearance(&self) -> &Appearance {
        &self.appearance
    }
}

impl View for WatchView {
    fn handle(&mut self, event: Event) -> bool {
        let key = event.as_key_press_event().map(keymap::name);
        !matches!(key.as_deref(), Some("q" | "ctrl-c"))
    }

    fn catch_up(&mut self) {
        self.behind.store(false, Ordering::SeqCst);
        let read = self.save.read(Scene::RECENT_STEPS);
        self.waiting = read.is_none();
        if let Some(chronicle) = read {
            self.scene = Some(Scene::of(&chronicle.encounter, &chronicle.log));
        }
    }

    fn close(self) -> Result<(), String> {
        Ok(())
    }
}
