//! What each key does on every screen. The handlers, the hints, help and the manual all read it.

mod binding;

use std::collections::HashMap;
use std::mem::discriminant;
use std::sync::{Arc, OnceLock};

pub use binding::{Binding, KeyAction, Screen, character, name};
use serde::Deserialize;
use strum::{EnumCount, IntoEnumIterator};

use crate::command::{self, Need};
use crate::model::TAGS;
use crate::rules::engine::assets::Rows;

/// One screen's default keys.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KeySection {
    pub title: String,
    /// The group whose keys it has too, where it does not use them for something else.
    pub within: Option<Screen>,
    pub keys: Vec<Binding>,
}

pub struct Keymap {
    /// Start-up parses only the sections that its first screen needs.
    defaults: Rows<KeySection>,
    /// The GM's bindings. A later one beats an earlier.
    pub(super) own: Vec<Binding>,
    /// For each screen, between fights and in one. Each is worked out when it is first shown.
    resolved: [[OnceLock<Vec<Shortcut>>; 2]; Screen::COUNT],
}

/// One thing that can be done on a screen, with all the keys that do it there.
pub struct Shortcut {
    pub does: KeyAction,
    /// Never empty. The first is the one that hints and messages name.
    pub keys: Vec<String>,
    pub hint: String,
    pub doc: String,
    pub is_basic: bool,
    /// The screen or group that lists it.
    pub from: Screen,
    needs: OnceLock<Need>,
}

/// The keymap as it stands on one screen.
#[derive(Clone)]
pub struct Keys {
    keymap: Arc<Keymap>,
    screen: Screen,
    in_fight: bool,
}

impl Default for Keymap {
    fn default() -> Self {
        let defaults = Rows::new(include_str!(concat!(env!("OUT_DIR"), "/assets/keys.ron")));
        Self { defaults, own: Vec::new(), resolved: Default::default() }
    }
}

impl Keymap {
    pub fn keys(self: &Arc<Self>, screen: Screen, in_fight: bool) -> Keys {
        Keys { keymap: self.clone(), screen, in_fight }
    }

    pub fn section(&self, screen: Screen) -> Option<(Screen, &KeySection)> {
        Some((screen, self.defaults.get(screen.as_ref())?))
    }

    pub fn all_sections(&self) -> impl Iterator<Item = (Screen, &KeySection)> {
        Screen::iter().filter_map(|it| self.section(it))
    }

    /// The screen's section, and then those of the groups that it is within.
    fn sections(&self, screen: Screen) -> impl Iterator<Item = (Screen, &KeySection)> {
        std::iter::successors(self.section(screen), |(_, it)| self.section(it.within?))
    }

    fn resolve(&self, screen: Screen, in_fight: bool) -> Vec<Shortcut> {
        let (mut defaults, mut own, mut actions) = (Vec::new(), Vec::new(), HashMap::new());
        // The first to claim a key keeps it: a screen before its group, the GM before the defaults.
        for (from, section) in self.sections(screen) {
            let gms = self.own.iter().rev().filter(|it| it.on == from);
            let rows = gms.map(|row| (row, true)).chain(section.keys.iter().map(|it| (it, false)));
            for (row, is_own) in rows.filter(|(row, _)| row.holds(in_fight)) {
                row.keys().for_each(|key| _ = actions.entry(key).or_insert(&row.does));
                if is_own { &mut own } else { &mut defaults }.push((row, from));
            }
        }
        let mut shortcuts: Vec<Shortcut> = Vec::new();
        for &(Binding { does, .. }, from) in defaults.iter().chain(&own) {
            if *does != KeyAction::Nothing && shortcuts.iter().all(|it| it.does != *does) {
                let doc = match does {
                    KeyAction::Run(text) | KeyAction::Type(text) => format!(":{text}"),
                    _ => "Your own key".into(),
                };
                let (keys, hint) = Default::default();
                shortcuts.push(Shortcut {
                    does: does.clone(),
                    keys,
                    hint,
                    doc,
                    is_basic: false,
                    from,
                    needs: OnceLock::new(),
                });
            }
        }
        // From the widest group to the GM's own rows, so that the most particular wording stands.
        // A hint names the GM's key, or else the one that most screens share.
        let rows = defaults.iter().rev().map(|it| (it.0, false));
        for (row, is_own) in rows.chain(own.iter().rev().map(|it| (it.0, true))) {
            let Some(it) = shortcuts.iter_mut().find(|it| it.does == row.does) else { continue };
            it.keys.retain(|old| row.keys().all(|key| key != old));
            let at = if is_own { 0 } else { it.keys.len() };
            let keys = row.keys().filter(|key| *actions[key] == row.does).map(str::to_owned);
            it.keys.splice(at..at, keys);
            it.is_basic |= row.basic;
            let wording = [(&mut it.hint, &row.hint), (&mut it.doc, &row.doc)].into_iter();
            wording.filter(|(_, new)| !new.is_empty()).for_each(|(old, new)| old.clone_from(new));
        }
        shortcuts.retain(|it| !it.keys.is_empty());
        shortcuts
    }

