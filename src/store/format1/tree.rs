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
    pub(super) key: Lexeme<'a>,
    /// A name, a number or a string, as it was written.
    pub(super) word: Lexeme<'a>,
    pub(super) brackets: Option<[Lexeme<'a>; 2]>,
    pub(super) members: Vec<Node<'a>>,
}

/// Its text is empty where a node has no such part.
#[derive(Clone, Debug, Default)]
pub(super) struct Lexeme<'a> {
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

    /// Renames each field that the path `from` leads to.
    pub fn rename(&mut self, from: &str, to: &'static str) {
        self.map(from, |field| field.key.text = to.into());
    }

    /// Removes the field of this name.
    pub fn take(&mut self, field: &str) -> Option<Self> {
        let index = self.members.iter().position(|it| it.key.text == field)?;
        Some(Self { key: Lexeme::default(), ..self.members.remove(index) })
    }

    pub fn take_members(&mut self) -> Vec<Self> {
        let mut members = std::mem::take(&mut self.members);
        members.iter_mut().for_each(|member| member.key = Lexeme::default());
        members
    }

    /// Sets the field of this name.
    pub fn insert(&mut self, field: &'static str, value: Self) {
        self.take(field);
        self.push(Self { key: Lexeme { text: field.into(), at: value.word.at }, ..value });
    }

    /// Adds a member to a list.
    pub fn push(&mut self, member: Self) {
        self.members.push(member);
    }

    fn walk(&mut self, path: &str, hook: &mut dyn FnMut(&mut Self)) {
        let (step, rest) = path.split_once('.').unwrap_or((path, ""));
        let position = step.parse().ok();
        for (index, member) in self.members.iter_mut().enumerate() {
            if step == "*" || member.key.text == step || position == Some(index) {
                if rest.is_empty() {
                    member.keeping_key(&mut *hook)
                } else {
                    member.walk(rest, hook)
                }
            }
        }
    }

    /// Runs `change`, and restores this node's key if it was replaced by a node without one.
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
