//! The command language: one table of verbs behind scripts, the `:` prompt, keys, completion and help.

mod args;
mod completion;
pub mod fields;
mod lexer;
pub mod names;
mod signature;
mod verbs;

use itertools::Itertools;

pub use completion::{Candidate, Completion, complete};
pub use lexer::{LONGEST_LINE, quote};
pub use signature::{Kind, Verb};
pub use verbs::{GROUPS, situational, verbs};

use crate::model::{CreatureId, Encounter, Ruleset, Sheet};
use crate::rules::combat::attack::situation::FLAGS;
use crate::rules::combat::deferred;
use crate::rules::{Ruling, Table, refuse, validate};
use args::Args;
use lexer::Token;
use signature::Action;

/// The word that joins two commands into one step.
pub const AND: &str = "&&";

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

/// One command, or several that make one step.
pub struct Invocation<'a>(Vec<Call<'a>>);

struct Call<'a> {
    rule: fn(&mut Table, &Args) -> Ruling,
    args: Args<'a>,
}

pub fn parse<'a>(line: &str, context: Context<'a>) -> Ruling<Command<'a>> {
    if line.trim_start().starts_with('#') {
        return Ok(Command::Nothing);
    }
    let tokens = lexer::tokens(line)?;
    if !tokens.iter().any(|token| token.source == AND) {
        return bind(tokens.into_iter(), context);
    }
    let mut joined = Vec::new();
    for (is_and, part) in &tokens.into_iter().chunk_by(|token| token.source == AND) {
        match (!is_and).then(|| bind(part, context)).transpose()? {
            Some(Command::Rule(Invocation(calls))) => joined.extend(calls),
            Some(_) => return refuse(format!("{AND} joins only commands that make a new step")),
            None => {}
        }
    }
    Ok(if joined.is_empty() { Command::Nothing } else { Command::Rule(Invocation(joined)) })
}

fn bind<'a, 't>(
    mut tokens: impl Iterator<Item = Token<'t>>,
    context: Context<'a>,
) -> Ruling<Command<'a>> {
    let Some(first) = tokens.next() else { return Ok(Command::Nothing) };
    let verb = verb(first.source)?;
    let args = Args::bind(verb, tokens, context)?;
    Ok(match verb.action {
        Action::Undo => Command::Undo,
        Action::Redo => Command::Redo,
        Action::Retract => Command::Retract(args.get("steps")?.count(FURTHEST_RETRACTION)?.into()),
        Action::Odds(rule) => Command::Odds(Invocation(vec![Call { rule, args }])),
        Action::Rule(rule) => Command::Rule(Invocation(vec![Call { rule, args }])),
    })
}

/// Whether this verb begins the line, or one of the commands that it joins.
pub fn has_verb(line: &str, name: &str) -> bool {
    let tokens = lexer::scan(line).0;
    let mut commands = tokens.split(|token| token.source == AND);
    commands.any(|words| words.first().is_some_and(|it| it.source.eq_ignore_ascii_case(name)))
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
    let listed = params.filter(|it| it.0 == param).map(|it| {
        if let Kind::Among(names) | Kind::Power(names) = it.1 { names() } else { Vec::new() }
    });
    listed.flatten().collect()
}

/// The flags that these rules add to an attack.
pub fn added_flags(rules: &Ruleset) -> Vec<&'static str> {
    verb("attack").into_iter().flat_map(|it| it.added_flags(rules)).collect()
}

/// The flags that any attack takes under any rules: flanking, cover and the like.
pub fn attack_flags() -> Vec<&'static str> {
    FLAGS.keys().map(|name| &**name).collect()
}

impl Invocation<'_> {
    /// For each name in it, the one creature of `encounter` that it would be taken to mean.
    pub fn creatures_named(
        &self,
        encounter: &Encounter,
    ) -> impl Iterator<Item = Option<CreatureId>> {
        let typed = self.0.iter().flat_map(|call| call.args.creature_names());
        typed.map(|name| names::creature(encounter, name).ok())
    }

    pub fn run(&self, table: &mut Table) -> Ruling {
        self.0.iter().try_for_each(|call| call.run(table))
    }
}

impl Call<'_> {
    fn run(&self, table: &mut Table) -> Ruling {
        for (label, faces) in self.args.faces() {
            table.roller().give(*label, faces);
        }
        self.args.ensure_usable(&table.encounter.rules)?;
        (self.rule)(table, &self.args)?;
        deferred::run(table)?;
        // Nothing may be stored that would not open again.
        Ok(validate::check_change(table.before(), &table.encounter).map_err(|flaw| flaw.message)?)
    }
}
