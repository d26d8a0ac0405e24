//! Splits a block at its labels, across hard wraps and past prose that only quotes them.

use std::collections::BTreeMap;

use super::label::{self, BlockLabel};
use super::{figure, near, wraps};
use crate::model::Ability;

/// Each label's value, on one line. The first of a label counts: later ones are quotations.
pub struct Fields<'a> {
    /// What stands above the figures, with the size and type in it.
    pub head: &'a str,
    values: BTreeMap<BlockLabel, String>,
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

    pub fn get(&self, label: BlockLabel) -> Option<&str> {
        self.values.get(&label).map(String::as_str)
    }

    /// The value, or nothing for a label that is absent.
    pub fn text(&self, label: BlockLabel) -> &str {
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

/// A word that is spelled like a label, and has a fitting value after it.
struct Word<'a> {
    label: BlockLabel,
    at: usize,
    /// From the value to the end of the block.
    value: &'a str,
    follows: Follows,
    /// It has a capital or a colon, or the writer uses neither.
    capital: bool,
}

impl Word<'_> {
    fn leads(&self) -> bool {
        self.follows == Follows::LineEnd && self.capital
    }

    /// A note or a row may give only some scores: `Con 14`, or `Dex 15, Con 14`.
    fn is_score_line(&self) -> bool {
        let line = near(self.value, 32).lines().next().unwrap_or_default();
        let (own, next) = line.split_once(", ").unwrap_or((line, ""));
        !own.contains([' ', ')'])
            && (next.is_empty() || matches!(label::at(next), Some((BlockLabel::Score(_), _))))
    }

    fn is_hit_point_line(&self) -> bool {
        (self.label, self.follows) == (BlockLabel::Hp, Follows::LineEnd)
            && figure::first_dice(near(self.value, 20)).is_some()
    }
}

