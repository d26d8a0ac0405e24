//! An encounter and its log as words, text and JSON.

mod ailments;
mod effects;
mod healing;
pub mod json;
pub mod log;
mod names;
pub mod odds;
mod outside;
mod physician;
pub mod players;
pub mod recovery;
pub mod reference;
pub mod sheets;
pub mod stat_block;
pub mod summary;
mod systems;
pub mod text;

/// Users' text with nothing left in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', " ")
}

pub fn capitalized(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}
