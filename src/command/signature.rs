//! A verb's entry: what it takes and when it is available. Parsing, menus, completion and help read it.

use super::verbs::Suggester;
use std::fmt::Write;

use itertools::{Itertools, Position};

use super::args::Args;
use super::names;
pub use super::need::Need;
use crate::model::{Creature, Encounter};
use crate::rules::{Ruling, Table};

pub struct Verb {
    pub name: &'static str,
    pub doc: &'static str,
    /// What follows the verb, in this order. Each must be given.
    pub words: &'static [Param],
    /// The last of its words may be left out after all.
    pub ends_open: bool,
    pub options: &'static [Param],
    pub flags: &'static [&'static str],
    /// Options and flags that come from a table of their own.
    pub open: Option<Open>,
    /// The options that it cannot do without.
    pub required: &'static [&'static str],
    /// The verb is refused unless this is met.
    pub needs: Need,
    /// The same for single flags.
    pub flag_needs: &'static [(&'static str, Need)],
    /// When the menu of rarer commands lists it, if it is available.
    pub offered: Option<Need>,
    /// The uses that it has for a creature, which a prompt lists.
    pub suggests: Option<Suggester>,
    /// Those uses are a healer's treatments.
    pub treats: bool,

    /// It is an attack that is rolled here, so its chances can be worked out.
    pub has_odds: bool,
    pub(super) action: Action,
}

impl PartialEq for Verb {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

pub(super) type Rule = fn(&mut Table, &Args) -> Ruling;

#[derive(Clone, Copy)]
pub(super) enum Action {
    Rule(Rule),
    /// The chances of what this rule would do, which changes nothing.
    Odds(Rule),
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
    /// One of those in the rules in force.
    SavingThrow,
    Condition,
    /// One that the creature first named is under.
    Ongoing,
    /// A special or a spell of the creature that the line is about, or else one of these.
    Power(fn() -> Vec<&'static str>),
    /// A value of the option that the word before names.
    OptionValue,
    Among(fn() -> Vec<&'static str>),
}

impl Kind {
    pub(super) fn names_creatures(self) -> bool {
        matches!(self, Self::Creature | Self::Creatures)
    }
}

impl Verb {
    pub(super) const fn new(name: &'static str, doc: &'static str, rule: Rule) -> Self {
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
            needs: Need::Nothing,
            flag_needs: &[],
            offered: None,
            suggests: None,
            treats: false,

            has_odds: matches!(action, Action::Odds(_)),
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

    /// A verb that only some rules have has no key of its own, so under them the menu offers it.
    pub(super) const fn needs(self, needs: Need) -> Self {
        let is_added = matches!(needs, Need::Rules(..) | Need::Either(..));
        Self { needs, offered: if is_added { Some(needs) } else { self.offered }, ..self }
    }

    pub(super) const fn offered(self, when: Need) -> Self {
        Self { offered: Some(when), ..self }
    }

    pub(super) const fn suggests(self, uses: Suggester) -> Self {
        Self { suggests: Some(uses), ..self }
    }

    pub(super) const fn treats(self, uses: Suggester) -> Self {
        Self { treats: true, ..self.suggests(uses) }
    }

    pub(super) const fn with_odds(self) -> Self {
        Self { has_odds: true, ..self }
    }

    pub(super) const fn flag_needs(self, flag_needs: &'static [(&'static str, Need)]) -> Self {
        Self { flag_needs, ..self }
    }

    pub fn available_flags(
        &self,
        encounter: &Encounter,
        subjects: &[&Creature],
    ) -> Vec<&'static str> {
        let unmet = self.flag_needs.iter().filter(|(_, need)| !need.is_met(encounter, subjects));
        let unmet = unmet.map(|(flag, _)| *flag).collect_vec();
        self.all_flags().filter(|flag| !unmet.contains(flag)).collect()
    }

    /// The flags, and options such as `confirm=`, that are available here but not by default.
    pub fn added_flags(&self, encounter: &Encounter, subjects: &[&Creature]) -> Vec<&'static str> {
        let met = self.flag_needs.iter().filter(|(_, need)| need.is_met(encounter, subjects));
        let is_own = |name: &&str| match name.strip_suffix('=') {
            Some(option) => self.all_options().any(|it| it.0 == option),
            None => self.flag(name).is_some(),
        };
        let usual = Encounter::default();
        let added = met.filter(|(_, need)| !need.is_met(&usual, subjects));
        added.map(|(flag, _)| *flag).filter(is_own).collect()
    }

    /// The values of one of its words or options, where they are a fixed list.
    pub fn choices(&self, name: &str) -> Vec<&'static str> {
        match self.words.iter().chain(self.options).find(|it| it.0 == name) {
            Some(Param(_, Kind::Among(names) | Kind::Power(names))) => names(),
            _ => Vec::new(),
        }
    }

    pub fn all_options(&self) -> impl Iterator<Item = Param> {
        self.options.iter().copied().chain(self.open.iter().flat_map(|open| (open.options)()))
    }

    pub fn all_flags(&self) -> impl Iterator<Item = &'static str> {
        self.flags.iter().copied().chain(self.open.iter().flat_map(|open| (open.flags)()))
    }

    pub fn flag(&self, typed: &str) -> Option<&'static str> {
        self.all_flags().find(|flag| flag.eq_ignore_ascii_case(typed))
    }

    /// Whether its first word is a creature, for which the selected one can stand in.
    pub fn has_subject(&self) -> bool {
        self.words.first().is_some_and(|word| word.1.names_creatures())
    }

    pub(super) fn has_word(&self, name: &str) -> bool {
        self.words.iter().any(|word| word.0 == name)
    }

    pub(super) fn misses(&self, name: &str) -> String {
        let name = if self.has_word(name) { name.to_uppercase() } else { format!("{name}=") };
        format!("{name} is missing: {}", self.usage())
    }

    pub(super) fn lacks_option(&self, name: &str) -> String {
        let near = names::suggestion(name, self.all_options().map(|option| option.0));
        let help = if near.is_empty() { format!(": {}", self.usage()) } else { near };
        format!("`{}` has no option `{name}`{help}", self.name)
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
