//! RON as a syntax tree. Unlike `ron::Value` it keeps the names of variants, and where each word
//! stood, so that a mistake found after the migration is still reported at its own line.

use std::borrow::Cow;

use serde::de::DeserializeOwned;

use super::{Printed, parser};
use crate::model::dialect;

/// One value: a word, brackets with members, or a word and then brackets, as in `Damage("1d4")`.
/// `Some(..)` is left out, since the dialect implies it.
#[derive(Clone, Debug, Default)]
pub struct Node<'a> {
    /// Its field's name in a struct, or its key in a map.
    pub(super) key: Word<'a>,
    /// A name, a number or a string, as it was written.
    pub(super) word: Word<'a>,
    pub(super) brackets: Option<[Word<'a>; 2]>,
    pub(super) members: Vec<Node<'a>>,
}

/// Its text is empty where a node has no such part.
#[derive(Clone, Debug, Default)]
pub(super) struct Word<'a> {
    pub text: Cow<'a, str>,
    /// In bytes from the start of the file, unless the migration made it.
    pub at: Option<usize>,
}

impl<'a> Node<'a> {
    /// The value that `template` spells, with each `_` in it replaced by the next of `parts`.
    /// A template that is not RON gives a node that cannot be read.
    pub fn build(template: &'static str, parts: impl IntoIterator<Item = Self>) -> Self {
        let mut node = parser::parse(template).map(|(_, node)| node).unwrap_or_default();
        node.fill(&mut parts.into_iter());
        node
    }

    /// A variant's name, or the text of a number or a string, quotes and all.
    pub fn name(&self) -> &str {
        &self.word.text
    }

    pub fn set_name(&mut self, name: impl Into<Cow<'a, str>>) {
        self.word.text = name.into();
    }

    pub fn is_list(&self) -> bool {
        self.brackets.as_ref().is_some_and(|[opening, _]| opening.text == "[")
    }

    /// A list's items, or else the value by itself.
    pub fn into_items(self) -> Vec<Self> {
        if self.is_list() { self.members } else { vec![self] }
    }

    /// The value that it spells today.
    pub fn read<T: DeserializeOwned>(&self) -> Option<T> {
        dialect().from_str(Printed::new("", self).text()).ok()
    }

    /// What `path` leads to. Its steps are as in [`Self::map`], without `*`.
    pub fn get(&self, path: &str) -> Option<&Self> {
        path.split('.').try_fold(self, |node, step| match step.parse::<usize>() {
            Ok(index) => node.members.get(index),
            Err(_) => node.members.iter().find(|it| it.key.text == step),
        })
    }

    /// Calls `hook` on all that `path` leads to. Its steps are parted by dots, and each is a field's
    /// name, a member's index, or `*` for every member.
    pub fn map(&mut self, path: &str, mut hook: impl FnMut(&mut Self)) {
        self.walk(path, &mut hook);
    }

    /// Renames a field, if it is there.
    pub fn rename(&mut self, from: &str, to: &'static str) {
        self.map(from, |field| field.key.text = to.into());
    }

    /// Removes the field that `path` leads to.
    pub fn take(&mut self, path: &str) -> Option<Self> {
        let (field, rest) = first_step(path);
        let index = self.members.iter().position(|it| it.key.text == field)?;
        match rest {
            Some(rest) => self.members[index].take(rest),
            None => Some(Self { key: Word::default(), ..self.members.remove(index) }),
        }
    }

    pub fn take_members(&mut self) -> Vec<Self> {
        let mut members = std::mem::take(&mut self.members);
        members.iter_mut().for_each(|member| member.key = Word::default());
        members
    }

    /// Sets the field that `path` leads to, and makes any struct that is missing on the way.
    pub fn insert(&mut self, path: &'static str, value: Self) {
        let (field, rest) = first_step(path);
        let there = self.take(field);
        let value = match rest {
            Some(rest) => {
                let mut inner = there.unwrap_or_else(|| Self::build("()", []));
                inner.insert(rest, value);
                inner
            }
            None => value,
        };
        self.push(Self { key: Word { text: field.into(), at: value.word.at }, ..value });
    }

    /// Adds a member to a list.
    pub fn push(&mut self, member: Self) {
        self.members.push(member);
    }

    /// Moves a field, if it is there, from one path to another.
    pub fn relocate(&mut self, from: &str, to: &'static str) {
        self.take(from).into_iter().for_each(|value| self.insert(to, value));
    }

    fn walk(&mut self, path: &str, hook: &mut dyn FnMut(&mut Self)) {
        let (step, rest) = first_step(path);
        let position = step.parse().ok();
        for (index, member) in self.members.iter_mut().enumerate() {
            if step == "*" || member.key.text == step || position == Some(index) {
                match rest {
                    Some(rest) => member.walk(rest, hook),
                    None => member.keeping_key(&mut *hook),
                }
            }
        }
    }

    /// A node that `change` puts in this one's place has none of its own.
    fn keeping_key(&mut self, change: impl FnOnce(&mut Self)) {
        let key = self.key.clone();
        change(self);
        if self.key.text.is_empty() {
            self.key = key;
        }
    }

    fn fill(&mut self, parts: &mut dyn Iterator<Item = Self>) {
        let words = [&mut self.key, &mut self.word].into_iter();
        words.chain(self.brackets.iter_mut().flatten()).for_each(|word| word.at = None);
        if self.name() == "_" {
            *self = Self { key: self.key.clone(), ..parts.next().unwrap_or_default() };
        } else {
            self.members.iter_mut().for_each(|member| member.fill(parts));
        }
    }
}

fn first_step(path: &str) -> (&str, Option<&str>) {
    path.split_once('.').map_or((path, None), |(step, rest)| (step, Some(rest)))
}
