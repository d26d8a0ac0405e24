//! The command language: one table of verbs behind scripts, the `:` prompt, keys, completion and help.

mod args;
mod completion;
pub mod fields;
mod lexer;
pub mod names;
mod signature;
mod verbs;

pub use completion::{Candidate, Completion, complete};
pub use lexer::{LONGEST_LINE, quote};
pub use signature::{Kind, Verb};
pub use verbs::{GROUPS, attack_flags, situational, verbs};

use crate::model::{CreatureId, Encounter, Sheet};
use crate::rules::{Ruling, Table, soundness};
use args::Args;
use signature::Action;

/// What commands can reach outside the encounter.
pub trait Shelf {
    /// The library's creature of exactly this name.
    fn sheet(&self, name: &str) -> Result<Option<Sheet>, String>;
    fn sheet_names(&self) -> Vec<String>;
    /// Another save, by its path or its name.
    fn encounter(&self, name: &str) -> Result<Encounter, String>;
    fn encounter_names(&self) -> Vec<String>;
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

pub struct Invocation<'a> {
    rule: fn(&mut Table, &Args) -> Ruling,
    args: Args<'a>,
}

pub fn parse<'a>(line: &str, context: Context<'a>) -> Ruling<Command<'a>> {
    if line.trim_start().starts_with('#') {
        return Ok(Command::Nothing);
    }
    let mut tokens = lexer::tokens(line)?.into_iter();
    let Some(first) = tokens.next() else { return Ok(Command::Nothing) };
    let verb = verb(first.source)?;
    let args = Args::bind(verb, tokens, context)?;
    Ok(match verb.action {
        Action::Undo => Command::Undo,
        Action::Redo => Command::Redo,
        Action::Retract => {
            Command::Retract(args.get("steps")?.at_least(1)?.unsigned_abs() as usize)
        }
        Action::Odds(rule) => Command::Odds(Invocation { rule, args }),
        Action::Rule(rule) => Command::Rule(Invocation { rule, args }),
    })
}

/// Verbs are never abbreviated, so that a new one cannot change what a script means.
pub fn verb(name: &str) -> Result<&'static Verb, String> {
    verbs().find(|verb| verb.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        format!(
            "there is no command `{name}`{}",
            names::suggestion(name, verbs().map(|verb| verb.name))
        )
    })
}

/// The words that a verb takes for one of its words or options, where they are a fixed list.
pub fn choices(verb_name: &str, param: &str) -> Vec<&'static str> {
    let params = verb(verb_name).into_iter().flat_map(|verb| verb.words.iter().chain(verb.options));
    let listed = params
        .filter(|it| it.0 == param)
        .map(|it| if let Kind::Among(names) = it.1 { names() } else { Vec::new() });
    listed.flatten().collect()
}

/// The flags that any attack takes under any rules: flanking, cover and the like.
pub fn circumstances() -> Vec<&'static str> {
    crate::rules::pathfinder::situation::CIRCUMSTANCES.keys().map(|name| &**name).collect()
}

impl Invocation<'_> {
    pub fn run(&self, table: &mut Table) -> Ruling {
        for (label, faces) in self.args.faces() {
            table.roller().give(*label, faces);
        }
        verbs::ensure_in_force(table, &self.args)?;
        (self.rule)(table, &self.args)?;
        // Nothing may be stored that would not open again.
        Ok(soundness::check_change(table.before(), &table.encounter)
            .map_err(|flaw| flaw.message)?)
    }
}
