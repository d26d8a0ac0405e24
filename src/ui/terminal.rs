//! The event loop: takes over the terminal, and gives it back however the program ends.

use std::io::{self, BufWriter, IsTerminal};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::{panic, thread};

use color_eyre::eyre::{Result, bail, eyre};
use crossterm::event::{self, DisableBracketedPaste, EnableBracketedPaste, Event};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use super::{Shell, keymap};
use crate::store::Home;

enum Wake {
    Input(Event),
    News,
    /// A signal, or a terminal that has gone.
    Stop,
}

pub fn run(home: Home, file: Option<PathBuf>, seed: Option<u64>) -> Result<()> {
    if !io::stdout().is_terminal() {
        bail!("the tracker needs a terminal; `woundbook run` and `woundbook show` do not");
    }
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
    let played = play(&mut shell, sender, &wakes);
    restore();
    shell.close().map_err(|message| eyre!(message))?;
    Ok(played?)
}

fn play(shell: &mut Shell, sender: Sender<Wake>, wakes: &Receiver<Wake>) -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen)?;
    // A terminal without it still plays; only pasting is lost.
    _ = execute!(io::stdout(), EnableBracketedPaste);
    // One write for each frame: `Stdout` alone flushes every kilobyte.
    let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout()));
    // Dropping a `Terminal` prints to a terminal that may have closed, which panics. `restore`
    // does its work.
    let mut terminal = std::mem::ManuallyDrop::new(Terminal::new(backend)?);
    terminal.draw(|frame| shell.draw(frame))?;
    // On a thread of its own, because crossterm spins when its terminal is closed under it.
    thread::spawn(
        move || while sender.send(event::read().map_or(Wake::Stop, Wake::Input)).is_ok() {},
    );

    while let Ok(first) = wakes.recv() {
        // Keys typed ahead are all taken before the next frame.
        for wake in std::iter::once(first).chain(wakes.try_iter()) {
            match wake {
                Wake::News => shell.hear(),
                Wake::Input(Event::Key(key)) if keymap::name(key) == "ctrl-l" => {
                    terminal.clear()?
                }
                Wake::Input(event) if shell.handle(event.clone()) => {}
                Wake::Input(_) | Wake::Stop => return Ok(()),
            }
        }
        terminal.draw(|frame| shell.draw(frame))?;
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
    thread::spawn(move || signals.forever().try_for_each(|_| sender.send(Wake::Stop)));
    Ok(())
}
