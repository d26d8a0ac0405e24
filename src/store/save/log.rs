//! The steps that stand, read from the journal only as far back as somebody looks.

use std::iter;

use super::reader::Reader;
use super::record::{Offset, Record};
use crate::model::{Event, Fact, Inputs, Outside};
use crate::store::StoreError;

/// One command and what came of it: the unit of undo.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub line: String,
    pub events: Vec<Event>,
    /// What it takes to play it again. An outside edit has none, nor has a step of format 1.
    pub inputs: Option<Inputs>,
}

impl Step {
    /// One that cannot be played again.
    pub fn new(line: &str, events: Vec<Event>) -> Self {
        Self { line: line.to_owned(), events, inputs: None }
    }

    pub(super) fn file_edited(changes: impl Iterator<Item = Event>) -> Self {
        let heading = Event { who: None, whom: None, what: Fact::FileEdited };
        Self::new("(file edited)", iter::once(heading).chain(changes).collect())
    }

    pub(super) fn file_replaced() -> Self {
        Self::new("(new encounter)", vec![Outside::Replaced.event()])
    }

    pub(super) fn after(self, parent: Option<Offset>) -> Record {
        Record::Step { parent, line: self.line, events: self.events, inputs: self.inputs }
    }

    pub fn is_outside_edit(&self) -> bool {
        self.events.first().is_some_and(|event| event.what == Fact::FileEdited)
    }
}

/// A step, and what came before it.
pub struct Linked {
    pub step: Step,
    /// The step that undoing this one leaves on top.
    pub parent: Option<Offset>,
    /// The one before it in the log: the parent, unless that belongs to another encounter.
    pub previous: Option<Offset>,
}

impl Linked {
    pub fn from_record(record: Record) -> Option<Self> {
        match record {
            Record::Step { parent, line, events, inputs } => {
                Some(Self { step: Step { line, events, inputs }, parent, previous: parent })
            }
            Record::Replaced { parent } => {
                Some(Self { step: Step::file_replaced(), parent, previous: None })
            }
            _ => None,
        }
    }

    pub fn read(journal: &Reader, offset: Offset) -> Result<Self, StoreError> {
        let record = journal.entry(offset)?.record();
        record.and_then(Self::from_record).ok_or_else(|| journal.damaged(offset))
    }
}

/// The newest steps that stand, newest first.
#[derive(Default)]
pub struct Log {
    steps: Vec<Step>,
    /// The step before each of `steps`.
    previous: Vec<Option<Offset>>,
    /// The most that were asked for since the last new step.
    wanted: usize,
}

impl Log {
    /// Kept even when nobody has asked, so that a frame skipped in a burst of keys costs no reading.
    const FEWEST_KEPT: usize = 64;

    /// Holds `count` steps back from `newest`, if there are as many before any damage.
    pub fn load(
        &mut self,
        journal: &Reader,
        newest: Option<Offset>,
        count: usize,
    ) -> Result<(), StoreError> {
        self.wanted = self.wanted.max(count);
        while self.steps.len() < count
            && let Some(offset) = self.previous.last().copied().unwrap_or(newest)
        {
            match Linked::read(journal, offset) {
                Ok(linked) => self.insert(self.steps.len(), linked),
                Err(StoreError::Damaged { .. }) => break,
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    pub fn newest(&self, count: usize) -> &[Step] {
        &self.steps[..count.min(self.steps.len())]
    }

    pub fn into_steps(self) -> Vec<Step> {
        self.steps
    }

    pub fn push(&mut self, linked: Linked) {
        let wanted = std::mem::take(&mut self.wanted).max(Self::FEWEST_KEPT);
        let kept = linked.previous.map_or(0, |_| wanted);
        self.steps.truncate(kept);
        self.previous.truncate(kept);
        self.insert(0, linked);
    }

    pub fn pop(&mut self) {
        if !self.steps.is_empty() {
            self.steps.remove(0);
            self.previous.remove(0);
        }
    }

    fn insert(&mut self, index: usize, Linked { step, previous, .. }: Linked) {
        self.steps.insert(index, step);
        self.previous.insert(index, previous);
    }
}
