//! Events, figures and rules as sentences.

pub mod aftermath;
pub mod digest;
pub mod effects;
pub mod figure;
pub mod log;
mod names;
mod nursing;
pub mod odds;
mod outside;
pub mod powers;
pub mod recovery;
pub mod reference;
mod remarks;
pub mod repertoire;
pub mod silhouette;
mod spell_list;
pub mod stat_block;
mod status;
pub mod summary;
pub mod systems;
mod templates;
pub mod tracker_sheet;

pub use remarks::decision;

/// Users' text with nothing left in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', " ")
}

pub fn capitalized(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// `head (one, two)`, or only `head` where there is nothing to put in the bracket.
fn bracketed(head: String, items: impl IntoIterator<Item = String>) -> String {
    let items: Vec<_> = items.into_iter().filter(|it| !it.is_empty()).collect();
    if items.is_empty() { head } else { format!("{head} ({})", items.join(", ")) }
}
