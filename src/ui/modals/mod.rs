//! Everything that takes the keys for a while. They stack, and Esc closes the top one.

mod command_line;
mod form;
mod grid;
mod help;
pub mod import;
mod library;
mod options;
pub mod question;
mod reader;
mod recovery;
mod rewind;

use std::collections::VecDeque;

use crossterm::event::KeyEvent;

pub use command_line::command_line;
pub use form::form;
pub use grid::grid;
pub use help::{help, reference};
pub use library::library;
pub use options::options;
pub use question::question;
pub use reader::{article, log, view};
pub use recovery::recovery;
pub use rewind::rewind;

use super::main_screen::Exit;
use crate::export::reference::Article;
use crate::rules::Answer;
use crate::ui::{KeyAction, Preview, ScreenFrame, UiState};

pub trait Modal: Send {
    fn draw(&mut self, frame: &mut ScreenFrame, ui: &mut UiState);

    /// `name` is the key as the keymap spells it; `event` is for a text field.
    fn key(&mut self, name: &str, event: KeyEvent, ui: &mut UiState) -> Next;

    /// Takes one pasted line, or says that it has nowhere to put it.
    fn paste(&mut self, _text: &str, _desk: &UiState) -> bool {
        false
    }

    /// Several pasted lines are its own text, and not stat blocks.
    fn takes_lines(&self) -> bool {
        false
    }

    /// Its command has run. Had that been refused, it would stay open with its text.
    fn done(&mut self, _desk: &UiState) -> Next {
        Next::Close
    }

    /// What it says that its line will do.
    fn preview(&mut self) -> Option<&mut Preview> {
        None
    }

    /// The rule behind whatever is highlighted, which `?` opens.
    fn article(&self, _desk: &UiState) -> Option<&'static Article> {
        None
    }

    /// It stays in sight under a prompt or a question that it has led to.
    fn is_backdrop(&self) -> bool {
        false
    }
}

pub enum Next {
    Stay,
    Close,
    CloseThen(Box<Next>),
    Open(Box<dyn Modal>),
    Run(PendingCommands),
    Do(KeyAction),
    Exit(Exit),
}

impl Next {
    /// Runs a modal's command, and then calls its [`Modal::done`].
    pub fn run(line: String) -> Self {
        Self::run_all([line])
    }

    pub fn run_all(lines: impl IntoIterator<Item = String>) -> Self {
        Self::Run(PendingCommands {
            lines: lines.into_iter().collect(),
            from_modal: true,
            ..PendingCommands::default()
        })
    }

    /// Closes the modal first.
    pub fn instead(self) -> Self {
        Self::CloseThen(Box::new(self))
    }
}

/// Commands on their way through the rules, with the answers given so far for the first.
#[derive(Clone, Default)]
pub struct PendingCommands {
    pub lines: VecDeque<String>,
    pub answers: Vec<Answer>,
    pub from_modal: bool,
    /// It named the marked creatures, whose marks have then done their work.
    pub used_marks: bool,
}

impl PendingCommands {
    /// A command that closes nothing when it has run.
    pub fn staying(line: String) -> Self {
        Self { lines: [line].into(), ..Self::default() }
    }
}
