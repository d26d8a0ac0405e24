//! What the journal's lines say.

use serde::{Deserialize, Serialize};

use super::snapshot::{Fingerprint, Lineage};
use crate::model::{Event, Inputs};

/// A place in the journal, in bytes from its start. A record is known by where its line begins.
pub type Offset = u64;

/// The tops of the undo and redo stacks, which are linked lists running back through the journal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cursor {
    /// The latest `Step` or `Replaced` that stands.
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
    /// The latest `Base` or `Whole`, from which a replay can reach `at` without the snapshot.
    #[serde(default)]
    pub whole: Option<Offset>,
    /// What the snapshots of this history are marked with, once one has been written.
    #[serde(default)]
    pub lineage: Option<Lineage>,
}

/// The first five are actions. Each carries its own change, so a replay never has to look back.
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
    /// Another encounter has taken the save's name. Undo crosses this, and the log does not.
    Replaced {
        parent: Option<Offset>,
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
    /// Carries the whole encounter, as the records before `at` left it.
    Whole {
        at: Offset,
        cursor: Cursor,
    },
    /// This snapshot is about to replace the file. After a crash the file may be either.
    Saving(Checkpoint),
    /// The file is this snapshot, so any earlier one that turns up was put there by hand.
    /// If it lacks some of the play, as an edited file may, this carries the change that adds it.
    Saved(Checkpoint),
}

impl Record {
    /// The cursor after this record, written at `offset`; `None` unless it is an action.
    pub fn cursor(&self, offset: Offset) -> Option<Cursor> {
        match *self {
            Self::Base => Some(Cursor::default()),
            Self::Step { .. } | Self::Replaced { .. } => {
                Some(Cursor { done: Some(offset), undone: None })
            }
            Self::Undo { parent, .. } => Some(Cursor { done: parent, undone: Some(offset) }),
            Self::Redo { step, below } => Some(Cursor { done: Some(step), undone: below }),
            Self::Whole { .. } | Self::Saving(_) | Self::Saved(_) => None,
        }
    }

    /// Links that only ever lead backwards cannot form a loop.
    pub fn links_back_from(&self, offset: Offset) -> bool {
        let links: &[_] = match *self {
            Self::Base => &[],
            Self::Step { parent, .. } | Self::Replaced { parent } => &[parent],
            Self::Undo { step, parent, below } => &[Some(step), parent, below],
            Self::Redo { step, below } => &[Some(step), below],
            Self::Whole { at, cursor } => &[at.checked_sub(1), cursor.done, cursor.undone],
            Self::Saving(Checkpoint { at, cursor, whole, .. })
            | Self::Saved(Checkpoint { at, cursor, whole, .. }) => {
                &[at.checked_sub(1), cursor.done, cursor.undone, whole]
            }
        };
        links.iter().flatten().all(|&link| link < offset)
    }
}
