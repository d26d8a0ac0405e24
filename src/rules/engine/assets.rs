//! The rule tables that are embedded in the binary, over which a GM's house rules can be laid.
//!
//! Declaring a table with [`table!`] or [`rows!`] is all that it takes to open it to house rules.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::OnceLock;

use itertools::Itertools;
use ron::error::SpannedResult;
use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;

use super::validate::Checked;
use crate::model::{Slug, dialect};

/// One file of `assets/`. It is parsed when first wanted, so start-up reads only what it shows.
pub struct Asset<T> {
    /// Under `assets/`, without `.ron`.
    pub path: &'static str,
    pub built_in: fn() -> T,
    /// Changes it by the text of one house rule.
    pub amend: fn(&mut T, &str) -> SpannedResult<()>,
    /// Finds what is well-formed and still cannot be played.
    pub check: fn(&T) -> Checked,
    pub value: OnceLock<T>,
}

/// An asset of any type.
pub trait RuleTable: Sync {
    fn path(&self) -> &'static str;
    /// Lays these house rules over it, before its first use. A mistake comes with its text's index.
    fn install(&self, texts: &[&str]) -> Result<(), (usize, ron::error::SpannedError)>;
    fn check(&self) -> Checked;
}

pub struct Registered(pub &'static dyn RuleTable);
inventory::collect!(Registered);

pub fn rule_tables() -> impl Iterator<Item = &'static dyn RuleTable> {
    inventory::iter::<Registered>().map(|it| it.0).sorted_by_key(|it| it.path())
}

impl<T> Deref for Asset<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.value.get_or_init(self.built_in)
    }
}

impl<T: Send + Sync> RuleTable for Asset<T> {
    fn path(&self) -> &'static str {
        self.path
    }

    fn install(&self, texts: &[&str]) -> Result<(), (usize, ron::error::SpannedError)> {
        let mut table = (self.built_in)();
        for (index, text) in texts.iter().enumerate() {
            (self.amend)(&mut table, text).map_err(|error| (index, error))?;
        }
        _ = self.value.set(table);
        Ok(())
    }

    fn check(&self) -> Checked {
        (self.check)(self)
    }
}

#[expect(clippy::panic, reason = "the text is fixed at compile time, and tests load every table")]
pub fn parse<T: DeserializeOwned>(name: &str, text: &str) -> T {
    dialect().from_str(text).unwrap_or_else(|error| panic!("assets, {name}: {error}"))
}

pub fn replace<T: DeserializeOwned>(table: &mut T, text: &str) -> SpannedResult<()> {
    dialect().from_str(text).map(|own| *table = own)
}

/// The GM's entries are added to a map, and replace those of the same key.
pub fn extend<T: DeserializeOwned + IntoIterator + Extend<T::Item>>(
    table: &mut T,
    text: &str,
) -> SpannedResult<()> {
    dialect().from_str(text).map(|own: T| table.extend(own))
}

/// A map of names to rows, each of which is parsed when it is first wanted.
pub struct Rows<T>(FxHashMap<Slug, (&'static str, OnceLock<Box<T>>)>);

impl<T: DeserializeOwned> Rows<T> {
    /// From the records that `build.rs` has cut a file into.
    pub fn new(records: &'static str) -> Self {
        let rows = records.split('\0').filter_map(|record| record.split_once('\t'));
        Self(rows.map(|(name, text)| (Slug::new(name), (text, OnceLock::new()))).collect())
    }

    pub fn amend(&mut self, text: &str) -> SpannedResult<()> {
        let own: BTreeMap<Slug, Box<T>> = dialect().from_str(text)?;
        self.0.extend(own.into_iter().map(|(name, row)| (name, ("", row.into()))));
        Ok(())
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        self.get_key_value(name).map(|(_, row)| row)
    }

    pub fn get_key_value(&self, name: &str) -> Option<(&Slug, &T)> {
        let (name, (text, row)) = self.0.get_key_value(name)?;
        Some((name, row.get_or_init(|| parse(name, text))))
    }

    /// Whether the row gives this field. One that is still text is not parsed to find out.
    pub fn gives(&self, name: &str, field: &str, is_given: fn(&T) -> bool) -> bool {
        self.0.get(name).is_some_and(|(text, row)| match row.get() {
            Some(row) => is_given(row),
            None => {
                text.match_indices(field).any(|(at, _)| text[at + field.len()..].starts_with(':'))
            }
        })
    }

    pub fn contains_key(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn keys(&self) -> impl ExactSizeIterator<Item = &Slug> + Clone {
        self.0.keys().sorted_unstable()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Slug, &T)> + Clone {
        self.keys().filter_map(|name| self.get_key_value(name))
    }
}

/// What this file of `assets/` holds, for data that no house rule changes.
macro_rules! asset {
    ($($name:literal),+) => {
        $crate::rules::engine::assets::parse(
            concat!($($name),+),
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/", $($name),+)),
        )
    };
}

/// Declares a rule table with its check. A house rule replaces it whole, unless it says otherwise.
macro_rules! table {
    ($vis:vis static $name:ident: $type:ty = $path:literal, $check:expr) => {
        $crate::rules::engine::assets::table!($vis static $name: $type = $path, $check, $crate::rules::engine::assets::replace);
    };
    ($vis:vis static $name:ident: $type:ty = $path:literal, $check:expr, $amend:expr) => {
        $crate::rules::engine::assets::table!(@ $vis $name, $type, $path, $check, $amend, || $crate::rules::engine::assets::asset!($path, ".ron"));
    };
    (@ $vis:vis $name:ident, $type:ty, $path:literal, $check:expr, $amend:expr, $built_in:expr) => {
        $vis static $name: $crate::rules::engine::assets::Asset<$type> = $crate::rules::engine::assets::Asset {
            path: $path, built_in: $built_in, amend: $amend, check: $check, value: std::sync::OnceLock::new(),
        };
        inventory::submit!($crate::rules::engine::assets::Registered(&$name));
    };
}

/// Declares a rule table of named rows, with the check of one row and its name.
macro_rules! rows {
    ($vis:vis static $name:ident: $row:ty = $path:literal, $check:expr) => {
        $crate::rules::engine::assets::table!(
            @ $vis $name, $crate::rules::engine::assets::Rows<$row>, $path,
            |rows| $crate::rules::engine::validate::each_row(rows.iter(), $check),
            $crate::rules::engine::assets::Rows::amend,
            || $crate::rules::engine::assets::Rows::new(include_str!(concat!(env!("OUT_DIR"), "/assets/", $path, ".ron")))
        );
    };
}

pub(crate) use {asset, rows, table};
