//! The version of what is stored: saves, journals and library files share one number.

use std::cell::Cell;
use std::fmt;
use std::path::Path;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, Visitor};

use super::StoreError;
use crate::model::dialect;

pub const VERSION: u32 = 2;

/// The `version` field of a file, which says how to read the rest, and so is found without it.
pub fn version_of(text: &str) -> Option<u32> {
    let version = Cell::new(None);
    _ = dialect().from_str_seed(text, Seeker(&version));
    version.get()
}

/// What looks like a mistake in a later format is none, and the GM must not "correct" it.
pub fn refuse_newer(path: &Path, version: Option<u32>) -> Result<(), StoreError> {
    let newer = version.filter(|&version| version > VERSION);
    newer.map_or(Ok(()), |version| Err(StoreError::Newer { path: path.to_owned(), version }))
}

/// Leaves the version in its cell and then fails, which is serde's only way to stop reading.
struct Seeker<'a>(&'a Cell<Option<u32>>);

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
enum Field {
    Version,
    #[serde(other)]
    Other,
}

impl<'de> DeserializeSeed<'de> for Seeker<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_struct("Save", &["version"], self)
    }
}

impl<'de> Visitor<'de> for Seeker<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a struct with a version")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while let Some(field) = fields.next_key()? {
            if let Field::Version = field {
                self.0.set(Some(fields.next_value()?));
                return Err(de::Error::custom("the version has been found"));
            }
            fields.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}
