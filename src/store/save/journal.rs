//! `NAME.ron.journal` as a file: appending lines to it and reading them back.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::change::Change;
use super::files::refusal;
use super::record::{Entry, Offset, Record};
use crate::store::StoreError;

const VERSION: u32 = 1;
const SIGNATURE: &str = "woundbook journal ";

fn header() -> String {
    format!("{SIGNATURE}{VERSION}\n")
}

/// The writer's end. What the disk will not take waits in memory, and reads as if it were written.
pub struct Journal {
    path: PathBuf,
    file: Arc<File>,
    /// The file again, but for tests that put a failing disk in its place.
    pub(super) sink: Box<dyn Write + Send>,
    written: Offset,
    waiting: Vec<u8>,
}

impl Journal {
    /// Goes on from `end`, cutting off whatever follows it. From 0, it starts a new journal.
    pub fn resume(path: &Path, end: Offset) -> Result<Self, StoreError> {
        let open = || {
            let file = File::options().read(true).append(true).create(true).open(path)?;
            if file.metadata()?.len() > end {
                // Windows does not let a file that is open for appending be cut.
                File::options().write(true).open(path)?.set_len(end)?;
            }
            Ok(Arc::new(file))
        };
        let file = open().map_err(|cause| refusal(path, cause))?;
        let waiting = if end == 0 { header().into_bytes() } else { Vec::new() };
        let sink = Box::new(Arc::clone(&file));
        Ok(Self { path: path.to_owned(), file, sink, written: end, waiting })
    }

    pub fn end(&self) -> Offset {
        self.written + self.waiting.len() as u64
    }

    pub fn reader(&self) -> Reader<'_> {
        Reader { path: &self.path, file: &self.file, written: self.written, waiting: &self.waiting }
    }

    /// Adds a line at [`Self::end`]. If the disk refuses it, the line is kept for the next try.
    pub fn append(&mut self, record: &Record, change: Option<&Change>) -> Result<(), StoreError> {
        record.encode(change, self.end(), &mut self.waiting).map_err(|cause| self.failed(cause))?;
        self.catch_up()
    }

    pub fn catch_up(&mut self) -> Result<(), StoreError> {
        // Not `write_all`, which does not say how much it wrote before failing.
        while !self.waiting.is_empty() {
            match self.sink.write(&self.waiting) {
                Ok(0) => return Err(self.failed(io::ErrorKind::WriteZero.into())),
                Ok(count) => {
                    self.waiting.drain(..count);
                    self.written += count as u64;
                }
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                Err(cause) => return Err(self.failed(cause)),
            }
        }
        Ok(())
    }

    /// A handle to sync by, so that appending need not wait for the disk meanwhile.
    pub fn handle(&self) -> Arc<File> {
        Arc::clone(&self.file)
    }

    fn failed(&self, cause: io::Error) -> StoreError {
        StoreError::writing(&self.path, cause)
    }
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
        Reader { path: &self.path, file: &self.file, written: self.length, waiting: &[] }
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

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    path: &'a Path,
    file: &'a File,
    written: Offset,
    waiting: &'a [u8],
}

impl Reader<'_> {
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

    fn bytes_from(self, offset: Offset) -> Result<impl BufRead, StoreError> {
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
