//! One command as a value: a verb with its words, options and flags.
//!
//! A prompt builds a [`Call`], and text is parsed into one. It prints as text that parses back to
//! it, which is what the journal keeps.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use strum::VariantNames;

use super::lexer::{self, Token};
use super::signature::{Kind, Param};
use super::{Verb, names, quote};
use crate::model::{Creature, Label};

/// A [`Call`] of this verb, with nothing given yet. A verb that does not exist fails the build.
macro_rules! call {
    ($name:literal) => {
        $crate::command::Call::new(const { $crate::command::known_verb($name) })
    };
}
pub(crate) use call;

/// It may be unfinished. It is checked against its verb's entry before it runs.
#[derive(Clone, PartialEq)]
pub struct Call {
    pub verb: &'static Verb,
    /// Words and options alike, by name, each as a list.
    pub(super) values: BTreeMap<String, Vec<String>>,
    pub(super) flags: BTreeSet<&'static str>,
    pub(super) faces: Vec<(Label, Vec<i32>)>,
}

impl Call {
    pub fn new(verb: &'static Verb) -> Self {
        Self { verb, values: BTreeMap::new(), flags: BTreeSet::new(), faces: Vec::new() }
    }

    pub fn with_verb(self, verb: &'static Verb) -> Self {
        Self { verb, ..self }
    }

    /// Names these creatures in the first of its words that holds any.
    pub fn on<'c>(self, creatures: impl IntoIterator<Item = &'c Creature>) -> Self {
        let word = self.verb.words.iter().find(|word| word.1.names_creatures());
        self.with_each(word.map_or("names", |it| it.0), creatures.into_iter().map(Creature::name))
    }

    /// Gives a word or an option. Given again, it becomes a list.
    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.values.entry(name.to_owned()).or_default().push(value.to_string());
        self
    }

    pub fn with_each(self, name: &str, values: impl IntoIterator<Item: ToString>) -> Self {
        values.into_iter().fold(self, |call, value| call.with(name, value))
    }

    /// Gives a default, for an option that has not been given.
    pub fn or(self, name: &str, value: Option<impl ToString>) -> Self {
        if self.has(name) { self } else { self.with_each(name, value) }
    }

    pub fn with_flags(mut self, flags: impl IntoIterator<Item = &'static str>) -> Self {
        self.flags.extend(flags);
        self
    }

    /// Gives every `option=value` and `@roll=faces` in typed text. [`super::bare_words`] has the rest.
    pub fn with_options_in(self, text: &str) -> Result<Self, String> {
        self.with_options(&lexer::scan(text).0)
    }

    pub fn has(&self, name: &str) -> bool {
        self.values.contains_key(name)
    }

    /// The value of a word or an option, or the first of its list.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.all(name).next()
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &str> {
        self.values.get(name).into_iter().flatten().map(String::as_str)
    }

    pub fn flags(&self) -> impl Iterator<Item = &'static str> {
        self.flags.iter().copied()
    }

    pub fn has_flag(&self, flag: &str) -> bool {
        self.flags.contains(flag)
    }

    /// Takes on a later call's flags, and those of its options that this lacks, except for `apart`.
    pub fn sharing(mut self, later: &Self, apart: &[&str]) -> Self {
        for (name, items) in later.values.iter().filter(|(name, _)| !apart.contains(&&***name)) {
            self.values.entry(name.clone()).or_insert_with(|| items.clone());
        }
        self.with_flags(later.flags.iter().copied())
    }

    /// Removes a word or an option, and returns it as it would be typed.
    pub fn take(&mut self, name: &str) -> Option<String> {
        self.values.remove(name).map(|items| items.join(","))
    }

    /// Whether it has every word, and every option that its verb cannot do without.
    pub fn is_finished(&self) -> bool {
        self.missing().next().is_none()
    }

    fn missing(&self) -> impl Iterator<Item = &'static str> {
        let words = &self.verb.words[..self.verb.words.len() - usize::from(self.verb.ends_open)];
        let needed = words.iter().map(|word| &word.0).chain(self.verb.required);
        needed.copied().filter(|name| !self.has(name))
    }

    pub(super) fn creature_names(&self) -> impl Iterator<Item = &str> {
        let params = self.verb.words.iter().chain(self.verb.options);
        let naming = params.filter(|it| it.1.names_creatures());
        naming.filter_map(|it| self.values.get(it.0)).flatten().map(String::as_str)
    }

    /// Refuses whatever its verb does not take, or cannot do without.
    pub(super) fn check(&self, has_selection: bool) -> Result<(), String> {
        let verb = self.verb;
        let is_known =
            |name: &str| verb.has_word(name) || verb.all_options().any(|it| it.0 == name);
        if let Some(name) = self.values.keys().find(|name| !is_known(name)) {
            return Err(verb.lacks_option(name));
        }
        if let Some(flag) = self.flags.iter().find(|flag| verb.flag(flag).is_none()) {
            return Err(format!("`{}` has no flag `{flag}`: {}", verb.name, verb.usage()));
        }
        let is_selection = |name| has_selection && verb.has_subject() && verb.words[0].0 == name;
        self.missing().find(|&it| !is_selection(it)).map_or(Ok(()), |it| Err(verb.misses(it)))
    }

    /// From the tokens after the verb. The selection stands in for a subject that they leave out.
    pub(super) fn parse(
        verb: &'static Verb,
        tokens: &[Token],
        has_selection: bool,
    ) -> Result<Self, String> {
        let (mut call, mut words) = (Self::new(verb).with_options(tokens)?, Vec::new());
        let name = name_length(verb, tokens);
        for (index, token) in tokens.iter().enumerate().filter(|(_, it)| it.key.is_none()) {
            match verb.flag(token.source).filter(|flag| index >= name || *flag == token.source) {
                Some(flag) => _ = call.flags.insert(flag),
                None if token.source.starts_with('@') => {
                    return Err(format!("{0} needs its faces, as in {0}=12", token.source));
                }
                None => words.push(token),
            }
        }

        let ends_in_number = words.last().is_some_and(|it| it.source.parse::<i64>().is_ok());
        let whole = verb.words.len() - usize::from(verb.ends_open && !ends_in_number);
        let stands_in = verb.has_subject() && has_selection && words.len() < whole;
        let mut words = words.into_iter();
        for &Param(name, kind) in &verb.words[usize::from(stands_in)..] {
            let Some(word) = words.next() else { break };
            call = match kind {
                Kind::Rest | Kind::Library | Kind::Time => {
                    call.with(name, [word].into_iter().chain(&mut words).map(Token::text).join(" "))
                }
                _ => call.with_each(name, &word.items),
            };
        }
        let Some(Token { source, .. }) = words.next() else { return Ok(call) };
        Err(format!("`{source}` is one word too many (quote a name with spaces): {}", verb.usage()))
    }

    fn with_options(mut self, tokens: &[Token]) -> Result<Self, String> {
        let mut seen = BTreeSet::new();
        for (key, items) in tokens.iter().filter_map(|it| Some((it.key.as_ref()?, &it.items))) {
            if let Some(label) = key.strip_prefix('@') {
                let label = Label::from_str(label).map_err(|_| {
                    let known = Label::VARIANTS.iter().copied();
                    format!("there is no roll `@{label}`{}", names::suggestion(label, known))
                })?;
                let faces = items.iter().map(|face| names::number(key, face, 0)).try_collect()?;
                self.faces.push((label, faces));
            } else if self.verb.has_word(key) {
                return Err(self.verb.lacks_option(key));
            } else if seen.insert(key) {
                self = self.with_each(key, items);
            } else {
                return Err(format!("`{key}` is given twice"));
            }
        }
        Ok(self)
    }
}

