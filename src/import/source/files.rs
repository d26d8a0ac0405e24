//! Reads a file, or every note in a folder.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;
use itertools::Itertools;

use super::format::has_extension;
use super::hero_lab::portfolio;
use crate::import::findings::Findings;
use crate::import::{DEEPEST_FOLDER, ImportError, LARGEST_FILE, MOST_FILES, bytes};

/// In a folder, anything else is taken for a map or a handout and passed over.
const EXTENSIONS: [&str; 10] =
    ["md", "markdown", "txt", "htm", "html", "csv", "tsv", "xml", "json", "por"];

pub fn read_path(path: &Path) -> Result<Findings, ImportError> {
    if !path.is_dir() {
        return read_file(path);
    }
    let mut search = Search::default();
    search.folder(path, 0)?;
    let mut import = Findings::default();
    for (file, found) in search.found {
        let read = found.and_then(|()| read_file(&file));
        import.add_file(file.strip_prefix(path).unwrap_or(&file), read)?;
    }
    Ok(import)
}

fn read_file(path: &Path) -> Result<Findings, ImportError> {
    read_bytes(bytes::read_file(path, LARGEST_FILE as u64)?, path)
}

pub fn read_bytes(mut bytes: Vec<u8>, file: &Path) -> Result<Findings, ImportError> {
    if bytes.starts_with(b"\x1f\x8b") {
        let packed = std::mem::take(&mut bytes);
        bytes::read_at_most(GzDecoder::new(&*packed), LARGEST_FILE as u64, &mut bytes)?;
    }
    if bytes.starts_with(b"PK\x03\x04") {
        return portfolio::read(&bytes);
    }
    let text = decode(&bytes)?.into_owned();
    drop(bytes);
    super::read_cow(text.into(), file)
}

/// A NUL is valid UTF-8, but marks a picture, or UTF-16 without its byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ImportError> {
    bytes::decode(bytes).ok().filter(|text| !text.contains('\0')).ok_or(ImportError::NotText)
}

/// Lists the files before any is read, so that too large a folder is refused at once.
#[derive(Default)]
struct Search {
    /// Files to read, and folders that could not be.
    found: Vec<(PathBuf, Result<(), ImportError>)>,
    /// Links can lead to a folder twice, or in a circle.
    visited: HashSet<PathBuf>,
    entries: usize,
}

impl Search {
    fn folder(&mut self, folder: &Path, depth: usize) -> Result<(), ImportError> {
        if depth > DEEPEST_FOLDER {
            let reason = format!("it lies more than {DEEPEST_FOLDER} folders deep");
            return Err(std::io::Error::other(reason).into());
        }
        if !self.visited.insert(folder.canonicalize()?) {
            return Ok(());
        }
        let entries = fs::read_dir(folder)?.take(MOST_FILES + 1).map_ok(|entry| entry.path());
        let entries: Vec<_> = entries.try_collect()?;
        self.entries += entries.len();
        if self.entries > MOST_FILES {
            return Err(ImportError::TooManyFiles);
        }

        for path in entries.into_iter().filter(|path| !is_hidden(path)).sorted() {
            if path.is_dir() {
                match self.folder(&path, depth + 1) {
                    Ok(()) => {}
                    Err(ImportError::TooManyFiles) => return Err(ImportError::TooManyFiles),
                    Err(error) => self.found.push((path, Err(error))),
                }
            } else if path.is_file() && has_extension(&path, &EXTENSIONS) {
                self.found.push((path, Ok(())));
            }
        }
        Ok(())
    }
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
