//! Reading `NAME.ron.journal`: forwards, backwards or at a link.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use super::content::Content;
use super::entry::Entry;
use super::record::Offset;
use crate::store::StoreError;
use crate::store::format::{self, VERSION};

const SIGNATURE: &str = "woundbook journal ";
/// Most lines are shorter than this.
const LINE: usize = 1024;

/// It is as long as that of format 1, so that it can take its place without moving a line.
pub fn header() -> String {
    format!("{SIGNATURE}{VERSION}\n")
}

/// What stands where a line should begin.
pub enum Line<T> {
    /// What the line says, and where the next begins.
    Whole(T, Offset),
    /// Nothing, or the first part of a line whose writing was cut short.
    End,
    Damaged,
}

#[derive(Clone)]
pub struct Reader {
    pub path: PathBuf,
    pub content: Content,
}

impl Reader {
    /// The journal as it is at this moment, if there is one.
    pub fn open(path: &Path) -> Result<Option<Self>, StoreError> {
        match File::open(path).and_then(Content::of) {
            Ok(content) => Ok(Some(Self { path: path.to_owned(), content })),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(cause) => Err(StoreError::reading(path, cause)),
        }
    }

    /// The header says the format of the newest lines.
    pub fn header(&self) -> Result<Line<u32>, StoreError> {
        const LONGEST: u64 = 64;
        let mut bytes = BufReader::with_capacity(LINE, self.content.bytes_from(0).take(LONGEST));
        let line = self.read_line(&mut bytes)?;
        let text = str::from_utf8(&line).ok().and_then(|text| text.strip_prefix(SIGNATURE));
        let version = text.and_then(|text| text.trim().parse().ok());
        format::refuse_newer(&self.path, version)?;
        Ok(match version {
            Some(version @ 1..) if line == format!("{SIGNATURE}{version}\n").as_bytes() => {
                Line::Whole(version, line.len() as u64)
            }
            _ if header().as_bytes().starts_with(&line) => Line::End,
            _ => Line::Damaged,
        })
    }

    /// Gives the next line at each call.
    pub fn lines_from(&self, offset: Offset) -> impl FnMut() -> Result<Line<Entry>, StoreError> {
        self.lines(offset, 16 * LINE)
    }

    /// The line that a link leads to.
    pub fn entry(&self, offset: Offset) -> Result<Entry, StoreError> {
        match self.lines(offset, LINE)()? {
            Line::Whole(entry, _) => Ok(entry),
            Line::End | Line::Damaged => Err(self.damaged(offset)),
        }
    }

    /// Shows `pick` the whole lines, last first, until it picks one. Little more than those is
    /// read, which is why opening takes no longer after a long history.
    pub fn find_last<T>(&self, pick: impl Fn(Entry) -> Option<T>) -> Result<Option<T>, StoreError> {
        let (mut end, mut reach) = (self.content.end(), LINE as u64);
        while end > 0 {
            let start = end.saturating_sub(reach);
            let mut window = Vec::with_capacity(LINE);
            let read = self.content.bytes_from(start).take(end - start).read_to_end(&mut window);
            read.map_err(|cause| self.failed(cause))?;
            end = start + window.len() as u64;
            // The first piece is the header, or the end of a line that the next window will hold.
            let lines: Vec<_> = window.split_inclusive(|&byte| byte == b'\n').skip(1).collect();
            for line in lines.iter().rev() {
                end -= line.len() as u64;
                if let Some(found) = Entry::decode(line.to_vec(), end).and_then(&pick) {
                    return Ok(Some(found));
                }
            }
            if start == 0 {
                break;
            } else if lines.is_empty() {
                reach *= 4;
            }
        }
        Ok(None)
    }

    pub fn damaged(&self, offset: Offset) -> StoreError {
        StoreError::Damaged { path: self.path.clone(), offset }
    }

    fn lines(
        &self,
        mut offset: Offset,
        buffer: usize,
    ) -> impl FnMut() -> Result<Line<Entry>, StoreError> {
        let mut bytes = BufReader::with_capacity(buffer, self.content.bytes_from(offset));
        move || {
            let line = self.read_line(&mut bytes)?;
            let (start, is_whole) = (offset, line.ends_with(b"\n"));
            offset += line.len() as u64;
            Ok(match Entry::decode(line, start) {
                Some(entry) => Line::Whole(entry, offset),
                None if is_whole => Line::Damaged,
                None => Line::End,
            })
        }
    }

    fn read_line(&self, bytes: &mut impl BufRead) -> Result<Vec<u8>, StoreError> {
        let mut line = Vec::new();
        bytes.read_until(b'\n', &mut line).map_err(|cause| self.failed(cause))?;
        Ok(line)
    }

    fn failed(&self, cause: io::Error) -> StoreError {
        StoreError::reading(&self.path, cause)
    }
}
