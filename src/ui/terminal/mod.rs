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
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{panic, thread};

use anyhow::{Result, anyhow, bail};
use crossterm::event::Event;
#[cfg(unix)]
use signal_hook::{
    consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH},
    iterator::Signals,
};

use self::device::Terminal;
use crate::store::{Home, OnNews};
use crate::ui::{Drawable, GmView, KeyAction, Keys, Progress, Settings, keymap};

/// What the main thread is woken for. Keys are not among them: see [`listen`].
pub enum Wake {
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
    /// The keys of the screen that is on top.
    fn keys(&self) -> Keys;
    /// Takes a key by its name in the keymap. False when it is time to quit.
    fn key(&mut self, key: &str) -> bool;
    fn paste(&mut self, _text: &str) {}
    /// Called on the main thread, soon after the view has called its `on_news`.
    fn catch_up(&mut self);
    /// Called once the terminal is restored.
    fn close(self) -> Result<(), String>;

    /// Gives the view an event. Returns what the main thread must do about it, if anything.
    fn handle(&mut self, event: Event) -> Option<Wake> {
        let Some(key) = event.as_key_press_event().map(keymap::name) else {
            event.as_paste_event().inspect(|text| self.paste(text));
            return event.is_resize().then_some(Wake::Redraw);
        };
        let pressed = self.keys().after_escape(&key).map_or(vec![&*key], |it| vec!["esc", it]);
        pressed.into_iter().find_map(|key| match self.keys().action(key) {
            Some(KeyAction::Redraw) => Some(Wake::Redraw),
            Some(KeyAction::Suspend) => Some(Wake::Suspend),
            _ => (!self.key(key)).then_some(Wake::Stop(Ok(()))),
        })
    }
}

struct Shared<V> {
    /// Empty once the program is ending, so that a late key does nothing.
    view: Mutex<Option<V>>,
    terminal: Arc<Terminal>,
    key_waits: Arc<AtomicBool>,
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
    let key_waits = progress.key_waits.clone();
    let view = open(Box::new(move || _ = news.send(Wake::News)), progress);
    let view = view.inspect_err(|_| device::restore())?;
    let shared = Arc::new(Shared { view: Mutex::new(Some(view)), terminal, key_waits });
    let played = shared.paint().and_then(|()| {
        #[cfg(unix)]
        forward(signals, sender.clone());
        play(&shared, sender, &wakes)
    });
    let view = lock(&shared.view).take();
    device::restore();
    view.map_or(Ok(()), V::close).map_err(|message| anyhow!(message))?;
    Ok(played?)
}

/// After a panic the save is still whole, and still worth closing.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<V: View> Shared<V> {
    fn paint(&self) -> io::Result<()> {
        lock(&self.view).as_mut().map_or(Ok(()), |view| self.terminal.paint(view))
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
        shared.paint()?;
    }
    Ok(())
}

/// Handles each key on the thread that read it, because waking another would add a fifth to the
/// wait. It ends when the view quits or the terminal closes.
fn listen<V: View>(shared: &Shared<V>, sender: &Sender<Wake>) -> io::Result<()> {
    while let Ok(event) = shared.terminal.next_event() {
        shared.key_waits.store(true, Ordering::Relaxed);
        let Some(view) = &mut *lock(&shared.view) else { break };
        shared.key_waits.store(false, Ordering::Relaxed);
        match view.handle(event) {
            None => shared.terminal.paint(view)?,
            Some(Wake::Stop(ending)) => return ending,
            Some(wake) => _ = sender.send(wake),
        }
    }
    Ok(())
}
