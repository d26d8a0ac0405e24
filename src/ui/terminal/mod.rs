//! The event loop: takes over the terminal, and gives it back however the program ends.

#[cfg(any(not(unix), test))]
mod console;
mod device;
mod input;
mod paste;
#[cfg(test)]
mod tests;
#[cfg(unix)]
mod tty;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{panic, thread};

use color_eyre::eyre::{Result, bail, eyre};
use crossterm::event::Event;
#[cfg(unix)]
use signal_hook::{
    consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH},
    iterator::Signals,
};

use self::device::Terminal;
use crate::store::Home;
use crate::ui::{Drawable, GmView, Progress, Settings, keymap};

/// What the main thread is woken for. Keys are not among them: see [`listen`].
enum Wake {
    News,
    Redraw,
    Suspend,
    /// The program was stopped, and a shell has had the terminal meanwhile.
    #[cfg(unix)]
    Resume,
    /// The GM has quit, a signal has come, or the terminal has gone.
    Stop(io::Result<()>),
}

/// What can take over the terminal: the GM's screen, or the players'.
pub trait View: Drawable + Send + 'static {
    /// False when it is time to quit.
    fn handle(&mut self, event: Event) -> bool;
    /// Called after its `on_news` has been.
    fn catch_up(&mut self);
    /// Called once the terminal is restored.
    fn close(self) -> Result<(), String>;
}

pub(super) type OnNews = Box<dyn Fn() + Send + Sync>;

struct Shared<V> {
    /// Empty once the program is ending, so that a late key does nothing.
    view: Mutex<Option<V>>,
    terminal: Arc<Terminal>,
}

pub fn run(home: Home, file: Option<PathBuf>, seed: Option<u64>) -> Result<()> {
    let settings = Settings::read(&home);
    show(settings.clone(), |on_news, progress| {
        GmView::start(home, settings, file, seed, on_news, progress)
    })
}

/// Runs a view until it quits, a signal comes or the terminal closes.
pub(super) fn show<V: View>(
    settings: Settings,
    open: impl FnOnce(OnNews, Progress) -> Result<V>,
) -> Result<()> {
    if !io::stdout().is_terminal() {
        bail!("this needs a terminal; `woundbook run` and `woundbook show` do not");
    }
    // Caught before the terminal is measured or changed, and acted on after the first frame.
    #[cfg(unix)]
    let signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT, SIGWINCH])?;
    let terminal = Arc::new(Terminal::new(settings)?);
    #[cfg(unix)]
    for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
        signal_hook::flag::register(signal, terminal.is_ending.clone())?;
    }
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        device::restore();
        report(info);
    }));

    let (sender, wakes) = mpsc::channel();
    let (news, reporter) = (sender.clone(), terminal.clone());
    let progress = Progress::new(move |doing, done| reporter.show_progress(doing, done));
    let view = open(Box::new(move || _ = news.send(Wake::News)), progress);
    let view = view.inspect_err(|_| device::restore())?;
    let shared = Arc::new(Shared { view: Mutex::new(Some(view)), terminal });
    let played = shared.with_frame(|_| true).and_then(|_| {
        #[cfg(unix)]
        forward(signals, sender.clone());
        play(&shared, sender, &wakes)
    });
    let view = lock(&shared.view).take();
    device::restore();
    view.map_or(Ok(()), V::close).map_err(|message| eyre!(message))?;
    Ok(played?)
}

/// After a panic the save is still whole, and still worth closing.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<V: View> Shared<V> {
    /// Runs `step` and draws what it did. False when it is time to stop.
    fn with_frame(&self, step: impl FnOnce(&mut V) -> bool) -> io::Result<bool> {
        let Some(view) = &mut *lock(&self.view) else { return Ok(false) };
        let goes_on = step(view);
        if goes_on {
            self.terminal.paint(view)?;
        }
        Ok(goes_on)
    }
}

#[cfg(unix)]
fn forward(mut signals: Signals, sender: Sender<Wake>) {
    let wake = |signal| match signal {
        SIGWINCH => Wake::Redraw,
        SIGCONT => Wake::Resume,
        SIGTSTP => Wake::Suspend,
        _ => Wake::Stop(Ok(())),
    };
    thread::spawn(move || signals.forever().try_for_each(|signal| sender.send(wake(signal))));
}

fn play<V: View>(
    shared: &Arc<Shared<V>>,
    sender: Sender<Wake>,
    wakes: &Receiver<Wake>,
) -> io::Result<()> {
    let keys = shared.clone();
    thread::spawn(move || {
        let failed =
            |_| Err(io::Error::other("the interface failed; every action that it drew is saved"));
        let listen = panic::AssertUnwindSafe(|| listen(&keys, &sender));
        _ = sender.send(Wake::Stop(panic::catch_unwind(listen).unwrap_or_else(failed)));
    });
    for wake in wakes {
        match wake {
            Wake::Stop(ending) => return ending,
            Wake::Suspend => {
                // Held so that no frame is drawn over the shell.
                let _view = lock(&shared.view);
                device::suspend();
                continue;
            }
            #[cfg(unix)]
            Wake::Resume => {
                device::restore();
                shared.terminal.clear()?;
            }
            Wake::Redraw => shared.terminal.clear()?,
            Wake::News => lock(&shared.view).iter_mut().for_each(V::catch_up),
        }
        shared.with_frame(|_| true)?;
    }
    Ok(())
}

/// Handles each key on the thread that read it, because waking another would add a fifth to the
/// wait. It ends when the view quits or the terminal closes.
fn listen<V: View>(shared: &Shared<V>, sender: &Sender<Wake>) -> io::Result<()> {
    let terminal = &shared.terminal;
    let is_free = |key: &str| terminal.settings.keymap.all().all(|binding| binding.key != key);
    while let Ok(event) = terminal.next_event() {
        let key = event.as_key_press_event().map(keymap::name);
        match key.as_deref() {
            Some("ctrl-l") => _ = sender.send(Wake::Redraw),
            Some("ctrl-z") if is_free("ctrl-z") => _ = sender.send(Wake::Suspend),
            _ if event.is_resize() => _ = sender.send(Wake::Redraw),
            _ if shared.with_frame(|view| view.handle(event))? => {}
            _ => break,
        }
    }
    Ok(())
}
