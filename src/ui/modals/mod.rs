//! Everything that takes the keys for a while. They stack, and the top one has the keys.

mod address;
mod command_line;
mod form;
mod grid;
mod guess;
mod help;
pub mod import;
mod library;
mod options;
pub mod question;
mod reader;
mod recovery;
mod rewind;

use std::collections::VecDeque;

pub use address::address;
pub use command_line::command_line;
pub use form::form;
pub use grid::grid;
pub use help::{help, reference};
pub use library::library;
pub use options::options;
pub use question::question;
pub use reader::{article, full_text, log, view};
pub use recovery::recovery;
pub use rewind::rewind;

use super::frame::ScreenFrame;
use super::main_screen::Exit;
use super::preview::Preview;
use super::state::UiState;
use super::text_field::TextField;
use crate::command::{Call, Line};
use crate::model::Answer;
use crate::text::reference::Article;
use crate::ui::{KeyAction, Screen};

pub trait Modal: Send {
    /// Whose keys it has.
    fn screen(&self) -> Screen {
        Screen::Prompt
    }

    fn draw(&mut self, frame: &mut ScreenFrame, ui: &mut UiState);

    /// Does what a key is bound to. Closing, help and editing its field are done for it.
    fn act(&mut self, action: &KeyAction, ui: &mut UiState) -> Next;

    /// A key that is bound to nothing and that no field took, such as a creature's tag.
    fn other_key(&mut self, _key: &str, _ui: &mut UiState) {}

    /// Where typing and pastes go.
    fn field(&mut self) -> Option<&mut TextField> {
        None
    }

    /// Called when the text of its field has changed.
    fn edited(&mut self, _ui: &mut UiState) {}

    /// Called once its command has run. After a refusal it is not called, and the modal stays open.
    fn done(&mut self, _ui: &UiState) -> Next {
        Next::Close
    }

    /// Called when a modal above it has closed, and may have changed the encounter.
    fn resumed(&mut self, _ui: &UiState) {}

    fn preview(&mut self) -> Option<&mut Preview> {
        None
    }

    /// Whether closing it would drop a command that the GM has given.
    fn holds_a_command(&self) -> bool {
        false
    }

    /// Whether it has odds to work out once the frame is drawn, which [`Self::catch_up`] does.
    fn is_behind(&mut self) -> bool {
        self.preview().is_some_and(|it| it.has_pending_odds())
    }

    fn catch_up(&mut self, ui: &UiState) {
        self.preview().into_iter().for_each(|it| it.work_out_odds(ui));
    }

    /// The rule behind whatever is highlighted, which [`KeyAction::Rule`] opens.
    fn article(&self, _ui: &UiState) -> Option<Article> {
        None
    }

    /// It stays in sight under a prompt or a question that it has led to.
    fn is_backdrop(&self) -> bool {
        false
    }
}

/// Gives a key to the top modal.
pub fn press(modal: &mut dyn Modal, key: &str, ui: &mut UiState) -> Next {
    let keys = ui.keys(modal.screen());
    match keys.action(key) {
        Some(KeyAction::Close) => return Next::Close,
        Some(KeyAction::Help) => return Next::Open(reader::key_list(&keys)),
        Some(KeyAction::Rule) if let Some(it) = modal.article(ui) => {
            return Next::Open(article(&it));
        }
        action if modal.field().is_some_and(|field| field.key(key, action)) => modal.edited(ui),
        Some(action) => return modal.act(action, ui),
        None => modal.other_key(key, ui),
    }
    Next::Stay
}

/// What the main screen is to do next.
pub enum Next {
    Stay,
    Close,
    CloseThen(Box<Next>),
    Open(Box<dyn Modal>),
    Run(PendingCommands),
    /// Opens the `:` prompt, for the rest of this call to be typed.
    Finish(Call),
    Do(KeyAction),
    Exit(Exit),
}

impl<L: Into<Line>> From<L> for Next {
    /// Runs a modal's command, and then calls its [`Modal::done`].
    fn from(line: L) -> Self {
        Self::run_all([line])
    }
}

impl Next {
    pub fn run_or_finish(call: Call) -> Self {
        if call.is_finished() { call.into() } else { Self::Finish(call).instead() }
    }

    pub fn run_all(lines: impl IntoIterator<Item: Into<Line>>) -> Self {
        Self::Run(PendingCommands {
            lines: lines.into_iter().map(Into::into).collect(),
            from_modal: true,
            ..PendingCommands::default()
        })
    }

    /// Runs a command, and leaves every modal open.
    pub fn run_and_stay(line: impl Into<Line>) -> Self {
        Self::Run(PendingCommands { lines: [line.into()].into(), ..PendingCommands::default() })
    }

    /// Closes the modal first.
    pub fn instead(self) -> Self {
        Self::CloseThen(Box::new(self))
    }
}

/// Commands on their way through the rules, with the answers given so far for the first.
#[derive(Clone, Default)]
pub struct PendingCommands {
    pub lines: VecDeque<Line>,
    pub answers: Vec<Answer>,
    pub from_modal: bool,
    /// It named the marked creatures, so the marks are cleared when it is done.
    pub used_marks: bool,
}
