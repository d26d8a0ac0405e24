//! Reading no more than a limit, and decoding what was read.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::iter;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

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

/// The text, in the encoding that its byte-order mark or chardetng gives. The error names that.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, &'static str> {
    // The detector reads 12 MB a second, so it is given the stretch where it has something to learn.
    const SAMPLE: usize = 256 << 10;
    let plain = &bytes[..Encoding::utf8_valid_up_to(bytes)];
    let telling = &bytes[plain.iter().rposition(u8::is_ascii_whitespace).unwrap_or(0)..];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&telling[..telling.len().min(SAMPLE)], telling.len() <= SAMPLE);
    // Without a Western hint it takes a lone `Hélène` for Central European.
    let (text, encoding, malformed) =
        detector.guess(Some(b"uk"), Utf8Detection::Allow).decode(bytes);
    if malformed { Err(encoding.name()) } else { Ok(text) }
}

/// A stream's text as it arrives, in passages of whole lines, so that whoever types a line gets its
/// answer. A line is cut off some way past `longest` bytes.
pub fn passages(source: impl Read, longest: usize) -> impl Iterator<Item = io::Result<String>> {
    const LARGEST_READ: usize = 256 << 10;
    // Only the first passage would have the byte-order mark of UTF-16, so that is undone first.
    let source = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
    let mut source = BufReader::with_capacity(LARGEST_READ, source);
    let mut next = move || {
        let mut bytes = Vec::new();
        source.by_ref().take(longest as u64 + 1).read_until(b'\n', &mut bytes)?;
        let arrived =
            source.buffer().iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
        bytes.extend(&source.buffer()[..arrived]);
        source.consume(arrived);
        let text = decode(&bytes).map_err(|it| io::Error::other(format!("it is not {it} text")))?;
        Ok(Some(text.into_owned()).filter(|_| !bytes.is_empty()))
    };
    iter::from_fn(move || next().transpose())
}
