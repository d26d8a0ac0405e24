//! The terminal interface. It draws state and emits commands, and holds no rule.

mod canvas;
mod desk;
mod finder;
mod keymap;
mod modals;
mod panes;
mod pen;
mod picker;
mod progress;
mod prompts;
mod settings;
mod shell;
mod terminal;
mod theme;
mod tracker;
pub mod watch;

pub use canvas::{Canvas, Painter, Picture};
pub use keymap::{Binding, Keymap};
pub use progress::Progress;
pub use settings::{Look, Settings};
pub use shell::Shell;
pub use terminal::run;
