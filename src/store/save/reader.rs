//! Reading `NAME.ron.journal`: forwards, backwards or at a link.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::record::{Entry, Offset, Record};
use crate::store::StoreError;

const VERSION: u32 = 1;
const SIGNATURE: &str = "woundbook journal ";

pub fn header() -> String {
    format!("{SIGNATURE}{VERSION}\n")
}

/// A journal opened to be read, as long as it was at that moment.
pub struct Existing {
    path: PathBuf,
    file: File,
    length: Offset,
}

impl Existing {
    pub fn open(path: &Path) -> Result<Option<Self>, StoreError> {
        match File::open(path).and_then(|file| Ok((file.metadata()?.len(), file))) {
            Ok((length, file)) => Ok(Some(Self { path: path.to_owned(), file, length })),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(cause) => Err(StoreError::reading(path, cause)),
        }
    }

    pub fn reader(&self) -> Reader<'_> {
        Reader::new(&self.path, &self.file, self.length, &[])
    }
}

/// What stands where a line should begin.
pub enum Line<T> {
    /// What the line says, and where the next begins.
    Whole(T, Offset),
    /// Nothing, or the first part of a line whose writing was cut short.
    End,
    Damaged,
}

/// The first `written` bytes of a file, and then those that are waiting to follow them.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    path: &'a Path,
    file: &'a File,
    written: Offset,
    waiting: &'a [u8],
}

impl<'a> Reader<'a> {
    pub fn new(path: &'a Path, file: &'a File, written: Offset, waiting: &'a [u8]) -> Self {
        Self { path, file, written, waiting }
    }

    pub fn header(self) -> Result<Line<()>, StoreError> {
        const LONGEST: u64 = 64;
        let mut line = Vec::new();
        self.read_line(&mut self.bytes_from(0)?.take(LONGEST), &mut line)?;
        let version = || str::from_utf8(&line).ok()?.strip_prefix(SIGNATURE)?.trim().parse().ok();
        match version() {
            Some(version) if version > VERSION => {
                Err(StoreError::Newer { path: self.path.to_owned(), version })
            }
            _ if line == header().as_bytes() => Ok(Line::Whole((), line.len() as u64)),
            _ if header().as_bytes().starts_with(&line) => Ok(Line::End),
            _ => Ok(Line::Damaged),
        }
    }

    /// Gives the next line at each call. It shares the file's position: read nothing else meanwhile.
    pub fn lines_from(
        self,
        mut offset: Offset,
    ) -> Result<impl FnMut() -> Result<Line<Entry>, StoreError>, StoreError> {
        let mut bytes = self.bytes_from(offset)?;
        let mut line = Vec::new();
        Ok(move || {
            self.read_line(&mut bytes, &mut line)?;
            let entry = Entry::decode(&line, offset);
            offset += line.len() as u64;
            Ok(match entry {
                Some(entry) => Line::Whole(entry, offset),
                None if line.ends_with(b"\n") => Line::Damaged,
                None => Line::End,
            })
        })
    }

    /// The line that a link leads to.
    pub fn entry(self, offset: Offset) -> Result<Entry, StoreError> {
        match self.lines_from(offset)?()? {
            Line::Whole(entry, _) => Ok(entry),
            Line::End | Line::Damaged => Err(self.damaged(offset)),
        }
    }

    /// Shows `pick` the whole records, last first, until it picks one. Little more than those is
    /// read, which is why opening takes no longer after a long history.
    pub fn find_last<T>(
        self,
        pick: impl Fn(Record, Offset) -> Option<T>,
    ) -> Result<Option<T>, StoreError> {
        let (mut end, mut reach) = (self.written, 1024);
        while end > 0 {
            let start = end.saturating_sub(reach);
            let mut window = Vec::new();
            let read = self.bytes_from(start)?.take(end - start).read_to_end(&mut window);
            read.map_err(|cause| self.failed(cause))?;
            end = start + window.len() as u64;
            // The first piece is the header, or the end of a line that the next window will hold.
            let lines: Vec<_> = window.split_inclusive(|&byte| byte == b'\n').skip(1).collect();
            for line in lines.iter().rev() {
                end -= line.len() as u64;
                if let Some(found) = Entry::decode(line, end).and_then(|it| pick(it.record, end)) {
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

    pub fn damaged(self, offset: Offset) -> StoreError {
        StoreError::Damaged { path: self.path.to_owned(), offset }
    }

    pub fn bytes_from(self, offset: Offset) -> Result<impl BufRead, StoreError> {
        let (mut file, start) = (self.file, offset.min(self.written));
        file.seek(SeekFrom::Start(start)).map_err(|cause| self.failed(cause))?;
        let waiting = usize::try_from(offset - start).ok().and_then(|n| self.waiting.get(n..));
        Ok(BufReader::new(file.take(self.written - start)).chain(waiting.unwrap_or_default()))
    }

    fn read_line(self, bytes: &mut impl BufRead, line: &mut Vec<u8>) -> Result<(), StoreError> {
        line.clear();
        bytes.read_until(b'\n', line).map(drop).map_err(|cause| self.failed(cause))
    }

    fn failed(self, cause: io::Error) -> StoreError {
        StoreError::reading(self.path, cause)
    }
}
