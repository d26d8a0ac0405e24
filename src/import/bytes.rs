//! Reading no more than a limit, and decoding what was read.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

/// Fails with [`ErrorKind::FileTooLarge`] past `limit` bytes.
pub fn read_file(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    if size > limit {
        return Err(ErrorKind::FileTooLarge.into());
    }
    // A pipe or a device has no size, so the reading is bounded as well.
    let mut bytes = Vec::with_capacity(usize::try_from(size).unwrap_or_default());
    read_at_most(file, limit, &mut bytes).map(|()| bytes)
}

/// Fails as [`read_file`] does. What was read before any failure is left in `bytes`.
pub(super) fn read_at_most(reader: impl Read, limit: u64, bytes: &mut Vec<u8>) -> io::Result<()> {
    let read = reader.take(limit.saturating_add(1)).read_to_end(bytes)?;
    if read as u64 > limit { Err(ErrorKind::FileTooLarge.into()) } else { Ok(()) }
}

/// UTF-8, or UTF-16 where a byte-order mark says so. The error names the encoding that was tried.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, &'static str> {
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed { Err(encoding.name()) } else { Ok(text) }
}
