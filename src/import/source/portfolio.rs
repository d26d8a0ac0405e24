//! Hero Lab's `.por`: a zip archive with an index, and a text stat block for each character.

use std::io::Cursor;
use std::path::Path;

use itertools::Itertools;
use zip::ZipArchive;
use zip::result::ZipError;

use super::files::decode;
use super::xml;
use crate::import::bytes::read_at_most;
use crate::import::page::{Page, plain_lines};
use crate::import::{Import, ImportError, LARGEST_FILE, block};

struct Portfolio<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// How many more bytes may be unpacked. The sizes that an archive declares can lie.
    allowance: u64,
}

pub fn read(bytes: &[u8]) -> Result<Import, ImportError> {
    let archive = ZipArchive::new(Cursor::new(bytes))?;
    let mut portfolio = Portfolio { archive, allowance: LARGEST_FILE as u64 };
    let index = match portfolio.unpack("index.xml") {
        Err(ImportError::Zip(ZipError::FileNotFound)) => return Err(ImportError::NoPortfolio),
        index => index?,
    };
    let index = xml::parse(&index)?;
    let blocks = index
        .descendants()
        .filter(|node| node.has_tag_name("statblock") && node.attribute("format") == Some("text"));
    let entries = blocks.filter_map(|block| {
        Some(format!("{}/{}", block.attribute("folder")?, block.attribute("filename")?))
    });

    let mut import = Import::default();
    for entry in entries.unique() {
        let text = match portfolio.unpack(&entry) {
            Err(ImportError::TooLarge) => return Err(ImportError::TooLarge),
            text => text,
        };
        let read = text.and_then(|text| block::read_page(&Page::new(plain_lines(&text))?));
        import.add_file(Path::new(&entry), read)?;
    }
    if import == Import::default() { Err(ImportError::NoPortfolio) } else { Ok(import) }
}

impl Portfolio<'_> {
    fn unpack(&mut self, entry: &str) -> Result<String, ImportError> {
        let (mut entry, mut bytes) = (self.archive.by_name(entry)?, Vec::new());
        let read = read_at_most(&mut entry, self.allowance, &mut bytes);
        // Damage shows only after the work is done, and entries can share bytes that unpack to nothing.
        let cost = entry.compressed_size().max(bytes.len() as u64);
        self.allowance = self.allowance.checked_sub(cost).ok_or(ImportError::TooLarge)?;
        read?;
        decode(&bytes).map(String::from)
    }
}