    /// Whether one of the GM's bindings can work.
    pub(super) fn check(&self, Binding { on, key, does, .. }: &Binding) -> Result<(), String> {
        let is_within = |inner, outer| self.sections(inner).any(|(it, _)| it == outer);
        let reaches_text = is_within(*on, Screen::Prompt) || is_within(Screen::Prompt, *on);
        for key in key.split(' ') {
            binding::check_name(key)?;
            if key.len() == 1 && TAGS.contains(key) {
                return Err(format!("`{key}` is a creature's tag, as every digit and capital is"));
            }
            let still_types = matches!(does, KeyAction::Rule | KeyAction::Nothing);
            if reaches_text && character(key).is_some() && !still_types {
                return Err(format!("`{key}` could not be typed in a prompt: bind it on `Menu`"));
            }
        }
        let mut usual = self.sections(*on).flat_map(|(_, it)| &it.keys);
        let is_usual = usual.any(|it| discriminant(&it.does) == discriminant(does));
        match does {
            KeyAction::Nothing => Ok(()),
            _ if !is_usual || *does == KeyAction::Fixed => {
                Err(format!("`{does:?}` cannot be bound on `{on:?}`: docs/keys.md lists what can"))
            }
            KeyAction::Run(text) => {
                command::verb(text.split_whitespace().next().unwrap_or_default()).map(drop)
            }
            _ => Ok(()),
        }
    }
}

impl Shortcut {
    /// Its first key, as the screen shows it.
    pub fn label(&self) -> &str {
        match &*self.keys[0] {
            "enter" => "⏎",
            "up" => "↑",
            "down" => "↓",
            "left" => "←",
            "right" => "→",
            key => key,
        }
    }

    /// What must be so for the command that it runs to be available.
    pub fn needs(&self) -> Need {
        let verb = || command::verbs().find(|it| Some(it.name) == self.does.command());
        *self.needs.get_or_init(|| verb().map_or(Need::Nothing, |it| it.needs))
    }
}

impl Keys {
    /// In the order of the defaults, with the screen's own before its groups'.
    pub fn shortcuts(&self) -> &[Shortcut] {
        let cell = &self.keymap.resolved[self.screen as usize][usize::from(self.in_fight)];
        cell.get_or_init(|| self.keymap.resolve(self.screen, self.in_fight))
    }

    /// `None` for a key that the screen reads itself, as the main one does a tag.
    pub fn action(&self, key: &str) -> Option<&KeyAction> {
        let mut bound = self.shortcuts().iter().filter(|it| it.does != KeyAction::Fixed);
        bound.find(|it| it.keys.iter().any(|it| it == key)).map(|it| &it.does)
    }

    /// The key to name in a text.
    pub fn key_for(&self, action: &KeyAction) -> &str {
        let shortcut = self.shortcuts().iter().find(|it| it.does == *action);
        shortcut.map_or("(no key)", Shortcut::label)
    }

    /// The key that runs this command, or begins it.
    pub fn key_to_run(&self, command: &str) -> Option<&str> {
        self.shortcuts().iter().find(|it| it.does.command() == Some(command)).map(Shortcut::label)
    }

    /// Puts this screen's key in place of each action in braces: `{Accept} rolls it`.
    pub fn fill(&self, text: &str) -> String {
        let mut pieces = text.split('{');
        let start = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(start, |filled, piece| {
            let named = piece.split_once('}');
            match named.and_then(|(action, rest)| Some((ron::from_str(action).ok()?, rest))) {
                Some((action, rest)) => filled + self.key_for(&action) + rest,
                None => filled + "{" + piece,
            }
        })
    }

    /// The screen's title, and a line for each key that is particular to it.
    pub fn describe(&self) -> (String, Vec<String>) {
        let is_own = |it: &&Shortcut| match it.does {
            KeyAction::Move(_) => false,
            KeyAction::Close => true,
            _ => it.from == self.screen,
        };
        let line = |it: &Shortcut| format!("{:<14} {}", it.keys.join(" "), self.fill(&it.doc));
        let title = self.keymap.section(self.screen).map(|(_, it)| it.title.clone());
        (title.unwrap_or_default(), self.shortcuts().iter().filter(is_own).map(line).collect())
    }

    /// Esc and a key that arrive together, as over a slow link, are read as Alt and that key.
    /// This gives the key after the Esc, unless the one with Alt is bound here.
    pub fn after_escape<'k>(&self, key: &'k str) -> Option<&'k str> {
        let may_follow = |it: &&str| character(it).is_some() || matches!(*it, "enter" | "tab");
        key.strip_prefix("alt-").filter(may_follow).filter(|_| self.action(key).is_none())
    }
}
