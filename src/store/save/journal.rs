//! Appending to `NAME.ron.journal`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::Arc;

use super::content::JournalBytes;
use super::entry::Draft;
use super::files::{Files, refusal};
use super::reader::{Found, Reader, header};
use super::record::Offset;
use crate::store::StoreError;
use crate::store::atomic::AtomicFile;
use crate::store::format::VERSION;

/// This many of the latest bytes stay in memory, to be put back if the file is overwritten.
const RECENT: usize = 256 << 10;
/// So many are read on opening: enough to hold the last checkpoint, and too few to be felt.
const RECENT_AT_FIRST: u64 = 16 << 10;

/// The writer's end. What the disk will not take waits in memory, and reads as if it were written.
pub struct Journal {
    files: Files,
    reader: Reader,
    /// Where lines are written: the file, unless a test has put a failing disk in its place.
    pub(super) sink: Box<dyn Write + Send>,
    written: Offset,
    /// Its header names an older format, under which an older Woundbook would take new lines for damage.
    is_outdated: bool,
}

impl Journal {
    /// Goes on from `end`, cutting off whatever follows it. From 0, it starts a new journal.
    pub fn resume(files: &Files, end: Offset) -> Result<Self, StoreError> {
        let path = &files.journal;
        let open = || {
            let file = open_to_append(path)?;
            if file.metadata()?.len() > end {
                // Windows does not let a file that is open for appending be cut.
                File::options().write(true).open(path)?.set_len(end)?;
            }
            let mut content = JournalBytes::new(file, end);
            let at = end.saturating_sub(RECENT_AT_FIRST);
            let mut recent = Vec::with_capacity((end - at) as usize);
            content.bytes_from(at).read_to_end(&mut recent)?;
            content.recent_at = end - recent.len() as u64;
            content.recent = if end == 0 { header().into_bytes() } else { recent };
            Ok(content)
        };
        let content = open().map_err(|cause| refusal(path, cause))?;
        let sink = Box::new(Arc::clone(&content.file));
        let reader = Reader { path: path.clone(), content };
        let is_outdated = matches!(reader.header()?, Found::Whole(..VERSION, _));
        Ok(Self { files: files.clone(), reader, sink, written: end, is_outdated })
    }

    /// Gives a journal whose line ends were converted its own again, so that it can be added to.
    pub fn unconvert(Reader { path, content }: Reader) -> Result<(), StoreError> {
        let pending =
            AtomicFile::new(&path, |out| io::copy(&mut content.bytes_from(0), out).map(drop));
        // On some of its file systems, Windows does not replace a file that is open.
        drop(content);
        pending.and_then(AtomicFile::commit).map_err(|cause| refusal(&path, cause))
    }

    pub fn end(&self) -> Offset {
        self.reader.content.end()
    }

    pub fn reader(&self) -> &Reader {
        &self.reader
    }

    /// Adds a line in memory and says where. [`Self::write`] takes it to the file.
    pub fn add(&mut self, line: Draft) -> Result<Offset, StoreError> {
        let offset = self.end();
        line.seal(offset, &mut self.reader.content.recent).map_err(|cause| self.failed(cause))?;
        Ok(offset)
    }

    /// Writes what is waiting, to a file that a restart will find. What fails waits for the next try.
    pub fn write(&mut self) -> Result<(), StoreError> {
        let appended = self.append().map_err(|cause| self.failed(cause));
        // No other file under its name can have the line that was just written.
        if !self.files.journal.metadata().is_ok_and(|it| it.len() == self.written) {
            return self.reinstate();
        }
        let content = &mut self.reader.content;
        if appended.is_ok() && content.recent.len() > 2 * RECENT {
            content.recent = content.recent.split_off(content.recent.len() - RECENT);
            content.recent_at = self.written - RECENT as u64;
        }
        appended
    }

    /// A handle to sync by, so that appending need not wait for the disk meanwhile.
    pub fn handle(&self) -> Arc<File> {
        Arc::clone(&self.reader.content.file)
    }

    fn append(&mut self) -> io::Result<()> {
        if self.is_outdated && self.written < self.end() {
            self.upgrade()?;
        }
        // Not `write_all`, which does not say how much it wrote before failing.
        while self.written < self.end() {
            let JournalBytes { recent, recent_at, .. } = &self.reader.content;
            match self.sink.write(&recent[(self.written - recent_at) as usize..]) {
                Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
                Ok(count) => self.written += count as u64,
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                Err(cause) => return Err(cause),
            }
        }
        Ok(())
    }

    fn upgrade(&mut self) -> io::Result<()> {
        let mut file = File::options().write(true).open(&self.files.journal)?;
        // Any other file is left as it is, for `reinstate` to deal with.
        if file.metadata()?.len() == self.written {
            file.write_all(header().as_bytes())?;
        }
        self.is_outdated = false;
        Ok(())
    }

    /// Puts the journal back under its name, after it was deleted, replaced or overwritten.
    /// A file that has lines of its own is kept.
    fn reinstate(&mut self) -> Result<(), StoreError> {
        let pending = AtomicFile::new(&self.files.journal, |out| self.copy_to(out));
        let pending = pending.map_err(|cause| self.failed(cause))?;
        if !self.is_copied_at(&self.files.journal) {
            self.files.retire_journal()?;
        }
        let file = pending.commit().and_then(|()| open_to_append(&self.files.journal));
        self.reader.content.file = file.map_err(|cause| self.failed(cause))?;
        (self.sink, self.written, self.is_outdated) = (Box::new(self.handle()), self.end(), false);
        Ok(())
    }

    fn copy_to(&self, out: &mut dyn Write) -> io::Result<()> {
        let (content, start) = (&self.reader.content, header().len() as u64);
        let middle = content.recent_at.max(start);
        // Empty lines stand for what an overwrite has cut off, so that the rest keep their offsets.
        let older = content.bytes_from(start).chain(io::repeat(b'\n')).take(middle - start);
        out.write_all(header().as_bytes())?;
        io::copy(&mut older.chain(content.bytes_from(middle)), out).map(drop)
    }

    /// Whether the file at `path` is this journal as it was a short while ago.
    fn is_copied_at(&self, path: &Path) -> bool {
        let Ok(Some(Reader { content: copy, .. })) = Reader::open(path) else { return false };
        let start = self.reader.content.recent_at.max(header().len() as u64);
        let latest = |content: &JournalBytes| {
            let mut bytes = Vec::new();
            content.bytes_from(start).read_to_end(&mut bytes).ok().map(|_| bytes)
        };
        (start + 1..=self.end()).contains(&copy.end())
            && latest(&self.reader.content)
                .zip(latest(&copy))
                .is_some_and(|(a, b)| a.starts_with(&b))
    }

    fn failed(&self, cause: io::Error) -> StoreError {
        StoreError::writing(&self.files.journal, cause)
    }
}

fn open_to_append(path: &Path) -> io::Result<Arc<File>> {
    File::options().read(true).append(true).create(true).open(path).map(Arc::new)
}
