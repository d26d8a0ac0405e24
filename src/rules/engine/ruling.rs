//! How a rule ends: done, refused, or with a question for the GM.

use std::fmt;

use super::Question;

pub type Ruling<T = ()> = Result<T, Stop>;

/// Why a rule did not run to its end. Either way its copy of the encounter is thrown away.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    Refused(Refusal),
    Asks(Box<Question>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub message: String,
    pub hint: Option<Hint>,
}

/// What might be done instead, for each front end to put in terms of its own keys or commands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    /// Another command, and what it does.
    Run(&'static str, &'static str),
    /// A flag or an option to add to this command, and what it does.
    Add(&'static str, &'static str),
}

pub fn refuse<T>(message: impl Into<String>) -> Ruling<T> {
    Err(message.into().into())
}

impl Hint {
    pub fn refuse<T>(self, message: impl Into<String>) -> Ruling<T> {
        Err(Stop::Refused(Refusal { message: message.into(), hint: Some(self) }))
    }
}

/// As a script's author needs it.
impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.hint {
            None => f.write_str(&self.message),
            Some(Hint::Run(words, does) | Hint::Add(words, does)) => {
                write!(f, "{}: `{words}` {does}", self.message)
            }
        }
    }
}

impl From<String> for Refusal {
    fn from(message: String) -> Self {
        Self { message, hint: None }
    }
}

impl From<String> for Stop {
    fn from(message: String) -> Self {
        Self::Refused(message.into())
    }
}

impl From<Question> for Stop {
    fn from(question: Question) -> Self {
        Self::Asks(Box::new(question))
    }
}
