//! What a verb takes. The one description serves binding, completion and the reference.

use std::fmt::Write;

use itertools::{Itertools, Position};

use super::args::Args;
use crate::model::Ruleset;
use crate::rules::{Ruling, Table};

pub struct Verb {
    pub name: &'static str,
    pub doc: &'static str,
    /// Each is needed, in this order.
    pub words: &'static [Param],
    /// The last of its words may be left out after all.
    pub ends_open: bool,
    pub options: &'static [Param],
    pub flags: &'static [&'static str],
    /// Options and flags that come from a table of their own.
    pub open: Option<Open>,
    /// The options that it cannot do without.
    pub required: &'static [&'static str],
    /// The rules under which it, or one of its flags, is available.
    pub needs: Option<Need>,
    pub flag_needs: &'static [(&'static str, Need)],
    pub(super) action: Action,
}

/// A choice of the rules, as the `option` command spells it, and whether it is in force.
#[derive(Clone, Copy)]
pub struct Need(pub &'static str, pub fn(&Ruleset) -> bool);

#[derive(Clone, Copy)]
pub(super) enum Action {
    Rule(fn(&mut Table, &Args) -> Ruling),
    /// The chances of what this rule would do, which changes nothing.
    Odds(fn(&mut Table, &Args) -> Ruling),
    Undo,
    Redo,
    Retract,
}

pub struct Open {
    /// How the usage line shows them all: `FIELD=VALUE...`.
    pub shown: &'static str,
    pub options: fn() -> Vec<Param>,
    pub flags: fn() -> Vec<&'static str>,
}

/// A word's or an option's name, and what it holds.
#[derive(Clone, Copy)]
pub struct Param(pub &'static str, pub Kind);

#[derive(Clone, Copy)]
pub enum Kind {
    Creature,
    /// One or several: `ann,bo`, `party`, `foes`, `all`, `goblin*`.
    Creatures,
    Number,
    Dice,
    /// As a word it takes all the words left: `3 weeks`.
    Time,
    Text,
    /// Text that takes all the words left.
    Rest,
    /// As `Rest`, completing from the library.
    Library,
    /// Another save.
    Save,
    /// Of the creature last named.
    Part,
    /// A part or a specific target of the creature last named.
    Aim,
    /// Of the creature first named.
    Weapon,
    /// One that the creature first named is under.
    Ongoing,
    /// A special or a spell of the creature that the line is about, or else one of these.
    Power(fn() -> Vec<&'static str>),
    /// A value of the option that the word before names.
    OptionValue,
    Among(fn() -> Vec<&'static str>),
}

impl Verb {
    pub(super) const fn new(
        name: &'static str,
        doc: &'static str,
        rule: fn(&mut Table, &Args) -> Ruling,
    ) -> Self {
        Self::acting(name, doc, Action::Rule(rule))
    }

    pub(super) const fn acting(name: &'static str, doc: &'static str, action: Action) -> Self {
        Self {
            name,
            doc,
            words: &[],
            ends_open: false,
            options: &[],
            flags: &[],
            open: None,
            required: &[],
            needs: None,
            flag_needs: &[],
            action,
        }
    }

    pub(super) const fn words(self, words: &'static [Param]) -> Self {
        Self { words, ..self }
    }

    pub(super) const fn last_optional(self) -> Self {
        Self { ends_open: true, ..self }
    }

    pub(super) const fn options(self, options: &'static [Param]) -> Self {
        Self { options, ..self }
    }

    pub(super) const fn flags(self, flags: &'static [&'static str]) -> Self {
        Self { flags, ..self }
    }

    pub(super) const fn open(self, open: Open) -> Self {
        Self { open: Some(open), ..self }
    }

    pub(super) const fn required(self, required: &'static [&'static str]) -> Self {
        Self { required, ..self }
    }

    pub(super) const fn needs(self, need: Need) -> Self {
        Self { needs: Some(need), ..self }
    }

    pub(super) const fn flag_needs(self, flag_needs: &'static [(&'static str, Need)]) -> Self {
        Self { flag_needs, ..self }
    }

    pub fn is_available(&self, rules: &Ruleset) -> bool {
        self.needs.is_none_or(|need| need.1(rules))
    }

    /// The flags that these rules add to it.
    pub fn added_flags(&self, rules: &Ruleset) -> impl Iterator<Item = &'static str> {
        self.flag_needs.iter().filter(|(_, need)| need.1(rules)).map(|(flag, _)| *flag)
    }

    pub fn all_options(&self) -> impl Iterator<Item = Param> {
        self.options.iter().copied().chain(self.open.iter().flat_map(|open| (open.options)()))
    }

    pub fn all_flags(&self) -> impl Iterator<Item = &'static str> {
        self.flags.iter().copied().chain(self.open.iter().flat_map(|open| (open.flags)()))
    }

    pub(super) fn flag(&self, typed: &str) -> Option<&'static str> {
        self.all_flags().find(|flag| flag.eq_ignore_ascii_case(typed))
    }

    /// Whether its first word is a creature, for which the selected one can stand in.
    pub fn has_subject(&self) -> bool {
        matches!(self.words.first(), Some(Param(_, Kind::Creature | Kind::Creatures)))
    }

    pub fn usage(&self) -> String {
        let words = self.words.iter().with_position().map(|(position, word)| match position {
            Position::Last | Position::Only if self.ends_open => {
                format!("[{}]", word.0.to_uppercase())
            }
            _ => word.0.to_uppercase(),
        });
        let mut usage = std::iter::once(self.name.to_owned()).chain(words).join(" ");
        for Param(name, kind) in self.options {
            let value = match kind {
                Kind::Number => "N",
                Kind::Dice => "DICE",
                Kind::Time => "TIME",
                Kind::Creature => "NAME",
                Kind::Part | Kind::Aim => "PART",
                _ => "…",
            };
            _ = match self.required.contains(name) {
                true => write!(usage, " {name}={value}"),
                false => write!(usage, " [{name}={value}]"),
            };
        }
        for flag in self.flags.iter().chain(self.open.as_ref().map(|open| &open.shown)) {
            _ = write!(usage, " [{flag}]");
        }
        usage
    }
}
