//! What each key does. Help and the hint line are made from this too.

use std::sync::Arc;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use serde::Deserialize;

use super::prompts::PromptKind;
use crate::command;
use crate::model::TAGS;
use crate::rules::assets::asset;

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Binding {
    pub key: String,
    #[serde(default)]
    pub when: When,
    pub(super) does: KeyAction,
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

#[derive(Clone, PartialEq, Eq, Deserialize)]
pub enum KeyAction {
    Run(String),
    Type(String),
    Prompt(PromptKind),
    Move(isize),
    Mark,
    MarkSide,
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
    Recovery,
    Rewind,
    Quit,
    /// For a GM to unbind a key with.
    Nothing,
}

#[derive(Clone)]
pub struct Keymap(Arc<Vec<Binding>>);

impl Default for Keymap {
    fn default() -> Self {
        Self(Arc::new(asset!("keys.ron")))
    }
}

impl Keymap {
    pub fn all(&self) -> impl Iterator<Item = &Binding> {
        self.0.iter().filter(|binding| binding.does != KeyAction::Nothing)
    }

    /// Esc and a key that arrive together, as over a slow link, are read as Alt and that key.
    /// This gives the two back, unless the GM has bound the one with Alt.
    pub fn split_escape(&self, key: KeyEvent) -> Option<[KeyEvent; 2]> {
        let name = name(key);
        let may_follow_esc = matches!(key.code, KeyCode::Char(_) | KeyCode::Enter | KeyCode::Tab);
        (may_follow_esc && name.starts_with("alt-") && self.all().all(|it| it.key != name))
            .then(|| [KeyCode::Esc.into(), key.code.into()])
    }

    /// The bindings that hold in a fight, or between fights.
    pub fn live(&self, in_fight: bool) -> impl Iterator<Item = &Binding> {
        self.all().filter(move |binding| binding.holds(in_fight))
    }

    /// The key that does this, for text that names it.
    pub(super) fn key_for(&self, action: &KeyAction) -> &str {
        self.all().find(|binding| binding.does == *action).map_or("", |binding| &binding.key)
    }

    /// Each of the GM's bindings takes its key over whenever it holds.
    pub(super) fn patch(&mut self, own: Vec<Binding>) {
        let all = Arc::make_mut(&mut self.0);
        for mut binding in own {
            let same = all.iter().position(|old| old.does == binding.does && !old.doc.is_empty());
            if binding.doc.is_empty() {
                binding.doc = match (same, &binding.does) {
                    (Some(index), _) => all[index].doc.clone(),
                    (None, KeyAction::Run(text) | KeyAction::Type(text)) => format!(":{text}"),
                    (None, _) => "Your own key".into(),
                };
            }
            if let Some(index) = same.filter(|_| binding.hint.is_empty()) {
                binding.hint = std::mem::take(&mut all[index].hint);
            }
            for old in all.iter_mut().filter(|old| old.key == binding.key) {
                match (old.when, binding.when) {
                    (When::Always, When::Fight) => old.when = When::Between,
                    (When::Always, When::Between) => old.when = When::Fight,
                    (was, now) if was == now || now == When::Always => {
                        old.does = KeyAction::Nothing
                    }
                    _ => {}
                }
            }
            all.insert(same.unwrap_or(all.len()), binding);
        }
    }
}

impl Binding {
    pub fn holds(&self, in_fight: bool) -> bool {
        self.when != if in_fight { When::Between } else { When::Fight }
    }

    pub(super) fn check(&self) -> Result<(), String> {
        const NAMED: &str = "space enter esc tab backtab backspace delete insert home end pageup pagedown up down left right";
        let key =
            self.key.strip_prefix("ctrl-").or(self.key.strip_prefix("alt-")).unwrap_or(&self.key);
        let is_function =
            key.strip_prefix('f').is_some_and(|number| matches!(number.parse(), Ok(1..=24)));
        if key.chars().count() != 1 && !is_function && !NAMED.split(' ').any(|name| name == key) {
            return Err(format!(
                "`{key}` is no key: give a character, f1 to f24, or one of {NAMED}"
            ));
        }
        if self.key.len() == 1 && TAGS.contains(&self.key) {
            return Err(format!("`{key}` is a creature's tag, as every digit and capital is"));
        }
        match &self.does {
            KeyAction::Run(text) => {
                command::verb(text.split_whitespace().next().unwrap_or_default()).map(drop)
            }
            _ => Ok(()),
        }
    }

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
        KeyCode::F(number) => format!("{prefix}f{number}"),
        code => format!("{prefix}{code:?}").to_lowercase(),
    }
}
