//! How the text of a creature's or a special's field is read and shown.

use std::fmt::Display;
use std::str::FromStr;

use itertools::Itertools;

use super::names::choose;
use super::signature::Kind;
use crate::model::Slug;

pub type Read<T> = Result<T, String>;

pub const YES_OR_NO: Kind = Kind::Among(|| vec!["yes", "no"]);

fn is_none(text: &str) -> bool {
    matches!(&*text.trim().to_lowercase(), "" | "none" | "-" | "–" | "—")
}

pub fn optional<T>(text: &str, read: impl FnOnce(&str) -> Read<T>) -> Read<Option<T>> {
    if is_none(text) { Ok(None) } else { read(text.trim()).map(Some) }
}

pub fn list<T, C: FromIterator<T>>(text: &str, read: impl Fn(&str) -> Read<T>) -> Read<C> {
    text.split([',', ';']).filter(|item| !is_none(item)).map(|item| read(item.trim())).collect()
}

pub fn slugs(text: &str) -> Read<Vec<Slug>> {
    list(text, |item| Ok(Slug::new(item)))
}

/// `fire:10`, `fire 10`.
pub fn pair<'t>(text: &'t str, example: &str) -> Read<(&'t str, &'t str)> {
    text.rsplit_once([':', ' ']).ok_or_else(|| format!("`{text}` should look like {example}"))
}

pub fn parsed<T: FromStr<Err: Display>>(text: &str) -> Read<T> {
    text.parse().map_err(|error: T::Err| error.to_string())
}

pub fn answer(text: &str) -> Read<Option<bool>> {
    optional(text, |text| choose("answer", text, [("yes", true), ("no", false)]))
}

pub fn yes_or_no(is_so: bool) -> String {
    if is_so { "yes" } else { "no" }.into()
}

pub fn shown<T: Display>(values: impl IntoIterator<Item = T>) -> String {
    values.into_iter().join(", ")
}
