//! `NAME.ron`: the whole encounter, as text that a GM may edit.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::Path;

use ron::ser::PrettyConfig;
use serde::{Deserialize, Serialize};

use super::layout::lay_out;
use crate::model::{Encounter, dialect};
use crate::rules::validate;
use crate::store::format::{self, VERSION};
use crate::store::{Mistake, StoreError, format1, if_any, text};

const LARGEST: u64 = 256 << 20;
const HEADER: &str = "\
// A Woundbook encounter. You may edit it: your change becomes one step that can be undone.
// Comments and layout are not kept. The history is in the .journal file beside this one.
";

#[derive(Deserialize)]
#[serde(rename = "Save", deny_unknown_fields)]
struct Document {
    version: u32,
    #[serde(default)]
    mark: String,
    encounter: Encounter,
}

/// A file's length and CRC-32, by which the journal knows the snapshots that it follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint(usize, u32);

impl Fingerprint {
    /// Carriage returns do not count, so that converting the line ends is no edit.
    pub fn of(bytes: &[u8]) -> Self {
        if bytes.contains(&b'\r') {
            return Self::of(&bytes.iter().copied().filter(|&it| it != b'\r').collect::<Vec<_>>());
        }
        Self(bytes.len(), crc32fast::hash(bytes))
    }

    pub fn size(self) -> u64 {
        self.0 as u64
    }
}

/// A random number that all the snapshots of one history share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Lineage(u32);

impl Lineage {
    pub fn new() -> Self {
        Self(RandomState::new().hash_one(()) as u32)
    }
}

/// A snapshot's lineage and checksum, written `5f3a9c1e-92a0efbf`. A hand-written save needs none.
#[derive(Clone, Copy)]
pub struct Mark {
    pub lineage: Lineage,
    /// The CRC-32 of the encounter as it was saved, whatever its layout and comments.
    seal: u32,
}

impl Mark {
    fn read(text: &str) -> Option<Self> {
        let (lineage, seal) = text.split_once('-')?;
        let [lineage, seal] = [lineage, seal].map(|it| u32::from_str_radix(it, 16).ok());
        Some(Self { lineage: Lineage(lineage?), seal: seal? })
    }
}

/// A file that holds a valid encounter.
pub struct Snapshot {
    pub fingerprint: Fingerprint,
    pub mark: Option<Mark>,
    pub encounter: Encounter,
}

impl Snapshot {
    /// A file of no bytes holds the empty encounter.
    pub fn from_bytes(path: &Path, bytes: &[u8]) -> Result<Self, StoreError> {
        let fingerprint = Fingerprint::of(bytes);
        if bytes.is_empty() {
            return Ok(Self { fingerprint, mark: None, encounter: Encounter::default() });
        }
        let text = text::decode(path, bytes)?;
        format::refuse_newer(path, format::version_of(&text))?;
        let Document { mark, encounter, .. } = document(&text).map_err(|it| it.in_file(path))?;
        Ok(Self { fingerprint, mark: Mark::read(&mark), encounter })
    }

    pub fn write(
        path: &Path,
        encounter: &Encounter,
        lineage: Lineage,
    ) -> Result<Fingerprint, StoreError> {
        let text = render(encounter, lineage).map_err(|cause| StoreError::writing(path, cause))?;
        text::write(path, &text).map(|()| Fingerprint::of(text.as_bytes()))
    }

    /// Whether it holds just what Woundbook once saved, as a backup does and an edited file does not.
    pub fn is_as_saved(&self) -> bool {
        let seal = || one_line(&self.encounter).ok().map(|ron| crc32fast::hash(ron.as_bytes()));
        self.mark.is_some_and(|mark| Some(mark.seal) == seal())
    }
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>, StoreError> {
    text::read_bytes(path, LARGEST)
}

/// For a writer, to which a missing file is the same as an empty one.
pub fn read_bytes_if_any(path: &Path) -> Result<Vec<u8>, StoreError> {
    if_any(read_bytes(path)).map(Option::unwrap_or_default)
}

pub fn render(encounter: &Encounter, Lineage(lineage): Lineage) -> io::Result<String> {
    let ron = one_line(encounter)?;
    let mark = format!("{lineage:08x}-{:08x}", crc32fast::hash(ron.as_bytes()));
    let mut page = HEADER.to_owned();
    lay_out(&format!("(version: {VERSION}, mark: \"{mark}\", encounter: {ron})"), &mut page);
    if page.len() as u64 > LARGEST {
        let limit = LARGEST >> 20;
        return Err(io::Error::other(format!("it is past the {limit} MiB that can be opened")));
    }
    Ok(page)
}

fn one_line(encounter: &Encounter) -> io::Result<String> {
    dialect()
        .to_string_pretty(encounter, PrettyConfig::new().depth_limit(0))
        .map_err(io::Error::other)
}

/// Reads the text of a save that is not on disk, such as an embedded example.
pub fn parse(text: &str) -> Result<Encounter, Mistake> {
    document(text).map(|document| document.encounter)
}

fn document(text: &str) -> Result<Document, Mistake> {
    let document = match format::version_of(text) {
        Some(1) => {
            Document { version: VERSION, mark: String::new(), encounter: format1::save(text)? }
        }
        _ => text::parse_str(text)?,
    };
    if document.version != VERSION {
        return Err(Mistake::along(text, &["version"], format!("the version must be {VERSION}")));
    }
    let checked = validate::check(&document.encounter);
    checked.map_err(|flaw| Mistake::along(text, &flaw.trail, flaw.message))?;
    Ok(document)
}
