//! `NAME.ron`: the whole encounter, as text that a GM may edit.

use std::io;
use std::path::Path;

use ron::ser::PrettyConfig;
use serde::{Deserialize, Serialize};

use super::layout::lay_out;
use crate::model::{Encounter, dialect};
use crate::rules::validate;
use crate::store::{Mistake, StoreError, text};

const VERSION: u32 = 1;
const LARGEST: u64 = 256 << 20;
const HEADER: &str = "\
// A Woundbook encounter. You may edit it: your change becomes one step that can be undone.
// Comments and layout are not kept. The history is in the .journal file beside this one.
";

#[derive(Serialize, Deserialize)]
#[serde(rename = "Save", deny_unknown_fields)]
struct Document<E> {
    version: u32,
    encounter: E,
}

/// All that can be read of a save of any version.
#[derive(Deserialize)]
#[serde(rename = "Save")]
struct Versioned {
    version: u32,
}

/// A file's length and CRC-32, by which the journal knows the snapshots that it follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint(usize, u32);

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Self {
        Self(bytes.len(), crc32fast::hash(bytes))
    }
}

/// A file that holds a sound encounter.
pub struct Snapshot {
    pub fingerprint: Fingerprint,
    pub encounter: Encounter,
}

impl Snapshot {
    /// A file of no bytes holds the empty encounter.
    pub fn from_bytes(path: &Path, bytes: &[u8]) -> Result<Self, StoreError> {
        let encounter = match bytes {
            [] => Encounter::default(),
            _ => parse_file(path, &text::decode(path, bytes)?)?,
        };
        Ok(Self { fingerprint: Fingerprint::of(bytes), encounter })
    }

    pub fn write(path: &Path, encounter: Encounter) -> Result<Self, StoreError> {
        let text = render(&encounter).map_err(|cause| StoreError::writing(path, cause))?;
        text::write(path, &text)?;
        Ok(Self { fingerprint: Fingerprint::of(text.as_bytes()), encounter })
    }
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>, StoreError> {
    text::read_bytes(path, LARGEST)
}

/// For a writer, to which a missing file is the same as an empty one.
pub fn read_bytes_if_any(path: &Path) -> Result<Vec<u8>, StoreError> {
    match read_bytes(path) {
        Err(StoreError::Missing { .. }) => Ok(Vec::new()),
        other => other,
    }
}

pub fn render(encounter: &Encounter) -> io::Result<String> {
    let document = Document { version: VERSION, encounter };
    let one_line = PrettyConfig::new().depth_limit(0);
    let ron = dialect().to_string_pretty(&document, one_line).map_err(io::Error::other)?;
    let mut page = HEADER.to_owned();
    lay_out(&ron, &mut page);
    if page.len() as u64 > LARGEST {
        let limit = LARGEST >> 20;
        return Err(io::Error::other(format!("it is past the {limit} MiB that can be opened")));
    }
    Ok(page)
}

/// Reads the text of a save that is not on disk, such as an embedded example.
pub fn parse(text: &str) -> Result<Encounter, Mistake> {
    let Document::<Encounter> { version, encounter } = text::parse_str(text)?;
    if version != VERSION {
        return Err(Mistake::along(text, &["version"], format!("the version must be {VERSION}")));
    }

    validate::check(&encounter).map_err(|flaw| Mistake::along(text, &flaw.trail, flaw.message))?;
    Ok(encounter)
}

fn parse_file(path: &Path, text: &str) -> Result<Encounter, StoreError> {
    // What looks like a mistake may be a later format, and then the GM must not "correct" it.
    parse(text).map_err(|mistake| match text::parse_str(text) {
        Ok(Versioned { version }) if version > VERSION => {
            StoreError::Newer { path: path.to_owned(), version }
        }
        _ => mistake.in_file(path),
    })
}
