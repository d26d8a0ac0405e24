//! Splits a block at its labels, across hard wraps and past prose that only quotes them.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::label::{self, Label};
use super::near;
use crate::model::Ability;

/// Each label's value, on one line. The first of a label counts: later ones are quotations.
pub struct Fields<'a> {
    /// What stands above the figures, with the size and type in it.
    pub head: &'a str,
    values: BTreeMap<Label, String>,
    /// Another `hp` line with dice was passed over, so the text may hold a second creature.
    pub second_hit_points: bool,
}

/// A value longer than this is no field, but a run of text that lost its line breaks.
const LONGEST_VALUE: usize = 8_000;

impl<'a> Fields<'a> {
    pub fn new(text: &'a str) -> Self {
        let fields = Self { head: text, values: BTreeMap::new(), second_hit_points: false };
        Scanner { text, fields, open: None, depth: 0, in_prose: false, lower_case: false }.scan()
    }

    pub fn get(&self, label: Label) -> Option<&str> {
        self.values.get(&label).map(String::as_str)
    }

    /// The value, or nothing for a label that is absent.
    pub fn text(&self, label: Label) -> &str {
        self.get(label).unwrap_or_default()
    }
}

/// What stands before a word.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Follows {
    LineEnd,
    Semicolon,
    Comma,
    /// A word of a Title Case name, such as the `Iron` of `Iron Will`.
    Capital,
    Other,
}

struct Scanner<'a> {
    text: &'a str,
    fields: Fields<'a>,
    /// The field being read, and where its value starts.
    open: Option<(Label, usize)>,
    /// How many parentheses are open in it.
    depth: usize,
    in_prose: bool,
    /// The writer types labels without capitals.
    lower_case: bool,
}

impl<'a> Scanner<'a> {
    fn scan(mut self) -> Fields<'a> {
        let (mut at, mut follows) = (0, Follows::LineEnd);
        while let Some(c) = self.text[at..].chars().next() {
            let rest = &self.text[at..];
            if let Some((label, value)) = label::at(rest)
                && self.accepts(label, rest, value, follows)
            {
                self.close(at);
                let start = self.text.len() - value.len();
                self.begin(label, at, start);
                let is_own_line = self.text[at..start].ends_with('\n');
                follows = if is_own_line { Follows::LineEnd } else { Follows::Comma };
                at = start;
                // What follows a whole block is prose, whatever headings it has.
                let is_whole = self.has(Label::Speed) && self.has(Label::Score(Ability::Cha));
                if self.in_prose && is_whole {
                    break;
                }
                continue;
            }
            if follows == Follows::LineEnd && c != '\n' && !self.continues(at) {
                self.close(at);
            }
            let word = rest.find(|c: char| !c.is_alphabetic() && c != '\'').unwrap_or(rest.len());
            at += word.max(c.len_utf8());
            match c {
                '(' => self.depth += 1,
                ')' => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
            follows = match c {
                ' ' => follows,
                '\n' => Follows::LineEnd,
                ';' | '|' => Follows::Semicolon,
                ',' | ':' | '-' | '—' => Follows::Comma,
                _ if c.is_uppercase() => Follows::Capital,
                _ => Follows::Other,
            };
        }
        self.close(self.text.len());
        self.fields
    }

    fn current(&self) -> Option<Label> {
        self.open.map(|(label, _)| label)
    }

    fn has(&self, label: Label) -> bool {
        self.fields.values.contains_key(&label) || self.current() == Some(label)
    }

    /// Whether a word that is spelled like a label is one here.
    fn accepts(&mut self, label: Label, text: &str, value: &str, follows: Follows) -> bool {
        let at_line_start = follows == Follows::LineEnd;
        let has_colon = text[..text.len() - value.len()].contains(':');
        let capital = text.starts_with(char::is_uppercase) || self.lower_case || has_colon;
        let current = self.current();

        if !label.recurs() && self.has(label) {
            let is_hit_points =
                label == Label::Hp && super::figure::first_dice(near(value, 20)).is_some();
            self.fields.second_hit_points |= is_hit_points && at_line_start && !self.in_prose;
            // Some exports give each weapon a line of its own.
            let among_attacks = current.is_some_and(Label::is_attack);
            return label.is_attack()
                && among_attacks
                && at_line_start
                && capital
                && !self.in_prose;
        }
        if self.in_prose {
            let all_scores =
                || near(value, 80).lines().next().is_some_and(|line| line.contains("Cha"));
            return match label {
                Label::Section => capital && (at_line_start || label::at(value).is_some()),
                Label::Paragraph => true,
                Label::Score(Ability::Str) => {
let before = &self.text[..self.text.len() - text.len()];
(before.ends_with(".\n") || before.ends_with("\n\n")) && all_scores() }
                _ => false,
            };
        }
        if self.depth > 0 && !(at_line_start && (capital || label == Label::Hp)) {
            return false;
        }

        let among_figures = current.is_some_and(|open| open.is_figure() || open == Label::Section);
        match (label, follows) {
            (Label::Touch | Label::FlatFooted, _) => {
                matches!(current, Some(Label::Ac | Label::Touch | Label::FlatFooted))
            }
            _ if label.is_figure() && (among_figures || at_line_start) => true,
            (Label::Hp, _) => self.has(Label::Ac) || !self.has(Label::Speed) && current.is_none(),
            (Label::Attack, _) => at_line_start && capital && current != Some(Label::Feats),
            (Label::Section, Follows::LineEnd) => true,
            (Label::Magic, _) => capital && current != Some(Label::Feats) && !self.is_empty(text),
            (_, Follows::LineEnd) => capital,
            // Outside any field, this is a description.
            _ if current.is_none() => capital && label.is_figure() && !self.has(Label::Hp),
            (_, Follows::Semicolon | Follows::Other) => capital,
            (_, Follows::Comma) => {
                capital && (among_figures || matches!(label, Label::Dr | Label::Immune | Label::Section))
                    || capital && label == Label::Resist && current == Some(Label::Immune)
            }
            (_, Follows::Capital) => {
                let follows_names = matches!(label, Label::Skills | Label::Qualities | Label::Section | Label::Chapter);
capital && (among_figures || follows_names)
            }
        }
    }

