//! What retractions have made of the events of earlier steps.

use std::collections::HashMap;

use super::{Event, Fact};

/// How far back the step is that these events retract, if they are a retraction's.
pub fn retracted_from(events: &[Event]) -> Option<usize> {
    if let Fact::Retracted { back, .. } = events.first()?.what { Some(back) } else { None }
}

/// Each step's events, oldest first, as they would have been had nothing needed retracting.
pub fn as_retracted(log: Vec<Vec<Event>>) -> Vec<Vec<Event>> {
    let mut amendments = Amendments::default();
    log.iter().enumerate().rev().for_each(|(index, events)| amendments.note(index, events));
    log.into_iter().enumerate().map(|(index, events)| amendments.apply(index, events)).collect()
}

/// The events that retractions have given to earlier steps, by each step's index in the log.
#[derive(Default)]
pub struct Amendments(HashMap<usize, Vec<Event>>);

impl Amendments {
    /// Takes the log's steps newest first, since the latest retraction has the last word.
    pub fn note(&mut self, index: usize, events: &[Event]) {
        if let Some(Event { what: Fact::Retracted { back, replayed, .. }, .. }) = events.first() {
            for (back, events) in [(0, Vec::new()), (*back, Vec::new())].iter().chain(replayed) {
                if let Some(index) = index.checked_sub(*back) {
                    self.0.entry(index).or_insert_with(|| events.clone());
                }
            }
        }
    }

    /// What is told of a step, once it and all that follow it have been noted.
    pub fn apply(&self, index: usize, events: Vec<Event>) -> Vec<Event> {
        self.0.get(&index).cloned().unwrap_or(events)
    }
}
