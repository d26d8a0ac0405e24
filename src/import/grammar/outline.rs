//! Finds which lines of a note are about which creature, from the way its headings nest.

use std::ops::Range;

use itertools::Itertools;

use super::{heading, topics};
use crate::import::page::{LineMark, Page};
use crate::import::stat_block::label::{self, BlockLabel};
use crate::import::stat_block::{figure, kind};
use crate::import::text::small_words;

/// A longer page is a book, and is read only for its stat blocks.
const LONGEST_NOTE: usize = 200_000;
/// The ranks of lines that only look like headings. Real ones have 1 to 6.
const BOLD: u8 = 7;
const PLAIN: u8 = 8;

/// The lines about one creature.
#[derive(Default)]
pub struct Subject<'a> {
    /// The name in its heading.
    pub title: Option<&'a str>,
    /// The name in a heading above that, if that too could be the creature's.
    pub rival: Option<&'a str>,
    pub lines: Vec<usize>,
    /// Lines that are kept, but whose figures are not its usual ones.
    pub asides: Vec<usize>,
    pub is_companion: bool,
    /// Its title is only a plain line or a part of a heading, so a title above it wins.
    is_faint: bool,
}

pub fn is_note(page: &Page, title: Option<&str>) -> bool {
    let has_structure = |index: usize| {
        page.lines[index].is_heading() || leading(page, index) == Some(BlockLabel::Name)
    };
    page.lines.len() <= LONGEST_NOTE
        && (title.is_some() || (0..page.lines.len()).any(has_structure))
}

pub fn subjects(page: &Page) -> Vec<Subject<'_>> {
    let labels = (0..page.lines.len()).map(|index| leading(page, index)).collect();
    let outline = Outline { page, labels };
    let subjects = outline.section(Subject::default(), 0..page.lines.len());
    let subjects = subjects.into_iter().flat_map(|subject| outline.split_at_names(subject));
    subjects.sorted_by_key(|subject| subject.lines.first().copied()).collect()
}

/// The line without a topic before its first label, as in `Combat: HP 30, AC 18`.
pub fn entry(page: &Page, index: usize) -> &str {
    let line = page.line(index);
    let is_figure = |text| label::at(text).is_some_and(|(label, _)| label.is_figure());
    match line.split_once(": ") {
        Some((topic, rest)) if label::at(line).is_none_or(|it| it.0 == BlockLabel::Section) => {
            if is_figure(rest) && topics::is_topic(topic) {
                rest
            } else {
                line
            }
        }
        _ => line,
    }
}

/// The label that the line begins with, unless it is a sentence that happens to begin with one.
pub fn leading(page: &Page, index: usize) -> Option<BlockLabel> {
    let line = entry(page, index);
    // The value may be on the next line.
    let text = if label::alone(line).is_some() { page.from(index) } else { line };
    let (label, value) = label::at(text)?;
    let has_colon = text[..text.len() - value.len()].contains(':');

    let is_sentence = line.ends_with('.') && !line.ends_with("ft.") && small_words(line, 2) > 3;
    let is_bonus = matches!(label, BlockLabel::Ac | BlockLabel::Hp) && figure::is_signed(value);
    (!is_bonus && (has_colon || !is_sentence || label == BlockLabel::Paragraph)).then_some(label)
}

struct Outline<'a> {
    page: &'a Page,
    /// Each line's [`leading`] label.
    labels: Vec<Option<BlockLabel>>,
}

impl<'a> Outline<'a> {
    fn rank(&self, index: usize) -> Option<u8> {
        let (line, text) = (&self.page.lines[index], self.page.line(index));
        let is_figure =
            |at: usize| self.labels.get(at).is_some_and(|it| it.is_some_and(BlockLabel::is_figure));
        let is_race = |at| {
            let text = self.page.line(at);
            kind::is_race_line(text) || kind::at(text).is_some_and(|line| line.whole)
        };
        let is_above_figures =
            || is_figure(index + 1) || is_figure(index + 2) && is_race(index + 1);
        let is_name = || heading::is_name(text) && !is_race(index) && self.labels[index].is_none();
        match line.mark {
            _ if is_figure(index) => None,
            LineMark::Heading(level) => Some(level),
            LineMark::Bold if topics::is_topic(text) || is_name() => Some(BOLD),
            LineMark::Plain if is_above_figures() && is_name() && !text.contains(':') => {
                Some(PLAIN)
            }
            _ => None,
        }
    }