    /// Whether the open field has nothing before this text, as in `Special Attacks: Spell-like
    /// abilities`.
    fn is_empty(&self, text: &str) -> bool {
        let at = self.text.len() - text.len();
        self.open.is_some_and(|(label, start)| start == at && !label.recurs())
    }

    /// Whether an unlabelled line is the rest of the open field.
    fn continues(&self, at: usize) -> bool {
        let Some((label, start)) = self.open else { return false };
        let (value, line) = (&self.text[start..at], near(&self.text[at..], 300));
        let line = line.lines().next().unwrap_or_default();
        let last = value.trim_end().rsplit([' ', '\n']).next().unwrap_or_default();
        let dangles = last.is_empty()
            || last.ends_with([',', '/', '+'])
            || ["and", "or", "plus"].contains(&last);
        let names_magic = line.match_indices(' ').take(6).any(|(space, _)| {
            let word = &self.text[at + space + 1..];
            matches!(label::at(word), Some((Label::Magic, _))) && label != Label::Feats
        });

        if names_magic && line.starts_with(char::is_uppercase) {
            false
        } else if dangles || line.starts_with('(') {
            true
        } else if value.ends_with("\n\n") {
            false
        } else if self.depth > 0 || !line.starts_with(char::is_uppercase) {
            true
        } else if label.is_attack() {
            line.contains(['+', '(']) && !is_sentence(line)
        } else {
            // Hero Lab and lists of feats and skills put capitals on everything.
            !label.is_figure()
                && !is_sentence(line)
                && (line.contains([',', '+']) || label == Label::Feats)
                || last.starts_with(char::is_uppercase) && label == Label::Skills
                || line.starts_with("Perception")
                || line.starts_with("Fast Healing")
                || line.starts_with("Regeneration")
        }
    }

    fn begin(&mut self, label: Label, at: usize, start: usize) {
        let is_below_head = !matches!(label, Label::Cr | Label::Xp | Label::Other);
        if is_below_head && label.is_figure() && at < self.fields.head.len() {
            self.fields.head = &self.text[..at];
        }
        self.lower_case |= label == Label::Ac && self.text[at..].starts_with('a');
        // Above the figures, a description is no reason to stop reading.
        let has_begun = self.has(Label::Hp) || self.has(Label::HitDice);
        self.in_prose = has_begun && matches!(label, Label::Chapter | Label::Paragraph);
        self.open = Some((label, start));
    }

    fn close(&mut self, end: usize) {
        self.depth = 0;
        let Some((label, start)) = self.open.take().filter(|(label, _)| !label.recurs()) else {
            return;
        };
        let value = unwrapped(near(&self.text[start..end], LONGEST_VALUE));
        let field = self.fields.values.entry(label).or_default();
        field.extend((!field.is_empty()).then_some(" or "));
        field.push_str(value.trim_matches([' ', ',', ';', '|']));
    }
}

/// Joins wrapped lines. A line that ends in the middle of `19-20` or `+9/+4` needs no space.
fn unwrapped(value: &str) -> String {
    let joined = value.lines().filter(|line| !line.is_empty()).map(|line| {
        let is_split =
            line.strip_suffix(['-', '/']).is_some_and(|l| l.ends_with(char::is_alphanumeric));
        [line, if is_split { "" } else { " " }]
    });
    joined.flatten().join("")
}

/// Whether most words outside parentheses lack a capital.
fn is_sentence(line: &str) -> bool {
    let outside =
        line.split('(').map(|piece| piece.rsplit(')').next().filter(|_| piece.contains(')')));
    let first = line.split('(').next();
    let words = first.into_iter().chain(outside.skip(1).flatten()).flat_map(|text| text.split(' '));
    let (small, capital) = words.fold((0, 0), |(small, capital), word| {
        let starts = |case: fn(char) -> bool| usize::from(word.starts_with(case));
        (small + starts(char::is_lowercase), capital + starts(char::is_uppercase))
    });
    small > capital + 2
}
