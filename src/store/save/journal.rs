//! Appending to `NAME.ron.journal`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use atomic_write_file::AtomicWriteFile;

use super::change::Change;
use super::files::{Files, refusal};
use super::reader::{Reader, header};
use super::record::{Offset, Record};
use crate::store::StoreError;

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
        Reader::new(&self.path, &self.file, self.written, &self.waiting)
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

    /// Puts the journal back under its name, if that was deleted or given to another file, which
    /// is kept. Otherwise later actions would go to a file that no restart can find.
    pub fn reinstate(&mut self, files: &Files) -> Result<(), StoreError> {
        let length = |metadata: io::Result<fs::Metadata>| metadata.ok().map(|it| it.len());
        if length(self.path.metadata()) == length(self.file.metadata()) {
            return Ok(());
        }
        files.retire_journal()?;
        let mut bytes = self.reader().bytes_from(0)?;
        let copied = AtomicWriteFile::open(&self.path).and_then(|mut copy| {
            let end = io::copy(&mut bytes, &mut copy)?;
            copy.commit().map(|()| end)
        });
        drop(bytes);
        *self = Self::resume(&self.path, copied.map_err(|cause| self.failed(cause))?)?;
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
