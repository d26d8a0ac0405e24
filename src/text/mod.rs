//! Events, figures and rules as sentences.

pub mod aftermath;
pub mod digest;
pub mod effects;
pub mod figure;
pub mod lists;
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

use std::fmt::Display;

use itertools::Itertools;

pub use crate::model::capitalized;
pub use remarks::decision;

/// Users' text with nothing left in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', " ")
}

/// `head (one, two)`, or only `head` where there is nothing to put in the bracket.
pub fn bracketed(head: String, items: impl IntoIterator<Item = String>) -> String {
    head + &between(" (", &joined(", ", items), ")")
}

/// Those of the pieces that are not empty, with `joint` between them.
pub fn joined(joint: &str, pieces: impl IntoIterator<Item: AsRef<str> + Display>) -> String {
    pieces.into_iter().filter(|it| !it.as_ref().is_empty()).join(joint)
}

/// The text with words on either side, or nothing if it is empty.
pub fn between(before: &str, text: &str, after: &str) -> String {
    if text.is_empty() { String::new() } else { format!("{before}{text}{after}") }
}

/// The value after its lead, or nothing if there is none.
fn led(lead: &str, value: Option<impl Display>) -> String {
    value.map(|it| format!("{lead}{it}")).unwrap_or_default()
}

/// `bless x2`, or only the name for one.
fn counted(name: String, count: usize) -> String {
    if count > 1 { format!("{name} x{count}") } else { name }
}

/// `+2 attack`, unless it is no change.
fn change(by: i32, what: &str) -> Option<String> {
    (by != 0).then(|| format!("{by:+} {what}"))
}
