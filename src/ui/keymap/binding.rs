//! One row of `assets/keys.ron`, or of the GM's `settings.ron`, and how keys are spelled in it.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use serde::Deserialize;
use tui_input::InputRequest;

use crate::ui::prompts::PromptKind;

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Binding {
    /// Only the GM's say this. The defaults are listed under their screens.
    #[serde(default)]
    pub on: Screen,
    /// Several are parted by spaces. With none, the row only words keys that its screen inherits.
    #[serde(default)]
    pub key: String,
    #[serde(default)]
    pub when: When,
    pub does: KeyAction,
    #[serde(default)]
    pub hint: String,
    #[serde(default)]
    pub doc: String,
    /// Help opens with these few.
    #[serde(default)]
    pub basic: bool,
}

/// A screen, or a group of screens that share keys. `assets/keys.ron` says what each is.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Deserialize,
    strum::AsRefStr,
    strum::EnumCount,
    strum::EnumIter,
)]
#[strum(serialize_all = "lowercase")]
pub enum Screen {
    #[default]
    Main,
    Everywhere,
    Window,
    Prompt,
    CommandLine,
    Menu,
    Picker,
    Recovery,
    Rewind,
    Retraction,
    Guess,
    Grid,
    Import,
    Options,
    Reader,
    Creature,
    Log,
    Serving,
    Watch,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
pub enum When {
    #[default]
    Always,
    Fight,
    Between,
}

/// What a key can do. `assets/keys.ron` says what each means on each screen.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub enum KeyAction {
    Run(String),
    Type(String),
    Prompt(PromptKind),
    Move(isize),
    Sideways(isize),
    Page(isize),
    ScrollCreature(isize),
    ScrollBlock(isize),
    Edit(InputRequest),
    Complete(isize),
    Accept,
    Close,
    Mark,
    MarkSide,
    Unmark,
    Act,
    Library,
    Grid,
    Form,
    View,
    FullText,
    Log,
    Options,
    Help,
    Rule,
    Reference,
    Picker,
    Recovery,
    Rewind,
    New,
    Rename,
    Duplicate,
    BringFoes,
    BringParty,
    SaveParty,
    BedRest,
    Retract,
    ClearPart,
    NextBody,
    NextDamageType,
    ToggleParty,
    ToggleHidden,
    LibraryOnly,
    Serve,
    Renew,
    StopServing,
    Redraw,
    Suspend,
    Quit,
    /// Lets hints and help describe tags and digits, which cannot be rebound.
    Fixed,
    /// For a GM to unbind a key with.
    Nothing,
}

impl KeyAction {
    /// The command that it runs or begins, without the creatures that it is done to.
    pub fn command(&self) -> Option<&str> {
        match self {
            Self::Run(text) | Self::Type(text) => Some(text.trim_end().trim_end_matches(" {}")),
            Self::Prompt(kind) => Some(kind.into()),
            Self::Library => Some("add"),
            Self::Grid => Some("wound"),
            _ => None,
        }
    }
}

impl Binding {
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.key.split_ascii_whitespace()
    }

    pub fn holds(&self, in_fight: bool) -> bool {
        self.when != if in_fight { When::Between } else { When::Fight }
    }
}

/// A key as a binding spells it. Shift is in the character, and Windows reports AltGr as
/// Ctrl+Alt, so neither is a modifier here.
pub fn name(key: KeyEvent) -> String {
    let prefix = match key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT) {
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

/// What the key of this name types.
pub fn character(key: &str) -> Option<char> {
    if key == "space" { Some(' ') } else { key.parse().ok() }
}

pub fn check_name(key: &str) -> Result<(), String> {
    const NAMED: &str = "space enter esc tab backtab backspace delete insert home end pageup pagedown up down left right";
    let bare = key.strip_prefix("ctrl-").or(key.strip_prefix("alt-")).unwrap_or(key);
    let is_function = bare.strip_prefix('f').is_some_and(|it| matches!(it.parse(), Ok(1..=24)));
    if character(bare).is_none() && !is_function && !NAMED.split(' ').any(|name| name == bare) {
        return Err(format!("`{bare}` is no key: give a character, f1 to f24, or one of {NAMED}"));
    }
    Ok(())
}
