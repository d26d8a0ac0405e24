//! What each key does. Help and the hint line are made from this too.

use std::sync::LazyLock;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use serde::Deserialize;

use super::prompts::Quick;
use crate::rules::assets::asset;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Binding {
    pub key: String,
    #[serde(default)]
    pub when: When,
    pub(super) does: Action,
    #[serde(default)]
    pub hint: String,
    /// Empty for a second key to the same thing, which help leaves out.
    #[serde(default)]
    pub doc: String,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
pub enum When {
    #[default]
    Always,
    Fight,
    Between,
}

#[derive(Deserialize)]
pub enum Action {
    Run(String),
    Type(String),
    Prompt(Quick),
    Move(isize),
    Mark,
    Unmark,
    Act,
    Library,
    Grid,
    Form,
    View,
    Log,
    Options,
    Help,
    Reference,
    Picker,
    Quit,
}

pub static KEYMAP: LazyLock<Vec<Binding>> = LazyLock::new(|| asset!("keys.ron"));

/// The bindings that hold in a fight, or between fights.
pub fn live(in_fight: bool) -> impl Iterator<Item = &'static Binding> {
    let now = if in_fight { When::Fight } else { When::Between };
    KEYMAP.iter().filter(move |binding| binding.when == When::Always || binding.when == now)
}

impl Binding {
    /// When it holds, for a list of all the keys.
    pub fn occasion(&self) -> &'static str {
        match self.when {
            When::Always => "",
            When::Fight => "in a fight",
            When::Between => "between fights",
        }
    }
}

/// A key as the keymap spells it. Shift is in the character, and Windows reports AltGr as
/// Ctrl+Alt, so neither is a modifier here.
pub fn name(key: KeyEvent) -> String {
    let held = key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
    let prefix = match held {
        KeyModifiers::CONTROL => "ctrl-",
        KeyModifiers::ALT => "alt-",
        _ => "",
    };
    match key.code {
        KeyCode::Char(' ') => format!("{prefix}space"),
        KeyCode::Char(c) => format!("{prefix}{c}"),
        code => format!("{prefix}{code:?}").to_lowercase(),
    }
}
