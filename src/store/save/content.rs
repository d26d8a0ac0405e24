//! A journal's bytes at the offsets at which they were written, wherever they are now.

use std::fs::File;
use std::io::{self, Read};
use std::sync::Arc;

use super::record::Offset;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const BLOCK: usize = 4096;

/// A copy stays as long as the journal was when it was made, and can be read on any thread.
#[derive(Clone)]
pub struct Content {
    pub file: Arc<File>,
    /// The bytes before this are read from the file.
    pub recent_at: Offset,
    /// Those that follow, which only the writer has in memory.
    pub recent: Vec<u8>,
    /// For a file that has been converted, the offset at which each of its blocks begins.
    blocks: Option<Arc<[Offset]>>,
}

impl Content {
    /// The first `length` bytes of a file that is as it was written.
    pub fn new(file: Arc<File>, length: Offset) -> Self {
        Self { file, recent_at: length, recent: Vec::new(), blocks: None }
    }

    /// Git or an editor may have converted the file, by adding carriage returns or a byte order
    /// mark. A journal has neither of its own, so leaving them out gives back every offset.
    pub fn of(file: File) -> io::Result<Self> {
        let length = file.metadata()?.len();
        let mut content = Self::new(Arc::new(file), length);
        let mut start = [0; 32];
        let count = read_at(&content.file, &mut start, 0)?;
        if start[..count].contains(&b'\r') || start.starts_with(BYTE_ORDER_MARK) {
            let mut blocks = Vec::new();
            content.recent_at = 0;
            for index in 0..length.div_ceil(BLOCK as u64) {
                blocks.push(content.recent_at);
                content.recent_at += content.unconverted_block(index)?.len() as u64;
            }
            content.blocks = Some(blocks.into());
        }
        Ok(content)
    }

    pub fn is_converted(&self) -> bool {
        self.blocks.is_some()
    }

    pub fn end(&self) -> Offset {
        self.recent_at + self.recent.len() as u64
    }

    pub fn bytes_from(&self, offset: Offset) -> impl Read {
        Onward { content: self, offset }
    }

    fn read_at(&self, buffer: &mut [u8], offset: Offset) -> io::Result<usize> {
        let from = |bytes: &[u8], start: Offset, buffer: &mut [u8]| {
            let rest = usize::try_from(offset - start).ok().and_then(|skip| bytes.get(skip..));
            rest.unwrap_or_default().read(buffer)
        };
        if offset >= self.recent_at {
            return from(&self.recent, self.recent_at, buffer);
        }
        let most = (self.recent_at - offset).min(buffer.len() as u64) as usize;
        let Some(blocks) = &self.blocks else {
            return read_at(&self.file, &mut buffer[..most], offset);
        };
        let index = blocks.partition_point(|&start| start <= offset) - 1;
        from(&self.unconverted_block(index as u64)?, blocks[index], &mut buffer[..most])
    }

    fn unconverted_block(&self, index: u64) -> io::Result<Vec<u8>> {
        let mut block = vec![0; BLOCK];
        let count = read_at(&self.file, &mut block, index * BLOCK as u64)?;
        block.truncate(count);
        if index == 0 && block.starts_with(BYTE_ORDER_MARK) {
            block.drain(..BYTE_ORDER_MARK.len());
        }
        block.retain(|&byte| byte != b'\r');
        Ok(block)
    }
}

struct Onward<'a> {
    content: &'a Content,
    offset: Offset,
}

impl Read for Onward<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.content.read_at(buffer, self.offset).inspect(|&count| self.offset += count as u64)
    }
}

fn read_at(file: &File, buffer: &mut [u8], offset: Offset) -> io::Result<usize> {
    #[cfg(unix)]
    return std::os::unix::fs::FileExt::read_at(file, buffer, offset);
    #[cfg(windows)]
    return std::os::windows::fs::FileExt::seek_read(file, buffer, offset);
}
