//! Reads the rule tables that are embedded in the binary.

use serde::de::DeserializeOwned;

use crate::model::dialect;

/// Parses an embedded table. Call it from a `LazyLock`, so that start-up reads only what it shows.
#[expect(clippy::panic, reason = "the text is fixed at compile time, and tests load every table")]
pub fn load<T: DeserializeOwned>(name: &str, text: &str) -> T {
    dialect().from_str(text).unwrap_or_else(|error| panic!("assets/{name}:{error}"))
}

/// The table in this file of `assets/`.
macro_rules! asset {
    ($name:literal) => {
        $crate::rules::assets::load(
            $name,
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/", $name)),
        )
    };
}
pub(crate) use asset;
