//! Tells a text's format from its content, and hands it to the reader for that format.

mod columns;
mod files;
mod html;
mod markdown;
mod portfolio;
mod record;
mod spreadsheet;
mod xml;

use super::page::{self, Page, RawLine};
use super::{Import, ImportError, LARGEST_FILE, block};
pub use files::read_path;

pub fn read_text(text: &str) -> Result<Import, ImportError> {
    if text.len() > LARGEST_FILE {
        return Err(ImportError::TooLarge);
    }
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    if text.trim().is_empty() {
        return Err(ImportError::Empty);
    }

    if html::is_html(&text) {
        read_lines(html::lines(&html::shown(&text)))
    } else if xml::is_xml(&text) {
        xml::read(&text)
    } else if let Some(import) = spreadsheet::read(&text) {
        import
    } else if markdown::is_markdown(&text) {
        read_lines(markdown::lines(&text))
    } else {
        read_lines(page::plain_lines(&text))
    }
}

fn read_lines(lines: impl Iterator<Item = RawLine>) -> Result<Import, ImportError> {
    block::read_page(&Page::new(columns::unstack(lines))?)
}

/// The line on which each of a rising series of offsets lies.
struct LineCounter<'a> {
    text: &'a [u8],
    offset: usize,
    line: usize,
}

impl<'a> LineCounter<'a> {
    fn new(text: &'a str) -> Self {
        Self { text: text.as_bytes(), offset: 0, line: 1 }
    }

    fn line_at(&mut self, offset: usize) -> usize {
        if let Some(passed) = self.text.get(self.offset..offset) {
            self.line += passed.iter().filter(|&&byte| byte == b'\n').count();
            self.offset = offset;
        }
        self.line
    }
}
