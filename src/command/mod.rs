//! The command language: one table of verbs behind scripts, the `:` prompt, keys, completion and help.

mod args;
mod call;
mod completion;
pub mod fields;
mod lexer;
pub mod names;
mod need;
mod signature;
pub mod special_fields;
mod values;
mod verbs;

use itertools::Itertools;

pub use call::Call;
pub(crate) use call::call;
pub use completion::{Candidate, Completion, clearable, complete};
pub use lexer::{LONGEST_LINE, bare_words, quote};
pub use signature::{Kind, Need, Verb};
pub(crate) use verbs::known_verb;
pub use verbs::{Suggestion, groups, offered, treatments, verbs};

use crate::model::{CreatureId, Encounter, Sheet};
use crate::rules::combat::attack::situation::FLAGS;
use crate::rules::combat::deferred;
use crate::rules::{Ruling, Table, refuse, validate};
use args::Args;
use signature::{Action, Rule};

/// The word that joins two commands into one step.
const AND: &str = "&&";

/// Every step since is played again, so this bounds the wait.
pub const FURTHEST_RETRACTION: u16 = 1_000;

/// What commands can reach outside the encounter.
pub trait Shelf {
    /// The library's creature of exactly this name.
    fn sheet(&self, name: &str) -> Result<Option<Sheet>, String>;
    fn sheet_names(&self) -> Vec<String> {
        Vec::new()
    }
    /// Another save, by its path or its name.
    fn encounter(&self, name: &str) -> Result<Encounter, String>;
    fn encounter_names(&self) -> Vec<String> {
        Vec::new()
    }
}

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub shelf: &'a dyn Shelf,
    /// Stands in for a creature that the line leaves out.
    pub subject: Option<CreatureId>,
}

pub enum Command<'a> {
    /// A blank line or a comment.
    Nothing,
    Undo,
    Redo,
    /// The step this far back, where the latest is 1.
    Retract(usize),
    Rule(Invocation<'a>),
    Odds(Invocation<'a>),
}

/// The calls that make one step, and the text that the journal keeps for it.
#[derive(Clone)]
pub struct Line {
    calls: Vec<Call>,
    text: String,
}

/// A line that has been checked, ready to run.
pub struct Invocation<'a> {
    calls: Vec<(Rule, Call)>,
    context: Context<'a>,
}

pub fn parse<'a>(text: &str, context: Context<'a>) -> Ruling<Command<'a>> {
    Line::parse(text, context.subject.is_some())?.command(context)
}

impl Line {
    /// With `has_selection`, a call may leave out its subject.
    pub fn parse(text: &str, has_selection: bool) -> Result<Self, String> {
        let text = text.trim();
        let tokens = if text.starts_with('#') { Vec::new() } else { lexer::tokens(text)? };
        let calls = tokens.split(|token| token.source == AND).filter_map(<[_]>::split_first);
        let calls = calls.map(|(it, rest)| Call::parse(verb(it.source)?, rest, has_selection));
        Ok(Self { calls: calls.try_collect()?, text: text.into() })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn calls(&self) -> &[Call] {
        &self.calls
    }

    pub fn has_verb(&self, name: &str) -> bool {
        self.calls.iter().any(|call| call.verb.name == name)
    }

    /// As they were given, which may be only their first letters.
    pub fn creature_names(&self) -> impl Iterator<Item = &str> {
        self.calls.iter().flat_map(Call::creature_names)
    }

    /// What it asks for, once each call has been checked against its verb's entry.
    pub fn command<'a>(&self, context: Context<'a>) -> Ruling<Command<'a>> {
        // A line that was built must be short enough to be parsed when it is played again.
        lexer::check_length(&self.text)?;
        let mut calls = Vec::new();
        for call in &self.calls {
            call.check(context.subject.is_some())?;
            match call.verb.action {
                Action::Rule(rule) => calls.push((rule, call.clone())),
                _ if self.calls.len() > 1 => {
                    return refuse(format!("{AND} joins only commands that make a new step"));
                }
                Action::Odds(rule) => {
                    let calls = vec![(rule, call.clone())];
                    return Ok(Command::Odds(Invocation { calls, context }));
                }
                Action::Undo => return Ok(Command::Undo),
                Action::Redo => return Ok(Command::Redo),
                Action::Retract => {
                    let typed = call.all("steps").join(",");
                    let steps =
                        names::number_within("steps", &typed, 1..=FURTHEST_RETRACTION.into())?;
                    return Ok(Command::Retract(steps as usize));
                }
            }
        }
        match calls.is_empty() {
            true => Ok(Command::Nothing),
            false => Ok(Command::Rule(Invocation { calls, context })),
        }
    }
}

impl FromIterator<Call> for Line {
    fn from_iter<I: IntoIterator<Item = Call>>(calls: I) -> Self {
        let calls = calls.into_iter().collect_vec();
        Self { text: calls.iter().join(&format!(" {AND} ")), calls }
    }
}

impl From<Call> for Line {
    fn from(call: Call) -> Self {
        Self::from_iter([call])
    }
}

/// Verbs are never abbreviated, so that a new one cannot change what a script means.
pub fn verb(name: &str) -> Result<&'static Verb, String> {
    let near = || names::suggestion(name, verbs().map(|verb| verb.name));
    let found = verbs().find(|verb| verb.name.eq_ignore_ascii_case(name));
    found.ok_or_else(|| format!("there is no command `{name}`{}", near()))
}

/// The flags that any attack takes under any rules: flanking, cover and the like.
pub fn attack_flags() -> Vec<&'static str> {
    FLAGS.keys().map(|name| &**name).collect()
}

impl Invocation<'_> {
    pub fn run(&self, table: &mut Table) -> Ruling {
        for (rule, call) in &self.calls {
            call.faces.iter().for_each(|(label, faces)| table.roller().give(*label, faces));
            let args = Args { call, context: self.context, encounter: &table.encounter.clone() };
            args.ensure_available()?;
            rule(table, &args)?;
            deferred::run(table)?;
            // Nothing may be stored that would not open again.
            validate::check_change(table.before(), &table.encounter).map_err(|it| it.message)?;
        }
        Ok(())
    }
}
