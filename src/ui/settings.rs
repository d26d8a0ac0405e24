//! `settings.ron`: the GM's own keys and colours, plain ASCII, and where to serve.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::Arc;

use ratatui::buffer::Cell;
use ratatui::style::Color;
use serde::Deserialize;

use super::keymap::Binding;
use super::theme::ColorRole;
use crate::serve::Address;
use crate::store::{Home, Mistake, StoreError, text};
use crate::ui::{Keymap, theme};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct SettingsFile {
    keys: Vec<Binding>,
    colors: BTreeMap<ColorRole, String>,
    ascii: bool,
    serve: Address,
}

#[derive(Clone)]
pub struct Settings {
    pub keymap: Arc<Keymap>,
    pub appearance: Appearance,
    pub serve: Address,
    /// Why the file is being ignored, for the GM to see.
    pub mistake: Option<String>,
}

/// The GM's colours and ASCII. They are applied to each finished frame, so drawing code ignores them.
#[derive(Clone, Default)]
pub struct Appearance {
    /// Each usual colour, and the GM's in its place.
    colors: Vec<(Color, Color)>,
    pub ascii: bool,
    pub colorless: bool,
}

impl Settings {
    /// The defaults stand if the file has a mistake: a fight should not wait on a key binding.
    pub fn read(home: &Home) -> Self {
        let (mut keymap, mut appearance) = (
            Keymap::default(),
            Appearance { colorless: theme::no_color(), ..Appearance::default() },
        );
        let mut serve = Address::default();
        let mistake = match read(home, &keymap) {
            Ok((file, colors)) => {
                (keymap.own, serve) = (file.keys, file.serve);
                appearance = Appearance { colors, ascii: file.ascii, ..appearance };
                None
            }
            Err(StoreError::Missing { .. }) => None,
            Err(error) => Some(error.to_string()),
        };
        Self { keymap: keymap.into(), appearance, serve, mistake }
    }
}

fn read(home: &Home, keymap: &Keymap) -> Result<(SettingsFile, Vec<(Color, Color)>), StoreError> {
    let path = home.settings();
    let source = text::read(&path, text::LARGEST_SETTING)?;
    if text::is_blank(&source) {
        return Ok(Default::default());
    }
    let file: SettingsFile = text::parse(&path, &source)?;
    let at = |word: &str, message| {
        Mistake::along(&source, &[format!("{word:?}")], message).in_file(&path)
    };
    for binding in &file.keys {
        keymap.check(binding).map_err(|message| at(&binding.key, message))?;
    }
    let color = |(role, name): (&ColorRole, &String)| match Color::from_str(name) {
        Ok(color) => Ok((role.usual(), color)),
        Err(_) => Err(at(
            name,
            format!("`{name}` is no colour: give a name such as blue, 0 to 255, or #rrggbb"),
        )),
    };
    let colors = file.colors.iter().map(color).collect::<Result<_, _>>()?;
    Ok((file, colors))
}

impl Appearance {
    pub fn apply(&self, cell: &mut Cell) {
        if let Some(&(_, own)) = self.colors.iter().find(|(usual, _)| *usual == cell.fg) {
            cell.fg = own;
        }
        // Left to crossterm, `NO_COLOR` makes each colour a reset that also drops bold and reverse.
        if self.colorless {
            cell.fg = Color::Reset;
        }
        if self.ascii {
            cell.set_symbol(&cell.symbol().chars().map(plain).collect::<String>());
        }
    }
}

/// The ASCII for one of the program's own symbols. A name keeps its letters.
fn plain(symbol: char) -> char {
    const SYMBOLS: &str = "╭╮╰╯─–│▆█■▁·░▒▓▶→←⏎↑↓…×━";
    const PLAIN: &str = "++++--|###..:o%>><<^v~x=";
    SYMBOLS.chars().zip(PLAIN.chars()).find(|pair| pair.0 == symbol).map_or(symbol, |pair| pair.1)
}
