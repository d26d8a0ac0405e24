//! The event loop: takes over the terminal, and gives it back however the program ends.

use std::io::{self, BufWriter, IsTerminal, Stdout};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{iter, panic, thread};

use color_eyre::eyre::{Result, bail, eyre};
use crossterm::event::{self, DisableBracketedPaste, EnableBracketedPaste, Event};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue};
use ratatui::backend::CrosstermBackend;
#[cfg(unix)]
use signal_hook::{
    consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM},
    iterator::Signals,
};

use super::canvas::{Painter, Picture};
use super::{Shell, keymap};

use crate::store::Home;

/// What the main thread is woken for. Keys are not among them: see [`listen`].
enum Wake {
    News,
    /// The GM has quit, a signal has come, or the terminal has gone.
    Stop(io::Result<()>),
}

/// What can take over the terminal: the GM's screen, or the players'.
pub(super) trait View: Picture + Send + 'static {
    /// False when it is time to quit.
    fn handle(&mut self, event: Event) -> bool;
    /// Called after its `on_news` has been.
    fn hear(&mut self);
    /// Called once the terminal is restored.
    fn close(self) -> Result<(), String>;
}

pub(super) type OnNews = Box<dyn Fn() + Send + Sync>;

struct Screen<V> {
    view: V,
    painter: Painter<CrosstermBackend<BufWriter<Stdout>>>,
}

/// Empty once the program is ending, so that a late key does nothing.
type Shared<V> = Arc<Mutex<Option<Screen<V>>>>;

pub fn run(home: Home, file: Option<PathBuf>, seed: Option<u64>) -> Result<()> {
    show(|on_news| Ok(Shell::new(home, file, seed, on_news)?))
}

/// Runs a view until it quits, a signal comes or the terminal closes.
pub(super) fn show<V: View>(open: impl FnOnce(OnNews) -> Result<V>) -> Result<()> {
    if !io::stdout().is_terminal() {
        bail!("this needs a terminal; `woundbook run` and `woundbook show` do not");
    }
    let (sender, wakes) = mpsc::channel();
    let news = sender.clone();
    let view = open(Box::new(move || _ = news.send(Wake::News)))?;

    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        restore();
        report(info);
    }));
    // One write for each frame: `Stdout` alone flushes every kilobyte.
    let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout()));
    let screen = Screen { view, painter: Painter::new(backend)? };
    let shared = Arc::new(Mutex::new(Some(screen)));
    let played = play(&shared, sender, &wakes);
    let screen = lock(&shared).take();
    restore();
    screen.map_or(Ok(()), |screen| screen.view.close()).map_err(|message| eyre!(message))?;
    Ok(played?)
}

/// After a panic the save is still whole, and still worth closing.
fn lock<V>(shared: &Shared<V>) -> MutexGuard<'_, Option<Screen<V>>> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `step` and draws what it did. False when it is time to stop.
fn with_frame<V: View>(
    shared: &Shared<V>,
    step: impl FnOnce(&mut Screen<V>) -> io::Result<bool>,
) -> io::Result<bool> {
    let Some(screen) = &mut *lock(shared) else { return Ok(false) };
    let goes_on = step(screen)?;
    if goes_on {
        screen.painter.paint(&mut screen.view)?;
    }
    Ok(goes_on)
}

fn play(
    shared: &Shared<impl View>,
    sender: Sender<Wake>,
    wakes: &Receiver<Wake>,
) -> io::Result<()> {
    // Caught before the terminal is changed, but no thread is started until the first frame is out.
    #[cfg(unix)]
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    terminal::enable_raw_mode()?;
    with_frame(shared, |screen| {
        queue!(screen.painter.backend, EnterAlternateScreen)?;
        // A terminal without it still plays; only pasting is lost.
        _ = queue!(screen.painter.backend, EnableBracketedPaste);
        Ok(true)
    })?;
    #[cfg(unix)]
    thread::spawn({
        let sender = sender.clone();
        move || signals.forever().try_for_each(|_| sender.send(Wake::Stop(Ok(()))))
    });
    let keys = shared.clone();
    thread::spawn(move || {
        let failed =
            |_| Err(io::Error::other("the interface failed; every action that it drew is saved"));
        _ = sender.send(Wake::Stop(panic::catch_unwind(|| listen(&keys)).unwrap_or_else(failed)));
    });
    for wake in wakes {
        match wake {
            Wake::Stop(ending) => return ending,
            Wake::News => with_frame(shared, |screen| {
                screen.view.hear();
                Ok(true)
            })?,
        };
    }
    Ok(())
}

/// Handles each key on the thread that read it, because waking another would add a fifth to the
/// wait. That is not the main thread: crossterm can spin for ever on a terminal that has closed.
fn listen<V: View>(shared: &Shared<V>) -> io::Result<()> {
    // crossterm hears of a new size only from its first poll on, so one may have been missed.
    event::poll(Duration::ZERO)?;
    let missed =
        lock(shared).as_ref().is_some_and(|screen| screen.painter.is_outgrown().unwrap_or(false));
    let events = missed
        .then_some(Event::Resize(0, 0))
        .into_iter()
        .chain(iter::from_fn(|| event::read().ok()));
    for event in events {
        let step = |screen: &mut Screen<V>| match event {
            Event::Resize(..) => screen.painter.reset().map(|()| true),
            Event::Key(key) if keymap::name(key) == "ctrl-l" => {
                screen.painter.reset().map(|()| true)
            }
            event => Ok(screen.view.handle(event)),
        };
        if !with_frame(shared, step)? {
            break;
        }
    }
    Ok(())
}

fn restore() {
    _ = execute!(io::stdout(), DisableBracketedPaste);
    _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show);
    _ = terminal::disable_raw_mode();
}
