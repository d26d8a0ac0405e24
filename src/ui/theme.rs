//! Styles from the terminal's own palette, so that they read on light and dark alike.
//! Colour is never the only signal.

use ratatui::style::{Color, Style};

use crate::text::log::Tone;

/// What a colour is for. No two share a usual colour, so a frame's colours can be swapped for the GM's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
pub enum ColorRole {
    Accent,
    Harm,
    Relief,
    Notice,
    Worn,
}

impl ColorRole {
    pub const fn usual(self) -> Color {
        [Color::Cyan, Color::Red, Color::Green, Color::Magenta, Color::Yellow][self as usize]
    }
}

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dim();
pub const SELECTED: Style = Style::new().reversed();
pub const KEY: Style = Style::new().fg(ColorRole::Accent.usual()).bold();
pub const PARTY: Style = Style::new().fg(ColorRole::Accent.usual());
pub const HARM: Style = Style::new().fg(ColorRole::Harm.usual());
pub const GRAVE: Style = HARM.bold();
pub const RELIEF: Style = Style::new().fg(ColorRole::Relief.usual());
pub const NOTICE: Style = Style::new().fg(ColorRole::Notice.usual());
pub const ALARM: Style = GRAVE.reversed();
/// Only for bars and shapes: yellow text is lost on a light background.
pub const WORN: Style = Style::new().fg(ColorRole::Worn.usual());

pub fn tone(tone: Tone) -> Style {
    match tone {
        Tone::Heading => STRONG,
        Tone::Plain => PLAIN,
        Tone::Harm => HARM,
        Tone::Relief => RELIEF,
        Tone::Notice => NOTICE,
        Tone::Aside => FAINT,
    }
}

pub fn no_color() -> bool {
    std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
}
