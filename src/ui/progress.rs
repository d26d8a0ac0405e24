//! Slow work says how far it has come, and learns in return whether the GM has abandoned it.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use ratatui::layout::Margin;

use super::writer::Writer;
use crate::ui::{Appearance, Canvas, Drawable, KeyAction, Keys, Settings, layout, theme};

/// Takes what is being done and, if it is known, the share that is done. False abandons the work.
type Listener = dyn Fn(&str, Option<f64>) -> bool + Send + Sync;

#[derive(Clone)]
pub struct Progress {
    listener: Arc<Listener>,
    /// Set from when a key is read until its turn comes. Work that no key asked for gives way to it.
    pub key_waits: Arc<AtomicBool>,
}

#[derive(Debug, thiserror::Error)]
#[error("{}", crate::rules::ABANDONED)]
pub struct Abandoned;

impl From<Abandoned> for String {
    fn from(abandoned: Abandoned) -> Self {
        abandoned.to_string()
    }
}

/// Shows nothing, and abandons nothing.
impl Default for Progress {
    fn default() -> Self {
        Self::new(|_, _| true)
    }
}

impl Progress {
    pub fn new(listener: impl Fn(&str, Option<f64>) -> bool + Send + Sync + 'static) -> Self {
        Self { listener: Arc::new(listener), key_waits: Arc::default() }
    }

    /// For a loop to call each time round. It is cheap: the listener decides when to draw.
    pub(super) fn check(&self, doing: &str, done: Option<f64>) -> Result<(), Abandoned> {
        if (self.listener)(doing, done) { Ok(()) } else { Err(Abandoned) }
    }

    pub(super) fn count(&self, doing: &str, done: usize, all: usize) -> Result<(), Abandoned> {
        self.check(doing, Some(done as f64 / all as f64))
    }

    /// For work that cannot report. It runs on another thread, and if it is abandoned it runs on
    /// to its end unheeded, so it must change nothing that the GM would miss.
    pub(super) fn wait_for<T: Send + 'static>(
        &self,
        doing: &str,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Abandoned> {
        let (sender, result) = mpsc::channel();
        let worker = thread::spawn(move || _ = sender.send(work()));
        while (self.listener)(doing, None) {
            match result.recv_timeout(Duration::from_millis(10)) {
                Ok(done) => return Ok(done),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    _ = worker.join().map_err(std::panic::resume_unwind);
                    break;
                }
            }
        }
        Err(Abandoned)
    }
}

/// The bottom line while slow work goes on.
pub struct ProgressLine<'a> {
    pub doing: &'a str,
    pub done: Option<f64>,
    pub elapsed: Duration,
    pub keys: &'a Keys,
    pub settings: &'a Settings,
}

impl Drawable for ProgressLine<'_> {
    fn draw(&mut self, canvas: &mut Canvas) {
        const BAR: usize = 20;
        let area = layout::foot(canvas.area, 1).inner(Margin::new(1, 0));
        let mut out = Writer::new(canvas, area);
        out.put(self.doing, theme::STRONG).put("…  ", theme::STRONG);
        if let Some(done) = self.done.map(|done| done.clamp(0.0, 1.0)) {
            let full = (done * BAR as f64) as usize;
            out.repeat('▆', full, theme::KEY).repeat('▁', BAR - full, theme::FAINT);
            out.put(&format!(" {:>2.0}%  ", (done * 100.0).floor()), theme::PLAIN);
        }
        out.put(&format!("{:.1} s  ", self.elapsed.as_secs_f64()), theme::FAINT);
        out.hints([(self.keys.key_for(&KeyAction::Close), "abandons it")]);
    }

    fn appearance(&self) -> &Appearance {
        &self.settings.appearance
    }
}