/// How many of the first tokens make an unquoted name: at least one, and up to the last that is no
/// flag. Within it, `Hidden` and `New` are words of the name. In small letters they are still
/// flags, so that `add hidden Orc` shows the players nothing.
fn name_length(verb: &Verb, tokens: &[Token]) -> usize {
    if !matches!(verb.words, [Param(_, Kind::Library)]) {
        return 0;
    }
    let is_word = |token: &Token| token.key.is_none() && verb.flag(token.source).is_none();
    let leading = tokens.iter().take_while(|token| token.key.is_none()).count();
    match tokens[..leading].iter().rposition(is_word) {
        Some(last) => last + 1,
        None => usize::from(!tokens.iter().any(is_word)),
    }
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |name| Some(self.values.get(name)?.iter().map(|it| quote(it)).join(","));
        let words = self.verb.words.iter().filter_map(|it| list(it.0));
        let options =
            self.verb.all_options().filter_map(|it| Some(format!("{}={}", it.0, list(it.0)?)));
        let flags = self.flags.iter().map(ToString::to_string);
        let faces = self.faces.iter().map(|it| format!("@{}={}", it.0, it.1.iter().format(",")));
        f.write_str(self.verb.name)?;
        words.chain(options).chain(flags).chain(faces).try_for_each(|it| write!(f, " {it}"))
    }
}
