//! One line of the journal: a checksum, a record and, after a tab, what it changed.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::change::Change;
use super::snapshot::Fingerprint;
use crate::model::{Event, Inputs, dialect};

/// A place in the journal, in bytes from its start. A record is known by where its line begins.
pub type Offset = u64;

/// Eight hexadecimal digits and a space.
const CHECKSUM_WIDTH: usize = 9;

/// The tops of the undo and redo stacks, which are linked lists running back through the journal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cursor {
    /// The latest `Step` that stands.
    pub done: Option<Offset>,
    /// The latest `Undo` that can be redone.
    pub undone: Option<Offset>,
}

/// Says that a snapshot holds the result of all the records before `at`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Checkpoint {
    pub file: Fingerprint,
    pub at: Offset,
    pub cursor: Cursor,
}

/// The first four are actions. Each carries its own change, so a replay never has to look back.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Record {
    /// The encounter with which the journal began. It cannot be undone.
    Base,
    Step {
        parent: Option<Offset>,
        line: String,
        events: Vec<Event>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        inputs: Option<Inputs>,
    },
    /// `parent` is the step's own, and `below` the `Undo` that was on top before this one.
    Undo {
        step: Offset,
        parent: Option<Offset>,
        below: Option<Offset>,
    },
    Redo {
        step: Offset,
        below: Option<Offset>,
    },
    /// This snapshot is about to replace the file. After a crash the file may be either.
    Saving(Checkpoint),
    /// The file is this snapshot, so any earlier one that turns up was put there by hand.
    Saved(Checkpoint),
}

impl Record {
    /// The cursor after this record, written at `offset`; `None` unless it is an action.
    pub fn cursor(&self, offset: Offset) -> Option<Cursor> {
        match *self {
            Self::Base => Some(Cursor::default()),
            Self::Step { .. } => Some(Cursor { done: Some(offset), undone: None }),
            Self::Undo { parent, .. } => Some(Cursor { done: parent, undone: Some(offset) }),
            Self::Redo { step, below } => Some(Cursor { done: Some(step), undone: below }),
            Self::Saving(_) | Self::Saved(_) => None,
        }
    }

    /// Adds to `out` the line that is to stand at `offset`.
    pub fn encode(
        &self,
        change: Option<&Change>,
        offset: Offset,
        out: &mut Vec<u8>,
    ) -> io::Result<()> {
        let mut body = one_line(self)?;
        if let Some(change) = change {
            body.push('\t');
            body.push_str(&one_line(change)?);
        }
        writeln!(out, "{:08x} {body}", checksum(offset, &body))
    }

    /// Links that only ever lead backwards cannot form a loop.
    fn links_back_from(&self, offset: Offset) -> bool {
        let links = match *self {
            Self::Base => [None; 3],
            Self::Step { parent, .. } => [parent, None, None],
            Self::Undo { step, parent, below } => [Some(step), parent, below],
            Self::Redo { step, below } => [Some(step), below, None],
            Self::Saving(Checkpoint { at, cursor, .. })
            | Self::Saved(Checkpoint { at, cursor, .. }) => {
                [at.checked_sub(1), cursor.done, cursor.undone]
            }
        };
        links.into_iter().flatten().all(|link| link < offset)
    }
}

/// A line that has passed its checksum. The change stays text, since the log has no use for it.
pub struct Entry {
    pub record: Record,
    change: String,
}

impl Entry {
    /// `None` unless `line`, with its line feed, is what was written at `offset`.
    pub fn decode(line: &[u8], offset: Offset) -> Option<Self> {
        let line = str::from_utf8(line).ok()?.strip_suffix('\n')?;
        let (sum, body) = line.split_at_checked(CHECKSUM_WIDTH)?;
        if u32::from_str_radix(sum.strip_suffix(' ')?, 16).ok()? != checksum(offset, body) {
            return None;
        }
        let (record, change) = body.split_once('\t').unwrap_or((body, ""));
        let record: Record = dialect().from_str(record).ok()?;
        record.links_back_from(offset).then(|| Self { record, change: change.to_owned() })
    }

    pub fn change(&self) -> Option<Change> {
        dialect().from_str(&self.change).ok()
    }
}

/// The offset counts too: a line that has moved is damaged, because its links no longer hold.
fn checksum(offset: Offset, body: &str) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&offset.to_le_bytes());
    hasher.update(body.as_bytes());
    hasher.finalize()
}

fn one_line(value: &impl Serialize) -> io::Result<String> {
    let ron = dialect().to_string(value).map_err(io::Error::other)?;
    // ron escapes these in a string, but not in a `char`.
    if ron.contains('\n') || ron.contains('\t') {
        return Ok(ron.replace('\n', r"\n").replace('\t', r"\t"));
    }
    Ok(ron)
}
