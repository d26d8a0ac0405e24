//! A rule table whose rows are parsed one at a time, as they are wanted.
//!
//! A fight meets few of them, and parsing them all would be a tenth of the wait for the first frame.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;

use super::assets;
use crate::model::Slug;

/// How each row of such a table begins, and nothing else in it does. A row out of place fails to
/// parse with the one before it, in the tests that load every table.
const ROW_START: &str = "\n    \"";

pub struct Rows<T> {
    file: &'static str,
    /// Hashed, because exact odds look up every trait of a creature thousands of times.
    rows: FxHashMap<Slug, Row<T>>,
}

struct Row<T> {
    /// `name": value,` and any comment after it.
    text: &'static str,
    value: OnceLock<Box<T>>,
}

impl<T: DeserializeOwned> Rows<T> {
    pub fn new(file: &'static str, built_in: &'static str) -> Self {
        // A GM's own rows may be laid out in any way, and are all checked before play.
        let rows = if assets::has_house_rules(file) {
            let parsed: BTreeMap<Slug, Box<T>> = assets::load(file, built_in);
            parsed
                .into_iter()
                .map(|(name, it)| (name, Row { text: "", value: it.into() }))
                .collect()
        } else {
            split(built_in)
                .map(|(name, text)| (name, Row { text, value: OnceLock::new() }))
                .collect()
        };
        Self { file, rows }
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        self.get_key_value(name).map(|(_, value)| value)
    }

    pub fn get_key_value(&self, name: &str) -> Option<(&Slug, &T)> {
        self.rows.get_key_value(name).map(|(name, row)| (name, self.value(row)))
    }

    pub fn contains_key(&self, name: &str) -> bool {
        self.rows.contains_key(name)
    }

    pub fn keys(&self) -> impl ExactSizeIterator<Item = &Slug> + Clone {
        self.rows.keys().sorted_unstable()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Slug, &T)> + Clone {
        self.rows
            .iter()
            .sorted_unstable_by_key(|(name, _)| *name)
            .map(|(name, row)| (name, self.value(row)))
    }

    fn value<'a>(&self, row: &'a Row<T>) -> &'a T {
        row.value.get_or_init(|| {
            // As a tuple of one, which allows for the comma.
            let (_, value) = row.text.split_once(':').unwrap_or_default();
            let (parsed,) = assets::parse(self.file, &format!("({value}\n)"));
            parsed
        })
    }
}

fn split(table: &'static str) -> impl Iterator<Item = (Slug, &'static str)> {
    let starts = table.match_indices(ROW_START).map(|(at, _)| at);
    starts.chain(table.rfind('}')).tuple_windows().map(|(start, end)| {
        let text = &table[start + ROW_START.len()..end];
        (Slug::new(text.split('"').next().unwrap_or_default()), text)
    })
}

/// The rows in this file of `assets/`.
macro_rules! rows {
    ($name:literal) => {
        $crate::rules::rows::Rows::new($name, $crate::rules::assets::embedded!($name))
    };
}
pub(crate) use rows;
