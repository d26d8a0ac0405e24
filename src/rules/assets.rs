//! Reads the rule tables that are embedded in the binary, with the GM's house rules laid over them.

use std::sync::{Mutex, OnceLock, PoisonError};

use ron::error::SpannedError;
use serde::de::DeserializeOwned;

use crate::model::dialect;

/// A GM's own text for the table in one file of `assets/`.
pub struct HouseRule {
    /// That file's path, without `.ron`.
    pub table: String,
    pub text: String,
}

/// What came of each house rule, by its index, once its table had been loaded.
pub type Verdicts = Vec<(usize, Result<(), SpannedError>)>;

static HOUSE_RULES: OnceLock<Vec<HouseRule>> = OnceLock::new();
static VERDICTS: Mutex<Verdicts> = Mutex::new(Vec::new());

/// Only tables that are loaded afterwards see them, so this comes first, and once.
pub fn set_house_rules(rules: Vec<HouseRule>) {
    _ = HOUSE_RULES.set(rules);
}

pub fn take_verdicts() -> Verdicts {
    std::mem::take(&mut VERDICTS.lock().unwrap_or_else(PoisonError::into_inner))
}

/// Parses an embedded table. Call it from a `LazyLock`, so that start-up reads only what it shows.
pub fn load<T: DeserializeOwned>(name: &str, built_in: &str) -> T {
    let mut text = std::borrow::Cow::Borrowed(built_in);
    for (index, rule) in house_rules_for(name) {
        // Alone first, so that a mistake has the line and column of the GM's own file.
        let verdict = dialect().from_str::<T>(&rule.text).and_then(|_| {
            let laid = lay_over(&text, &rule.text);
            dialect().from_str::<T>(&laid).map(|_| text = laid.into())
        });
        VERDICTS.lock().unwrap_or_else(PoisonError::into_inner).push((index, verdict));
    }
    parse(name, &text)
}

#[expect(clippy::panic, reason = "the text is fixed at compile time, and tests load every table")]
pub(super) fn parse<T: DeserializeOwned>(name: &str, text: &str) -> T {
    dialect().from_str(text).unwrap_or_else(|error| panic!("assets/{name}: {error}"))
}

pub(super) fn has_house_rules(name: &str) -> bool {
    house_rules_for(name).next().is_some()
}

fn house_rules_for(name: &str) -> impl Iterator<Item = (usize, &HouseRule)> {
    let rules = HOUSE_RULES.get().into_iter().flatten().enumerate();
    rules.filter(move |(_, rule)| name.strip_suffix(".ron") == Some(&rule.table))
}

/// Two maps become one, in which the later of two entries for a key is the one that is read. Any
/// other kind of table is replaced whole.
fn lay_over(table: &str, own: &str) -> String {
    match (map_entries(table), map_entries(own)) {
        // The rest of the GM's text brings the closing brace.
        (Some(entries), Some(own)) => {
            let entries = entries.rsplit_once('}').map_or(entries, |(inside, _)| inside).trim_end();
            let joint = if entries.ends_with(',') || entries.is_empty() { "" } else { "\n," };
            format!("{{{entries}{joint}\n{own}")
        }
        _ => own.to_owned(),
    }
}

/// What follows a map's opening brace, if the text is a map.
fn map_entries(mut text: &str) -> Option<&str> {
    loop {
        text = text.trim_start();
        text = match (text.strip_prefix("//"), text.strip_prefix("/*")) {
            (Some(comment), _) => comment.split_once('\n')?.1,
            (_, Some(comment)) => comment.split_once("*/")?.1,
            _ => return text.strip_prefix('{'),
        };
    }
}

/// The text of this file of `assets/`.
macro_rules! embedded {
    ($name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/", $name))
    };
}

/// The table in this file of `assets/`.
macro_rules! asset {
    ($name:literal) => {
        $crate::rules::assets::load($name, $crate::rules::assets::embedded!($name))
    };
}
pub(crate) use {asset, embedded};
