//! A save's whole log, in an amount of memory that does not depend on its length.
//!
//! Steps are linked from the newest to the oldest. One quick walk along the links notes where each
//! page of them begins, and after that a page is read when one of its steps is wanted.

use std::cell::RefCell;

use super::SaveFile;
use super::log::{Linked, Step};
use super::reader::Reader;
use super::record::{Offset, Record};
use crate::model::{Encounter, Event, Outside};
use crate::store::StoreError;

const STEPS_TO_A_PAGE: usize = 512;

/// An encounter and all that led to it, as they stood at one moment.
pub struct Archive {
    pub encounter: Encounter,
    journal: Option<Reader>,
    /// The newest step of each page, newest first.
    pages: Vec<Offset>,
    /// How many steps the pages hold.
    count: usize,
    /// An outside edit that the journal has yet to hear of.
    pending: Option<Step>,
    /// Damage has taken part of the log, which then begins by saying so.
    is_cut: bool,
    fault: RefCell<Option<StoreError>>,
    /// The page last read, by its number.
    page: RefCell<Option<(usize, Vec<Vec<Event>>)>>,
}

impl SaveFile {
    pub fn archive(&self) -> Archive {
        let live = self.saver.live();
        let (journal, newest) = (live.journal.reader().clone(), live.cursor.done);
        drop(live);
        Archive::new(self.encounter().clone(), Some(journal), newest, None, None)
    }
}

impl Archive {
    pub(super) fn new(
        encounter: Encounter,
        journal: Option<Reader>,
        mut newest: Option<Offset>,
        pending: Option<Step>,
        mut fault: Option<StoreError>,
    ) -> Self {
        let (mut pages, mut count) = (Vec::new(), 0);
        while let Some((journal, offset)) = journal.as_ref().zip(newest.take()) {
            match journal.entry(offset).map(|entry| entry.outline()) {
                Ok(Some(Record::Step { parent, .. })) => newest = parent,
                Ok(Some(Record::Replaced { .. })) => {}
                other => {
                    fault = other.err().or_else(|| Some(journal.damaged(offset)));
                    break;
                }
            }
            pages.extend((count % STEPS_TO_A_PAGE == 0).then_some(offset));
            count += 1;
        }
        let (is_cut, fault, page) = (fault.is_some(), fault.into(), None.into());
        Self { encounter, journal, pages, count, pending, is_cut, fault, page }
    }

    /// The events of each step that stands, oldest first.
    pub fn steps(&self) -> impl DoubleEndedIterator<Item = Vec<Event>> + ExactSizeIterator + Clone {
        self.steps_while(&|| true)
    }

    /// As [`Self::steps`], but a step is read only if `goes_on` says so, and is otherwise empty.
    pub fn steps_while<'a>(
        &'a self,
        goes_on: &'a dyn Fn() -> bool,
    ) -> impl DoubleEndedIterator<Item = Vec<Event>> + ExactSizeIterator + Clone {
        let first = usize::from(self.is_cut);
        let end = first + self.count;
        (0..end + usize::from(self.pending.is_some())).map(move |index| match &self.pending {
            _ if !goes_on() => Vec::new(),
            _ if index < first => vec![Outside::JournalDamaged.event()],
            Some(step) if index == end => step.events.clone(),
            _ => self.events(end - 1 - index),
        })
    }

    /// Why part of the log is missing, as far as it has been read.
    pub fn into_fault(self) -> Option<StoreError> {
        self.fault.into_inner()
    }

    /// Of the step this far behind the newest.
    fn events(&self, back: usize) -> Vec<Event> {
        let (number, mut page) = (back / STEPS_TO_A_PAGE, self.page.borrow_mut());
        page.take_if(|(held, _)| *held != number);
        let (_, steps) = page.get_or_insert_with(|| (number, self.read_page(number)));
        let events = steps.get(back % STEPS_TO_A_PAGE).cloned();
        events.unwrap_or_default()
    }

    fn read_page(&self, number: usize) -> Vec<Vec<Event>> {
        let (mut steps, mut next) = (Vec::new(), Some(self.pages[number]));
        let length = STEPS_TO_A_PAGE.min(self.count - number * STEPS_TO_A_PAGE);
        while steps.len() < length
            && let Some((journal, offset)) = self.journal.as_ref().zip(next.take())
        {
            steps.push(match Linked::read(journal, offset) {
                Ok(Linked { step, previous, .. }) => {
                    next = previous;
                    step.events
                }
                Err(fault) => {
                    self.fault.replace(Some(fault));
                    vec![Outside::JournalDamaged.event()]
                }
            });
        }
        steps
    }
}
