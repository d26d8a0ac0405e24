//! The interface, driven by keys and read off its screen.

#[cfg(test)]
mod ui {
    mod budgets;
    mod corrections;
    mod display;
    mod encounters;
    mod gm;
    mod hints;
    mod keymap;
    mod library;
    mod log;
    mod manual;
    mod menu;
    mod monkey;
    mod panes;
    mod previews;
    mod prompts;
    mod questions;
    mod recovery;
    mod screens;
    mod selecting;
    mod serving;
    mod settings;
    mod slow_work;
    mod specials;
    mod spells;
    mod systems;
    mod torn_asunder;
    mod typing;
}
