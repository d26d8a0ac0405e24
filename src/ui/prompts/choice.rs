//! The rows of a prompt's list.

use crate::command::Candidate;
use crate::text::reference::{self, Article};
use crate::ui::list::Row;
use crate::ui::state::UiState;

/// A row of a prompt's list, and the value that it stands for.
#[derive(Clone)]
pub struct Choice<T> {
    pub shown: Candidate,
    pub value: T,
    /// The highlight begins here, and not on the first row.
    pub is_usual: bool,
    /// The name of the article that the key for a rule opens on it.
    rule: Option<String>,
}

impl<T> Choice<T> {
    pub fn new(text: impl ToString, detail: impl ToString, value: T) -> Self {
        let shown = Candidate { text: text.to_string(), detail: detail.to_string() };
        Self { shown, value, is_usual: false, rule: None }
    }

    /// A row for something that the rules call by this name.
    pub fn named(name: &str, detail: impl ToString, value: T) -> Self {
        Self::new(name, detail, value).about(name)
    }

    pub fn about(self, rule: &str) -> Self {
        Self { rule: Some(rule.into()), ..self }
    }

    pub fn usual(self, is_usual: bool) -> Self {
        Self { is_usual, ..self }
    }

    pub fn starts_with(&self, typed: &str) -> bool {
        self.shown.text.starts_with(&typed.to_lowercase())
    }
}

/// What a prompt says of its rows. It is asked only about those in sight, so it may take its time.
pub trait Commentary<T>: Send {
    fn row(&self, choice: &Choice<T>, _ui: &UiState) -> Row {
        (choice.shown.text.clone(), choice.shown.detail.clone()).into()
    }

    /// What can be typed for the highlighted row, which heads the list.
    fn example(&self, _choice: &Choice<T>, _ui: &UiState) -> Option<String> {
        None
    }

    fn article(&self, choice: &Choice<T>, _ui: &UiState) -> Option<Article> {
        reference::find(choice.rule.as_ref()?, &[]).cloned()
    }

    /// The row that was picked with the arrows, if this text can go with it without naming it.
    fn kept(&self, _picked: &T, _text: &str, _ui: &UiState) -> Option<Choice<T>> {
        None
    }

    /// Whether it has left something out of a row, to be worked out once the frame is drawn.
    fn is_behind(&self) -> bool {
        false
    }

    fn catch_up(&self, _ui: &UiState) {}
}

/// Says what each choice was made with.
pub struct AsMade;

impl<T> Commentary<T> for AsMade {}
