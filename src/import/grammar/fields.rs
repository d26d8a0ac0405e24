//! Splits a block at its labels, across hard wraps and past prose that only quotes them.

use std::collections::BTreeMap;

use super::word::{Follows, Word};
use super::wraps;
use crate::import::stat_block::label::{self, BlockLabel};
use crate::import::stat_block::{LONGEST_VALUE, StatBlock, magic};
use crate::import::text::clip;
use crate::model::Ability;

/// Each label's value, on one line. The first of a label counts: later ones are quotations.
#[derive(Default)]
pub struct Fields<'a> {
    /// What stands above the figures, with the size and type in it.
    pub head: &'a str,
    pub values: BTreeMap<BlockLabel, String>,
    /// Each run of lists of spells, with their titles and line breaks.
    pub magic: Vec<&'a str>,
    /// Another `hp` line with dice was passed over, so the text may hold a second creature.
    pub second_hit_points: bool,
}

impl<'a> Fields<'a> {
    pub fn new(text: &'a str) -> Self {
        let fields = Self { head: text, ..Self::default() };
        Scanner { text, fields, ..Scanner::default() }.scan()
    }

    pub fn fill(&self, block: &mut StatBlock) -> Result<(), String> {
        self.magic.iter().for_each(|lists| magic::read(&mut block.magic, lists, "Spells"));
        let mut values = self.values.iter().filter(|(label, _)| **label != BlockLabel::Name);
        values.try_for_each(|(&label, value)| block.set(label, value))
    }
}

#[derive(Default)]
struct Scanner<'a> {
    text: &'a str,
    fields: Fields<'a>,
    /// The field being read, and where its value starts.
    open: Option<(BlockLabel, usize)>,
    /// How many parentheses are open in it.
    depth: usize,
    in_prose: bool,
    /// It has the standard headings, of which `Description` is the last.
    has_sections: bool,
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
                    if self.in_prose && self.is_whole(&word) {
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
        Some(Word { label, at, value, follows, capital, has_colon })
    }

    fn current(&self) -> Option<BlockLabel> {
        self.open.map(|(label, _)| label)
    }

    fn has(&self, label: BlockLabel) -> bool {
        self.fields.values.contains_key(&label) || self.current() == Some(label)
    }

    /// Whether there are no more figures to come after this heading of prose.
    fn is_whole(&self, heading: &Word<'_>) -> bool {
        let is_last = self.has_sections && self.text[heading.at..].starts_with("Description\n");
        self.has(BlockLabel::Speed) && self.has(BlockLabel::Score(Ability::Cha)) || is_last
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
            // Within the AC line they are part of its value, since a number may stand before them.
            let is_below = matches!(
                self.current(),
                None | Some(BlockLabel::Ac | BlockLabel::Touch | BlockLabel::FlatFooted)
            );
            is_below && word.follows == Follows::LineEnd && word.capital && self.depth == 0
        } else if label.needs_colon() {
            word.follows == Follows::LineEnd
                || word.follows == Follows::Semicolon
                    && self.depth == 0
                    && !matches!(self.current(), Some(BlockLabel::Skills | BlockLabel::Senses))
        } else if self.current() == Some(BlockLabel::Magic) && !label.recurs() && !label.is_figure()
        {
            // A spell can be called Resistance.
            word.leads() && !self.text[..word.at].ends_with(",\n")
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
                let line = clip(word.value, 80).lines().next().unwrap_or_default();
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
                clip(word.value, 32).to_lowercase().contains("dex")
                    || at_line_start && (self.has(Score(Ability::Str)) || word.is_score_line())
            }
            _ if label.is_figure() && (among_figures || at_line_start) => true,
            _ if label.is_figure() && follows == Follows::Semicolon && word.has_colon => true,
            (Hp, _) => self.has(Ac) || current.is_none(),
            (Section, Follows::LineEnd) => true,
            (Magic, _) if word.value.starts_with("(CL") => !self.is_empty(word.at),
            _ if !capital => false,
            // A feat may wrap onto such a word: `Power Attack`, `Quicken Spell-Like Ability`.
            (Attack | Magic, _) if current == Some(Feats) => false,
            (Attack, _) => at_line_start || follows == Follows::Semicolon && among_figures,
            (Sr, Follows::Semicolon) => true,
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
        let start = self.text.len() - value.len();
        if matches!(label, BlockLabel::Magic | BlockLabel::MagicNote) {
            self.begin_magic(at);
            return start;
        }
        self.close(at);
        self.has_sections |= self.text[at..].starts_with("Defense\n");
        let is_below_head = label.is_figure() && !matches!(label, BlockLabel::Cr | BlockLabel::Xp);
        if is_below_head && at < self.fields.head.len() {
            self.fields.head = &self.text[..at];
        }
        self.lower_case |= label == BlockLabel::Ac && self.text[at..].starts_with('a');
        // Above the figures, a description is no reason to stop reading.
        let has_begun = self.has(BlockLabel::Hp) || self.has(BlockLabel::HitDice);
        self.in_prose = has_begun && matches!(label, BlockLabel::Chapter | BlockLabel::Paragraph);
        self.open = Some((label, start));
        start
    }

    /// Lists that follow one another are one run, which begins with the class in the first title.
    fn begin_magic(&mut self, at: usize) {
        if self.current() == Some(BlockLabel::Magic) {
            self.depth = 0;
            return;
        }
        let floor = self.text.floor_char_boundary(at.saturating_sub(100));
        let line = self.text[floor..at].rfind('\n').map_or(floor, |feed| floor + feed + 1);
        let has_class = self.open.is_none() && magic::title(&self.text[line..], true).is_some();
        // Where the lines have run together, a class is a lone capitalised word after the last field.
        let mut before = self.text[line..at].strip_suffix(' ').unwrap_or_default().rsplit(' ');
        let class = before
            .next()
            .filter(|it| it.starts_with(char::is_uppercase) && it.chars().all(char::is_alphabetic));
        let class =
            class.filter(|_| before.next().is_some_and(|it| !it.starts_with(char::is_uppercase)));
        let run_on = class
            .map(|it| at - it.len() - 1)
            .filter(|&it| self.open.is_some_and(|open| open.1 < it));
        let start = if has_class { line } else { run_on.unwrap_or(at) };
        self.close(start.max(run_on.unwrap_or(at)));
        self.open = Some((BlockLabel::Magic, start));
    }

    fn close(&mut self, end: usize) {
        self.depth = 0;
        let Some((label, start)) = self.open.take() else { return };
        let value = clip(&self.text[start..end], LONGEST_VALUE);
        match label {
            BlockLabel::Magic => return self.fields.magic.push(value),
            BlockLabel::Gear => {}
            _ if label.recurs() => return,
            _ => {}
        }
        let (value, field) =
            (wraps::join(label, value), self.fields.values.entry(label).or_default());
        field.extend((!field.is_empty()).then_some(if label.is_attack() { " or " } else { ", " }));
        field.push_str(value.trim_matches([' ', ',', ';', '|']));
    }
}