struct Scanner<'a> {
    text: &'a str,
    fields: Fields<'a>,
    /// The field being read, and where its value starts.
    open: Option<(BlockLabel, usize)>,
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
            if let Some(word) = self.word_at(at, follows) {
                if self.accepts(&word) {
                    at = self.begin(&word);
                    // What follows a whole block is prose, whatever headings it has.
                    if self.in_prose
                        && self.has(BlockLabel::Speed)
                        && self.has(BlockLabel::Score(Ability::Cha))
                    {
                        break;
                    }
                    let is_alone = self.text[..at].ends_with('\n');
                    follows = if is_alone { Follows::LineEnd } else { Follows::Comma };
                    continue;
                }
                self.fields.second_hit_points |= !self.in_prose && word.is_hit_point_line();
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

    fn word_at(&self, at: usize, follows: Follows) -> Option<Word<'a>> {
        let text = &self.text[at..];
        let (label, value) = label::at(text)?;
        let has_colon = text[..text.len() - value.len()].contains(':');
        let capital = text.starts_with(char::is_uppercase) || self.lower_case || has_colon;
        Some(Word { label, at, value, follows, capital })
    }

    fn current(&self) -> Option<BlockLabel> {
        self.open.map(|(label, _)| label)
    }

    fn has(&self, label: BlockLabel) -> bool {
        self.fields.values.contains_key(&label) || self.current() == Some(label)
    }

    /// Whether a word that is spelled like a label is one here.
    fn accepts(&self, word: &Word<'_>) -> bool {
        let label = word.label;
        if self.in_prose {
            self.ends_prose(word)
        } else if !label.recurs() && self.has(label) {
            // Some exports give each weapon a line of its own.
            label.is_attack() && self.current().is_some_and(BlockLabel::is_attack) && word.leads()
        } else if matches!(label, BlockLabel::Touch | BlockLabel::FlatFooted) {
            matches!(
                self.current(),
                Some(BlockLabel::Ac | BlockLabel::Touch | BlockLabel::FlatFooted)
            )
        } else if self.depth > 0 && !word.leads() {
            // A label at the head of a line outweighs a parenthesis that was never closed.
            label == BlockLabel::Hp && word.follows == Follows::LineEnd
        } else {
            self.is_in_place(word)
        }
    }

    fn ends_prose(&self, word: &Word<'_>) -> bool {
        match word.label {
            BlockLabel::Section => word.leads() || word.capital && label::at(word.value).is_some(),
            BlockLabel::Paragraph => true,
            // Prose quotes a score or two in mid-sentence; the block's own line has all six.
            BlockLabel::Score(Ability::Str) => {
                let before = &self.text[..word.at];
                let line = near(word.value, 80).lines().next().unwrap_or_default();
                (before.ends_with(".\n") || before.ends_with("\n\n")) && line.contains("Cha")
            }
            _ => false,
        }
    }

    /// Among figures nearly any label is one. Among words, it needs a capital and a break before it.
    fn is_in_place(&self, word: &Word<'_>) -> bool {
        use BlockLabel::*;
        let Word { label, capital, follows, .. } = *word;
        let current = self.current();
        let among_figures = current.is_some_and(|open| open.is_figure() || open == Section);
        let at_line_start = follows == Follows::LineEnd;

        match (label, follows) {
            // A domain or a spell can be called Strength.
            (Score(_), _) if !among_figures && current.is_some() => {
                near(word.value, 32).to_lowercase().contains("dex")
                    || at_line_start && (self.has(Score(Ability::Str)) || word.is_score_line())
            }
            _ if label.is_figure() && (among_figures || at_line_start) => true,
            (Hp, _) => self.has(Ac) || current.is_none(),
            (Section, Follows::LineEnd) => true,
            _ if !capital => false,
            // `Power` and `Quicken` wrap before these.
            (Attack | Magic, _) if current == Some(Feats) => false,
            (Attack, _) => at_line_start,
            (Magic, _) => !self.is_empty(word.at),
            (_, Follows::LineEnd) => true,
            // Outside any field, this is a description.
            _ if current.is_none() => label.is_figure() && !self.has(Hp),
            _ if among_figures => true,
            (_, Follows::Semicolon | Follows::Other) => true,
            (Resist, Follows::Comma) => current == Some(Immune),
            (_, Follows::Comma) => matches!(label, Dr | Immune | Section),
            (_, Follows::Capital) => matches!(label, Skills | Qualities | Section | Chapter),
        }
    }

    /// Whether the open field has nothing before this text, as in `Special Attacks: Spell-like
    /// abilities`.
    fn is_empty(&self, at: usize) -> bool {
        self.open.is_some_and(|(label, start)| start == at && !label.recurs())
    }

    /// Whether an unlabelled line is the rest of the open field.
    fn continues(&self, at: usize) -> bool {
        self.open.is_some_and(|(label, start)| {
            wraps::continues(label, &self.text[start..at], self.depth > 0, &self.text[at..])
        })
    }

    /// Opens the word's field, and gives the place of its value.
    fn begin(&mut self, &Word { label, at, value, .. }: &Word<'_>) -> usize {
        self.close(at);
        let is_below_head = label.is_figure() && !matches!(label, BlockLabel::Cr | BlockLabel::Xp);
        if is_below_head && at < self.fields.head.len() {
            self.fields.head = &self.text[..at];
        }
        self.lower_case |= label == BlockLabel::Ac && self.text[at..].starts_with('a');
        // Above the figures, a description is no reason to stop reading.
        let has_begun = self.has(BlockLabel::Hp) || self.has(BlockLabel::HitDice);
        self.in_prose = has_begun && matches!(label, BlockLabel::Chapter | BlockLabel::Paragraph);
        let start = self.text.len() - value.len();
        self.open = Some((label, start));
        start
    }

    fn close(&mut self, end: usize) {
        self.depth = 0;
        let Some((label, start)) = self.open.take().filter(|(label, _)| !label.recurs()) else {
            return;
        };
        let value = wraps::join(near(&self.text[start..end], LONGEST_VALUE));
        let field = self.fields.values.entry(label).or_default();
        field.extend((!field.is_empty()).then_some(" or "));
        field.push_str(value.trim_matches([' ', ',', ';', '|']));
    }
}
