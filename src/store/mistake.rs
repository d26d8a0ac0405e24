//! A mistake in a file that a person may have edited, and where in it that is.

use std::path::Path;

use ron::error::SpannedError;

use super::StoreError;

/// What is wrong with a text, and where. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
pub struct Mistake {
    pub line: usize,
    pub column: usize,
    pub message: String,
}

impl Mistake {
    /// Placed at the last piece of `trail` that `text` has, each being sought after the one before.
    pub fn along(text: &str, trail: &[impl AsRef<str>], message: String) -> Self {
        let (mut start, mut end) = (0, 0);
        for piece in trail.iter().map(AsRef::as_ref) {
            if let Some(distance) = text[end..].find(piece) {
                start = end + distance;
                end = start + piece.len();
            }
        }
        Self::at(text, start, message)
    }

    /// Placed so many bytes into `text`.
    pub(super) fn at(text: &str, offset: usize, message: String) -> Self {
        let before = &text[..offset];
        let line = 1 + before.matches('\n').count();
        let column = 1 + before.chars().rev().take_while(|&c| c != '\n').count();
        Self { line, column, message }
    }

    /// How many bytes into `text` it is.
    pub(super) fn offset_in(&self, text: &str) -> usize {
        let lines = text.split_inclusive('\n').take(self.line.saturating_sub(1));
        let start: usize = lines.map(str::len).sum();
        let columns = text[start..].chars().take(self.column.saturating_sub(1));
        start + columns.map(char::len_utf8).sum::<usize>()
    }

    pub(super) fn of(text: &str, SpannedError { code, span }: SpannedError) -> Self {
        // The span is the last thing that ron took in. When that was white space or a comment, the
        // mistake follows it, unless it is a comma missing before it.
        let line = text.lines().nth(span.start.line.saturating_sub(1)).unwrap_or_default();
        let first = line.chars().nth(span.start.col.saturating_sub(1));
        let skipped = first.is_none_or(|c| c.is_whitespace() || c == '/');
        let place =
            if skipped && code != ron::Error::ExpectedComma { span.end } else { span.start };
        Self { line: place.line, column: place.col, message: code.to_string() }
    }

    pub fn in_file(self, path: &Path) -> StoreError {
        StoreError::Mistake { path: path.to_owned(), mistake: self }
    }
}
