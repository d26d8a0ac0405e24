//! The terminal itself: its modes, its keys, and the progress line that slow work draws on it.

use std::io::{self, BufWriter, Stdout};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use crossterm::event::{DisableBracketedPaste, EnableBracketedPaste, Event};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue};
use ratatui::backend::CrosstermBackend;

#[cfg(not(unix))]
use super::console::Console as Keyboard;
use super::input::Input;
use super::lock;
#[cfg(unix)]
use super::tty::Tty as Keyboard;
use crate::ui::progress::ProgressLine;
use crate::ui::{Drawable, Painter, Screen, Settings};

/// Work that ends sooner than this shows no progress.
const SLOW: Duration = Duration::from_millis(100);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(50);

/// Whether the terminal is in our modes. It is static so that a panic can give the terminal back.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

type StdoutPainter = Painter<CrosstermBackend<BufWriter<Stdout>>>;

pub struct Terminal {
    settings: Settings,
    /// Set by a signal to stop, which does not wait for slow work.
    pub is_ending: Arc<AtomicBool>,
    input: Mutex<Input<Keyboard>>,
    output: Mutex<StdoutPainter>,
    work: Mutex<WorkTimer>,
}

/// Times the handling of the latest key, or the program's start.
struct WorkTimer {
    began: Instant,
    /// How long after that the progress line is next drawn.
    due: Duration,
}

impl WorkTimer {
    fn beginning() -> Self {
        Self { began: Instant::now(), due: SLOW }
    }
}

impl Terminal {
    /// Changes nothing until something is drawn.
    pub fn new(settings: Settings) -> io::Result<Self> {
        // One write for each frame: `Stdout` alone flushes every kilobyte.
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout()));
        Ok(Self {
            settings,
            is_ending: Arc::default(),
            input: Mutex::new(Input::new(Keyboard::open()?)),
            output: Mutex::new(Painter::new(backend)?),
            work: Mutex::new(WorkTimer::beginning()),
        })
    }

    /// Fails once the terminal has closed.
    pub fn next_event(&self) -> io::Result<Event> {
        let event = lock(&self.input).next_event()?;
        *lock(&self.work) = WorkTimer::beginning();
        Ok(event)
    }

    pub fn paint(&self, drawable: &mut impl Drawable) -> io::Result<()> {
        self.output()?.paint(drawable)
    }

    /// Takes the terminal over, unless that is done.
    fn output(&self) -> io::Result<MutexGuard<'_, StdoutPainter>> {
        let mut output = lock(&self.output);
        if !IS_TAKEN.swap(true, Ordering::Relaxed) {
            terminal::enable_raw_mode()?;
            queue!(output.backend, EnterAlternateScreen)?;
            // Where this fails, a paste is known by its speed.
            _ = queue!(output.backend, EnableBracketedPaste);
        }
        Ok(output)
    }

    /// Clears the screen, for a whole frame to be drawn at whatever size it now is.
    pub fn clear(&self) -> io::Result<()> {
        self.output()?.reset()
    }

    /// Draws how far slow work has come, if that is due. False if the work is to be abandoned.
    pub fn show_progress(&self, doing: &str, done: Option<f64>) -> bool {
        let mut work = lock(&self.work);
        let elapsed = work.began.elapsed();
        if elapsed < work.due {
            return true;
        }
        work.due = elapsed + PROGRESS_INTERVAL;
        let keys = &self.settings.keymap.keys(Screen::Window, false);
        let mut line = ProgressLine { doing, done, elapsed, keys, settings: &self.settings };
        let drawn = self.output().and_then(|mut output| output.paint_last_row(&mut line));
        // If the keyboard is being waited on, no key began this work and none abandons it.
        let escaped = self.input.try_lock().map_or(Ok(false), |mut input| input.take_close(keys));
        drawn.is_ok() && matches!(escaped, Ok(false)) && !self.is_ending.load(Ordering::Relaxed)
    }
}

pub fn restore() {
    if IS_TAKEN.swap(false, Ordering::Relaxed) {
        _ = execute!(io::stdout(), DisableBracketedPaste);
        _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show);
        _ = terminal::disable_raw_mode();
    }
}

/// Gives the terminal back and stops, with whatever started us. `fg` then sends SIGCONT.
/// It does nothing where no shell could bring us back, as under `ssh -t host woundbook`.
pub fn suspend() {
    #[cfg(unix)]
    {
        use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
        // A shell with job control gives each job a process group other than the session's own.
        if getsid(None).is_ok_and(|session| session != getpgrp()) {
            restore();
            _ = kill_current_process_group(Signal::STOP);
        }
    }
}
