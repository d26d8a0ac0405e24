//! Lists of spells and spell-like abilities, whether each line is a line or all have run together.

use itertools::Itertools;
use strum::VariantArray;
use winnow::ascii::{Caseless, alpha1, digit1, space0};
use winnow::combinator::{alt, not, opt};
use winnow::prelude::*;
use winnow::token::one_of;

use super::label::{self, BlockLabel};
use super::lists;
use crate::import::text::clip;
use crate::model::Metamagic;
use crate::rules::engine::attack_notation::parenthesis;
use crate::rules::engine::catalog::Category;
use crate::text::bracketed;

/// A limit for malformed input: no real creature has so many, and each costs much memory.
pub const MOST_LISTS: usize = 50;
/// Catalogues put these after a comma: `Restoration, Lesser`.
pub const DEGREES: [&str; 4] = ["greater", "lesser", "mass", "communal"];

/// A degree, or a kind of metamagic, which Hero Lab cuts to five letters: `Fireball, Empow`.
fn qualifier(item: &str) -> Option<&str> {
    const SHORTEST: usize = 5;
    let lower = item.to_lowercase();
    let mut kinds = Metamagic::VARIANTS.iter().copied().map(<&str>::from);
    let metamagic = kinds.find(|it| lower.len() >= SHORTEST && it.starts_with(&lower));
    metamagic.or(DEGREES.contains(&&*lower).then_some(item))
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PrintedList {
    /// `Cleric Spells Prepared`, `Spell-Like Abilities`.
    pub title: String,
    /// `CL 7th; concentration +10`.
    pub casting: String,
    pub lines: Vec<SpellLine>,
    /// `Domains Fire, Trickery`.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SpellLine {
    /// `At will`, `3/day`, `2nd`, `1st (7/day)`, or nothing where each spell has its own.
    pub rate: String,
    /// Each with its bracket: `hold person (2, DC 15)`.
    pub spells: Vec<String>,
}

impl SpellLine {
    pub(in crate::import) fn new(rate: &str, spells: &str) -> Self {
        // PCGen puts no comma between abilities that each have their own rate.
        let is_unparted = rate.is_empty()
            && lists::items(spells).nth(1).is_none()
            && spells.matches('/').count() + spells.matches("at will)").count() > 1;
        let spells = &if is_unparted { spells.replace(") ", "), ") } else { spells.to_owned() };
        let items = lists::items(spells).map(|item| standard(item.trim_end_matches('.')));
        let spells = items.coalesce(|spell, next| {
            let (name, ..) = lists::around_parenthesis(&next);
            match qualifier(name) {
                Some(word) => {
                    Ok(format!("{word} {spell}{}", next.strip_prefix(name).unwrap_or_default()))
                }
                None => Err((spell, next)),
            }
        });
        Self { rate: rate.split_whitespace().join(" "), spells: spells.collect() }
    }
}

impl PrintedList {
    pub(in crate::import) fn new(title: &str, casting: String) -> Self {
        Self { title: title.to_owned(), casting, ..Self::default() }
    }
    /// Adds a spell to the line for its rate.
    pub(in crate::import) fn add(&mut self, rate: &str, spell: String) {
        match self.lines.iter_mut().take(MOST_LISTS).find(|line| line.rate == rate) {
            Some(line) => line.spells.push(spell),
            None => self.lines.push(SpellLine { rate: rate.to_owned(), spells: vec![spell] }),
        }
    }
}

/// A spell from its parts. Character builders give every spell a DC, even one with no save.
pub fn spell(name: &str, copies: u16, save: &str, dc: &str) -> String {
    let save = save.to_lowercase();
    let has_save = ["fort", "ref", "will", "see text"].iter().any(|it| save.contains(it));
    let is_rolled = has_save && (!save.contains("harmless") || save.contains("dc"));
    let dc = dc.parse::<u8>().ok().filter(|_| is_rolled).map(|dc| format!("DC {dc}"));
    let copies = (copies > 1).then(|| copies.to_string());
    bracketed(SpellLine::new("", name).spells.join(" "), copies.into_iter().chain(dc))
}

/// `3rd`, `1st (5/day)` or `0 (at will)`.
pub fn level_rate(level: u8, daily: Option<u32>, is_unlimited: bool) -> String {
    match daily {
        _ if is_unlimited => format!("{} (at will)", ordinal(level)),
        Some(daily) => format!("{} ({daily}/day)", ordinal(level)),
        None => ordinal(level),
    }
}

/// `CL 7th; concentration +10`, or as much of it as is known.
pub fn casting_of(level: &str, concentration: &str) -> String {
    let level = level.parse().ok().map(|level| format!("CL {}", ordinal(level)));
    let concentration = concentration.parse::<i32>().ok().map(|it| format!("concentration {it:+}"));
    level.into_iter().chain(concentration).join("; ")
}

fn ordinal(number: u8) -> String {
    let ending = match (number % 10, number % 100) {
        _ if number == 0 => "",
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}

/// `2xweb (DC14)` as `web (2, DC 14)`.
fn standard(spell: &str) -> String {
    let mut spell = spell.split_whitespace().join(" ");
    let tight = spell.match_indices("DC").map(|(at, _)| at + 2);
    if let Some(at) = tight.into_iter().find(|&at| spell[at..].starts_with(char::is_numeric)) {
        spell.insert(at, ' ');
    }
    let copies = spell.split_once('x').filter(|(count, _)| count.parse::<u8>().is_ok());
    match copies.map(|(count, rest)| (count, rest.trim(), rest.split_once(" ("))) {
        Some((count, _, Some((name, bracket)))) => format!("{} ({count}, {bracket}", name.trim()),
        Some((count, name, None)) => format!("{name} ({count})"),
        None => spell,
    }
}

enum ListMark<'a> {
    Title { title: &'a str, casting: &'a str },
    Rate(&'a str),
    Note(&'a str),
}

/// Adds the text's lists. `title` is for one that has none of its own.
pub fn read(magic: &mut Vec<PrintedList>, text: &str, title: &str) {
    let (casting, text) = casting(text);
    let mut untitled = Some(ListMark::Title { title, casting });
    for (mark, words) in pieces(text) {
        let has_title = match mark {
            ListMark::Title { .. } => true,
            ListMark::Note(_) => !magic.is_empty() && casting.is_empty(),
            ListMark::Rate(_) => false,
        };
        let untitled = untitled.take().filter(|_| !has_title);
        untitled.into_iter().for_each(|title| add(magic, &title, ""));
        add(magic, &mark, words);
    }
    untitled.iter().filter(|_| !casting.is_empty()).for_each(|title| add(magic, title, ""));
    magic.truncate(MOST_LISTS);
}

fn add(magic: &mut Vec<PrintedList>, mark: &ListMark<'_>, words: &str) {
    let one_line = |text: &str| text.split_whitespace().join(" ");
    if let ListMark::Title { title, casting } = mark {
        magic.push(PrintedList::new(&one_line(title), one_line(casting)));
    }
    let Some(list) = magic.last_mut() else { return };
    let line = match mark {
        ListMark::Note(label) => return list.notes.push(one_line(&format!("{label} {words}"))),
        ListMark::Title { .. } => SpellLine::new("", words),
        ListMark::Rate(rate) => SpellLine::new(rate, &lists::with_commas(words, are_two_spells)),
    };
    list.lines.extend((!line.spells.is_empty()).then_some(line));
}

fn are_two_spells(one: &str, other: &str) -> bool {
    let is_spell = |it: &str| lists::is_known(Category::Spell, it);
    is_spell(one) && is_spell(other) && !is_spell(&format!("{one} {other}"))
}

/// Each mark that stands outside brackets, with the words up to the next.
fn pieces(text: &str) -> Vec<(ListMark<'_>, &str)> {
    let (mut pieces, mut open) = (Vec::new(), None);
    let (mut from, mut at, mut depth) = (0, 0, 0_usize);
    while let Some(c) = text[at..].chars().next() {
        let begins_line = at == 0 || text[..at].ends_with('\n');
        let begins_word = text[..at].ends_with([' ', ';', ',', ')']) && depth == 0;
        let found = (begins_line || begins_word).then(|| mark(&text[at..], begins_line));
        if let Some((mark, rest)) = found.flatten() {
            pieces.push((open.replace(mark), &text[from..at]));
            (from, at, depth) = (text.len() - rest.len(), text.len() - rest.len(), 0);
        } else {
            depth = (depth + usize::from(c == '(')).saturating_sub(usize::from(c == ')'));
            at += c.len_utf8();
        }
    }
    pieces.push((open, &text[from..]));
    let marked =
        pieces.into_iter().filter(|(mark, words)| mark.is_some() || !words.trim().is_empty());
    marked.map(|(mark, words)| (mark.unwrap_or(ListMark::Rate("")), words)).collect()
}

fn mark(text: &str, begins_line: bool) -> Option<(ListMark<'_>, &str)> {
    if let Some((title, rest)) = title(text, begins_line) {
        let (casting, rest) = casting(rest);
        return Some((ListMark::Title { title, casting }, rest));
    }
    if let Some((rate, rest)) = rate(text, begins_line) {
        return Some((ListMark::Rate(rate), rest));
    }
    let (label, rest) = label::spelled(text).filter(|_| text.starts_with(char::is_uppercase))?;
    (label == BlockLabel::MagicNote)
        .then(|| (ListMark::Note(&text[..text.len() - rest.len()]), rest))
}

/// The title that the text begins with, and the text after it. In mid-line, more than one word
/// before the label would be the end of a spell.
pub fn title(text: &str, begins_line: bool) -> Option<(&str, &str)> {
    let mut rest = text;
    for _ in 0..=if begins_line { 6 } else { 1 } {
        let has_level = || label::at(rest).is_some_and(|(_, value)| value.starts_with("(CL"));
        if label::is_magic(rest) && (rest.starts_with(char::is_uppercase) || has_level()) {
            let (_, after) = label::spelled(rest)?;
            return Some((&text[..text.len() - after.len()], after));
        }
        let (word, _) = clip(rest, 40).split_once(' ')?;
        let is_class = word.starts_with(|c: char| c.is_uppercase() || c == '(')
            && word.contains(char::is_lowercase)
            && !word.contains([',', ';', ':', '\n', '—']);
        rest = is_class.then(|| &rest[word.len() + 1..])?;
    }
    None
}

/// The bracket that the text begins with, and the text after it.
fn casting(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches([':', ' ']);
    let text = text.strip_prefix('\n').filter(|it| it.starts_with('(')).unwrap_or(text);
    let (rest, inside) = parenthesis.parse_peek(text).unwrap_or((text, ""));
    (inside, rest.trim_start_matches([':', ' ']))
}

/// The `3/day` or `2nd (5/day)` that the text begins with, and the text after its dash.
pub fn rate(text: &str, begins_line: bool) -> Option<(&str, &str)> {
    let ordinal = (digit1, opt(alt(("st", "nd", "rd", "th"))), opt(Caseless(" level"))).void();
    let period = (digit1, opt((' ', alpha1)), '/', opt((digit1, ' ')), alpha1, opt(" each")).void();
    let often = alt((Caseless("constant"), Caseless("at will"), Caseless("at-will"))).void();
    let lowest = alt((Caseless("cantrips"), Caseless("orisons"))).void();
    let level = (Caseless("level "), digit1).void();
    let head = alt((often, lowest, level, (digit1, " PE").void(), period, ordinal));
    let (_, rate) = (head, opt((space0, parenthesis))).take().parse_peek(clip(text, 80)).ok()?;

    let rest = &text[rate.len()..];
    let no_dash = alt((digit1.void(), "level".void()));
    let dash = (space0::<_, ()>, one_of(['—', '-', ':']), not(no_dash)).parse_peek(rest);
    match dash {
        Ok((rest, _)) => Some((rate, rest)),
        // Hero Lab once printed no dash.
        Err(()) => (begins_line && rate.ends_with(')')).then_some((rate, rest)),
    }
}