    fn has(&self, subject: &Subject<'_>, wanted: impl Fn(BlockLabel) -> bool) -> bool {
        subject.lines.iter().any(|&line| self.labels[line].is_some_and(&wanted))
    }

    /// Hit points may also be in the middle of a line of other figures.
    fn hit_point_lines(&self, subject: &Subject<'_>) -> usize {
        let has_them = |&&line: &&usize| {
            let is_there = || heading::has_label(self.page.line(line), BlockLabel::Hp);
            self.labels[line].is_some_and(|it| it == BlockLabel::Hp || it.is_figure() && is_there())
        };
        subject.lines.iter().filter(has_them).count()
    }

    /// The creatures in a section: its own, those of the sections inside it, or all of them as one.
    fn section(&self, mut own: Subject<'a>, lines: Range<usize>) -> Vec<Subject<'a>> {
        let mut inner = Vec::new();
        self.gather(lines, &mut own, &mut inner);
        let has_points = |subject: &Subject<'_>| self.hit_point_lines(subject) > 0;
        let has_ac = |subject: &Subject<'_>| self.has(subject, |label| label == BlockLabel::Ac);
        let rivals = inner.iter().filter(|it| !it.is_companion && has_points(it)).collect_vec();
        let has_figures =
            self.has(&own, |it| matches!(it, BlockLabel::Score(_) | BlockLabel::Save(_)));
        let takes_all = !has_points(&own)
            && match rivals[..] {
                [] => false,
                [only] if only.is_faint && own.title.is_some() => true,
                [_] if self.has(&own, |it| {
                    matches!(it, BlockLabel::Name | BlockLabel::Class | BlockLabel::Race)
                }) =>
                {
                    true
                }
                _ => has_figures || has_ac(&own),
            };
        let rival = own.title.filter(|_| rivals.len() == 1 && !has_points(&own));
        let wants_ac = has_points(&own) && !has_ac(&own);

        let mut subjects = Vec::new();
        for mut subject in inner {
            let is_creature = has_points(&subject) || has_ac(&subject) && !wants_ac;
            if subject.is_companion || is_creature && !takes_all {
                subject.rival = subject.rival.or(rival).filter(|_| !subject.is_companion);
                subjects.push(subject);
            } else {
                own.lines.extend(subject.lines);
                own.asides.extend(subject.asides);
            }
        }
        own.lines.sort_unstable();
        subjects.push(own);
        subjects
    }

    /// Gives `own` the lines under topics, and makes subjects of the sections under names.
    fn gather(&self, lines: Range<usize>, own: &mut Subject<'a>, inner: &mut Vec<Subject<'a>>) {
        let mut at = lines.start;
        while at < lines.end {
            let Some(rank) = self.rank(at) else {
                own.lines.push(at);
                at += 1;
                continue;
            };
            let text = self.page.line(at);
            let text = heading::title(text).map_or(text, |(name, _)| name);
            let (companion, name) = (topics::companion(text), topics::name_in(text));
            // A note may set its topics in the same type as the name above them.
            let heads_topics = name.is_some() && (at == 0 || rank >= BOLD);
            let ends = |&line: &usize| {
                let is_own = || heads_topics && topics::name_in(self.page.line(line)).is_none();
                self.rank(line).is_some_and(|next| next < rank || next == rank && !is_own())
            };
            let end = (at + 1..lines.end).find(ends).unwrap_or(lines.end);
            if topics::is_aside(text) && at > 0 {
                own.asides.extend(at..end);
            } else if companion.is_some() || name.is_some() {
                let subject = Subject {
                    title: companion.or(name).filter(|name| !name.is_empty()),
                    lines: vec![at],
                    is_companion: companion.is_some(),
                    is_faint: rank == PLAIN || name != Some(text),
                    ..Subject::default()
                };
                inner.extend(self.section(subject, at + 1..end));
            } else {
                own.lines.push(at);
                self.gather(at + 1..end, own, inner);
            }
            at = end;
        }
    }

    /// Makes a subject of each `Name:` line, where each has hit points below it.
    fn split_at_names(&self, subject: Subject<'a>) -> Vec<Subject<'a>> {
        let is_name = |line: &usize| self.labels[*line] == Some(BlockLabel::Name);
        let parts = subject.lines.chunk_by(|_, next| !is_name(next));
        let parts = parts.map(|lines| Subject { lines: lines.to_vec(), ..Subject::default() });
        let parts = parts.collect_vec();
        let named = parts.iter().filter(|it| is_name(&it.lines[0]) && self.hit_point_lines(it) > 0);
        if named.count() > 1 { parts } else { vec![subject] }
    }
}
