//! The terminal interface. It draws state and emits commands, and holds no rule.
//!
//! `terminal` reads a key and hands it to a [`View`], the GM's or the players'. The GM's passes it
//! to the encounter `picker` or the `main_screen`, which has `panes` and a stack of `modals`.

mod canvas;
mod frame;
mod gm_view;
mod keymap;
mod layout;
mod list;
mod main_screen;
mod modals;
mod page;
mod painter;
mod panes;
mod picker;
mod preview;
mod progress;
mod prompts;
mod serving;
mod settings;
mod state;
mod terminal;
mod text;
mod text_field;
mod theme;
pub mod watch;
mod writer;

pub use canvas::{Canvas, Drawable};
pub use gm_view::GmView;
pub use keymap::{KeyAction, Keymap, Keys, Screen};
pub use painter::Painter;
pub use progress::{Abandoned, Progress};
pub use settings::{Appearance, Settings};
pub use terminal::{View, run};
