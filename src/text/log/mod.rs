//! A step's events as the lines of the log: their tone, their indent and their gist.

mod facts;
mod numbers;

use crate::model::{Event, Fact};

pub(super) use facts::tell;
pub(super) use numbers::{against_dc, shift, sum, to_hit, verdict};

pub use super::names::{cause, figure_name, roll_name, roll_with_reason, test_name};

/// How much a line matters, for a display that can show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// A turn or a round begins.
    Heading,
    Plain,
    Harm,
    Relief,
    /// Something that the GM has to act on.
    Notice,
    Aside,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sentence {
    pub text: String,
    pub tone: Tone,
}

/// A [`Sentence`] in this tone, from the arguments of `format!`.
macro_rules! say {
    ($tone:expr, $($words:tt)+) => {
        Sentence { text: format!($($words)+), tone: $tone }
    };
}
pub(crate) use say;

/// Each step's events, oldest first. A long log is read again for each pass, and never held whole.
pub trait Steps: DoubleEndedIterator<Item = Vec<Event>> + ExactSizeIterator + Clone {}
impl<T: DoubleEndedIterator<Item = Vec<Event>> + ExactSizeIterator + Clone> Steps for T {}

/// One step's events. What follows from an attack or a turn is indented under it.
pub fn sentences(events: &[Event]) -> Vec<Sentence> {
    indented(events.iter().map(|event| (tell(event), leads(event))))
}

/// Whether what comes next follows from this event, though it is no heading.
pub(super) fn leads(event: &Event) -> bool {
    use Fact::*;
    matches!(
        event.what,
        Attacked { .. }
            | Aimed { .. }
            | Called { .. }
            | Used { .. }
            | Retracted { .. }
            | FileEdited
    )
}

/// Each sentence comes with whether it [`leads`], as a heading always does.
pub(super) fn indented(sentences: impl Iterator<Item = (Sentence, bool)>) -> Vec<Sentence> {
    let mut under = false;
    let indent = |(mut sentence, leads): (Sentence, bool)| {
        let leads = leads || sentence.tone == Tone::Heading;
        if under && !leads {
            sentence.text.insert_str(0, "  ");
        }
        under |= leads;
        sentence
    };
    sentences.map(indent).collect()
}

/// The first sentences of a step, without the figures asked for and the reminders given on the way.
pub fn opening(events: &[Event]) -> impl Iterator<Item = String> {
    use Fact::*;
    let is_aside =
        |it: &Fact| matches!(it, Learned { .. } | Assumed { .. } | Reminder { .. } | Remarked(_));
    events.iter().filter(move |it| !is_aside(&it.what)).map(|event| tell(event).text)
}

/// Enough of a step to know it by.
pub fn gist(events: &[Event]) -> Option<String> {
    opening(events).take(2).reduce(|first, second| format!("{first} · {second}"))
}
