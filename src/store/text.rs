//! Text files that a person may have edited: reading, parsing, printing and replacing them.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use super::folder::first_free;
use super::{Mistake, StoreError, atomic};
use crate::import::bytes;
use crate::model::dialect;

/// The limit on a file of settings or house rules.
pub const LARGEST_SETTING: u64 = 1 << 20;

/// Reads a file of at most `limit` bytes, in whatever encoding it has.
pub fn read(path: &Path, limit: u64) -> Result<String, StoreError> {
    decode(path, &read_bytes(path, limit)?).map(Cow::into_owned)
}

pub(super) fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, StoreError> {
    bytes::read_file(path, limit).map_err(|cause| match cause.kind() {
        io::ErrorKind::FileTooLarge => StoreError::TooLarge { path: path.to_owned(), limit },
        _ => StoreError::reading(path, cause),
    })
}

/// Line ends become `\n`, since those inside a string would otherwise change its text.
pub(super) fn decode<'a>(path: &Path, bytes: &'a [u8]) -> Result<Cow<'a, str>, StoreError> {
    let not_text = |encoding| StoreError::NotText { path: path.to_owned(), encoding };
    let text = bytes::decode(bytes).map_err(not_text)?;
    Ok(if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text
    })
}

/// Whether it has only comments and white space, as a file does that has just been made.
pub fn is_blank(text: &str) -> bool {
    ron::Deserializer::from_str(text).is_ok_and(|mut it| it.end().is_ok())
}

/// Parses RON that was read from `path`.
pub fn parse<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T, StoreError> {
    parse_str(text).map_err(|mistake| mistake.in_file(path))
}

pub fn parse_str<T: DeserializeOwned>(text: &str) -> Result<T, Mistake> {
    dialect().from_str(text).map_err(|error| Mistake::of(text, error))
}

/// RON for a person to edit, which is to be written to `path`.
pub(super) fn pretty(path: &Path, value: &impl serde::Serialize) -> Result<String, StoreError> {
    let style = ron::ser::PrettyConfig::new().depth_limit(2).escape_strings(false);
    let printed = dialect().to_string_pretty(value, style);
    printed.map_err(|error| StoreError::writing(path, io::Error::other(error)))
}

/// Creates or replaces a file so that a crash leaves all of the old text or all of the new.
pub fn write(path: &Path, text: &str) -> Result<(), StoreError> {
    atomic::write(path, |out| out.write_all(text.as_bytes()))
}

/// Writes a new file named as `save` but for its `ending`. A file already there may be the GM's
/// own notes, so it is left alone and this one is numbered. If `fill` fails, nothing is left.
pub fn write_beside(
    save: &Path,
    ending: &str,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<PathBuf, StoreError> {
    let stem = save.file_stem().unwrap_or_default().to_string_lossy();
    let path = first_free(&stem, |name| save.with_file_name(format!("{name}{ending}")));
    atomic::write(&path, fill).map(|()| path)
}
