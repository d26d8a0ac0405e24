//! The event loop: takes over the terminal, and gives it back however the program ends.

use std::io::{self, BufWriter, IsTerminal, Stdout};
use std::mem::ManuallyDrop;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::{panic, thread};

use color_eyre::eyre::{Result, bail, eyre};
use crossterm::event::{self, DisableBracketedPaste, EnableBracketedPaste, Event};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use super::panes::diagram;
use super::{Shell, keymap};
use crate::rules::torn_asunder;
use crate::store::Home;

/// What the main thread is woken for. Keys are not among them: see [`listen`].
enum Wake {
    News,
    /// The GM has quit, a signal has come, or the terminal has gone.
    Stop(io::Result<()>),
}

struct Screen {
    shell: Shell,
    /// Dropping a `Terminal` prints to a terminal that may have closed, which panics.
    /// [`restore`] does its work.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
}

/// Empty once the program is ending, so that a late key does nothing.
type Shared = Arc<Mutex<Option<Screen>>>;

pub fn run(home: Home, file: Option<PathBuf>, seed: Option<u64>) -> Result<()> {
    if !io::stdout().is_terminal() {
        bail!("the tracker needs a terminal; `woundbook run` and `woundbook show` do not");
    }
    // The first frame needs these, and they can be parsed while this thread reads the save.
    thread::spawn(|| {
        LazyLock::force(&torn_asunder::ENTRIES);
        LazyLock::force(&keymap::KEYMAP);
        LazyLock::force(&diagram::DIAGRAMS);
    });
    let (sender, wakes) = mpsc::channel();
    let news = sender.clone();
    let mut shell = Shell::new(home, file, seed, move || _ = news.send(Wake::News))?;
    shell.colorless = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());

    #[cfg(unix)]
    forward_signals(sender.clone())?;
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        restore();
        report(info);
    }));
    // One write for each frame: `Stdout` alone flushes every kilobyte.
    let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout()));
    let screen = Screen { shell, terminal: ManuallyDrop::new(Terminal::new(backend)?) };
    let shared = Arc::new(Mutex::new(Some(screen)));
    let played = play(&shared, sender, &wakes);
    let screen = lock(&shared).take();
    restore();
    screen.map_or(Ok(()), |screen| screen.shell.close()).map_err(|message| eyre!(message))?;
    Ok(played?)
}

/// After a panic the save is still whole, and still worth closing.
fn lock(shared: &Shared) -> MutexGuard<'_, Option<Screen>> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `step` and draws what it did. False when it is time to stop.
fn with_frame(
    shared: &Shared,
    step: impl FnOnce(&mut Screen) -> io::Result<bool>,
) -> io::Result<bool> {
    let Some(screen) = &mut *lock(shared) else { return Ok(false) };
    let goes_on = step(screen)?;
    if goes_on {
        screen.terminal.draw(|frame| screen.shell.draw(frame))?;
    }
    Ok(goes_on)
}

fn play(shared: &Shared, sender: Sender<Wake>, wakes: &Receiver<Wake>) -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen)?;
    // A terminal without it still plays; only pasting is lost.
    _ = execute!(io::stdout(), EnableBracketedPaste);
    with_frame(shared, |_| Ok(true))?;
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
                screen.shell.hear();
                Ok(true)
            })?,
        };
    }
    Ok(())
}

/// Handles each key on the thread that read it, because waking another would add a fifth to the
/// wait. That is not the main thread: crossterm can spin for ever on a terminal that has closed.
fn listen(shared: &Shared) -> io::Result<()> {
    while let Ok(event) = event::read() {
        let step = |screen: &mut Screen| match event {
            Event::Key(key) if keymap::name(key) == "ctrl-l" => {
                screen.terminal.clear().map(|()| true)
            }
            event => Ok(screen.shell.handle(event)),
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

#[cfg(unix)]
fn forward_signals(sender: Sender<Wake>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    thread::spawn(move || signals.forever().try_for_each(|_| sender.send(Wake::Stop(Ok(())))));
    Ok(())
}
