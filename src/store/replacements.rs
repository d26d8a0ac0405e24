//! What to write in a house rule in place of a word or a table that release 0.2 had.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::rules::engine::assets::asset;

#[derive(Deserialize)]
struct Replacements {
    tables: BTreeMap<String, String>,
    words: BTreeMap<String, String>,
}

fn all() -> Replacements {
    asset!("replacements.ron")
}

pub fn of_table(path: &str) -> Option<String> {
    all().tables.remove(path)
}

/// What to write in place of the word at which `text` could not be read, if it is an old one.
pub fn advice(text: &str, error: &ron::error::SpannedError) -> Option<String> {
    let found = match &error.code {
        ron::Error::NoSuchEnumVariant { found, .. } => found,
        // A time is now text, so an old one is not even taken for a variant.
        _ => {
            let line = text.lines().nth(error.span.end.line.checked_sub(1)?)?;
            let rest = &line[line.char_indices().nth(error.span.end.col.checked_sub(1)?)?.0..];
            rest.trim_start().split(|c: char| !c.is_alphabetic()).next()?
        }
    };
    Some(format!("`{found}` has no place here: write {}", all().words.get(found)?))
}
