//! The paragraphs on special abilities: `Moan (Ex) A cloaker can...`.

use itertools::Itertools;

use super::label::{self, BlockLabel};
use super::{lists, one_a_line};
use crate::import::text::{clip, small_words};

/// A limit for malformed input: no real creature has so many, and each costs much memory.
pub const MOST_SPECIALS: usize = 200;
/// No ability has a longer name, in bytes.
const LONGEST_NAME: usize = 90;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpecialAbility {
    /// Empty for words that stand under the heading with no name before them.
    pub name: String,
    pub kind: Option<SpecialKind>,
    /// On one line.
    pub paragraph: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum SpecialKind {
    #[strum(to_string = "Ex")]
    Extraordinary,
    #[strum(to_string = "Su")]
    Supernatural,
    #[strum(to_string = "Sp")]
    SpellLike,
}

impl SpecialKind {
    /// From its whole name or its two letters.
    pub(in crate::import) fn named(name: &str) -> Option<Self> {
        match &*name.get(..2)?.to_lowercase() {
            "ex" => Some(Self::Extraordinary),
            "su" => Some(Self::Supernatural),
            "sp" => Some(Self::SpellLike),
            _ => None,
        }
    }
}

impl SpecialAbility {
    /// The name may end with its kind, as in `Moan (Ex)`.
    pub(in crate::import) fn new(name: &str, kind: Option<SpecialKind>, paragraph: &str) -> Self {
        let marked = marks(name).last();
        let name = marked.map_or(name, |(at, ..)| &name[..at]);
        Self {
            name: name.split_whitespace().join(" ").trim_end_matches([':', '.']).to_owned(),
            kind: marked.map(|(_, kind, _)| kind).or(kind),
            paragraph: paragraph.trim_start_matches([':', '.', ' ']).split_whitespace().join(" "),
        }
    }
}

/// Where each `(Ex)` or `(Su or Sp)` begins, what it says, and where it ends.
fn marks(text: &str) -> impl Iterator<Item = (usize, SpecialKind, usize)> {
    text.match_indices('(').filter_map(|(at, _)| {
        let (inside, _) = clip(&text[at + 1..], 16).split_once(')')?;
        let is_kind = |word: &str| word.len() == 2 && SpecialKind::named(word).is_some();
        let mut words = inside.split([' ', ',', '/', '\n']);
        let are_kinds = words.all(|word| is_kind(word) || ["", "or", "and"].contains(&word));
        Some((at, SpecialKind::named(inside).filter(|_| are_kinds)?, at + inside.len() + 2))
    })
}

/// Those under a block's heading, or where it has no heading, those whose kind marks them out.
pub fn in_block(text: &str) -> Vec<SpecialAbility> {
    let is_heading = |&(at, words): &(usize, &str)| {
        let stands_out =
            at == 0 || text[..at].ends_with('\n') || !words.contains('p') || !text.contains('\n');
        stands_out && label::at(&text[at..]).is_some()
    };
    let spellings = ["Special Abilities", "SPECIAL ABILITIES", "Special abilities"];
    let headings = spellings.iter().filter_map(|it| text.match_indices(it).find(is_heading));
    match headings.min() {
        Some((at, words)) => {
            let abilities = &text[at + words.len()..];
            one_a_line::read(abilities, &text[..at]).unwrap_or_else(|| read(abilities))
        }
        None => marked(text).1,
    }
}

/// All of a text that holds only special abilities, up to any heading.
pub fn read(text: &str) -> Vec<SpecialAbility> {
    let (unmarked, marked) = marked(text);
    let mut specials: Vec<SpecialAbility> = Vec::new();
    let lines = up_to_heading(unmarked).trim_start_matches(':').lines();
    for line in lines.filter(|line| !line.trim().is_empty()).take(MOST_SPECIALS) {
        match (line.split_once(": ").filter(|(name, _)| is_name(name)), specials.last_mut()) {
            (Some((name, rest)), _) => specials.push(SpecialAbility::new(name, None, rest)),
            (None, Some(last)) => last.paragraph.extend([" ", line.trim()]),
            (None, None) => specials.push(SpecialAbility::new("", None, line)),
        }
    }
    specials.extend(marked);
    specials
}

/// The text before the first ability whose kind is marked, and those abilities.
pub(super) fn marked(text: &str) -> (&str, Vec<SpecialAbility>) {
    let heads = marks(text).filter_map(|(at, _, end)| {
        let is_listed = text[end..].starts_with([',', ';', ')']);
        Some((name_start(&text[..at]).filter(|_| !is_listed)?, end))
    });
    let apart = heads.coalesce(|one, next| if next.0 < one.1 { Ok(one) } else { Err((one, next)) });
    let heads = apart.take(MOST_SPECIALS).collect_vec();
    let ends = heads.iter().skip(1).map(|&(start, _)| Some(start)).chain([None]);
    let specials = heads.iter().zip(ends).map(|(&(start, from), end)| {
        let below = &text[from..end.unwrap_or(text.len())];
        let paragraph = up_to_heading(below);
        let is_open_ended = end.is_none() && paragraph.len() == below.len();
        let paragraph = if is_open_ended { up_to_description(below) } else { paragraph };
        SpecialAbility::new(&text[start..from], None, paragraph)
    });
    let specials = specials.collect();
    (&text[..heads.first().map_or(text.len(), |&(start, _)| start)], specials)
}

/// Where the name begins that this text ends with: at the start of a line or of a sentence.
fn name_start(before: &str) -> Option<usize> {
    let before = before.trim_end();
    let floor = before.floor_char_boundary(before.len().saturating_sub(LONGEST_NAME));
    let breaks = before[floor..].match_indices(['\n', '.', ')']).map(|(at, _)| floor + at + 1);
    let line = before[floor..].rfind('\n').map(|at| floor + at + 1).or((floor == 0).then_some(0));
    let mut starts = line.into_iter().chain(breaks.filter(|&at| Some(at) > line));
    starts.find(|&start| {
        let name = before[start..].trim_start();
        let is_field = label::at(name).is_some_and(|(label, _)| {
            matches!(
                label,
                BlockLabel::Qualities | BlockLabel::SpecialAttacks | BlockLabel::Defensive
            ) || label.is_attack() && name.contains('+')
        });
        is_name(name) && !is_field && (Some(start) == line || !name.contains(", "))
    })
}

fn is_name(text: &str) -> bool {
    let (words, ..) = lists::around_parenthesis(text);

    text.starts_with(char::is_uppercase)
        && text.len() <= LONGEST_NAME
        && lists::split(text, &['.', ';']).count() == 1
        && small_words(words, 4) <= 2
}

/// The lines before the first that `ends` picks, which is never the first of all.
fn up_to(text: &str, ends: impl Fn(&str, &str) -> bool) -> &str {
    let mut starts = text.match_indices('\n').map(|(at, _)| at + 1);
    let line = |at: usize| text[at..].split('\n').next().unwrap_or_default();
    &text[..starts.find(|&at| ends(&text[..at], line(at))).unwrap_or(text.len())]
}

pub(super) fn up_to_heading(text: &str) -> &str {
    up_to(text, |_, line| {
        line.starts_with(char::is_uppercase)
            && matches!(label::at(line), Some((BlockLabel::Section | BlockLabel::Chapter, "")))
    })
}

/// Many books go on to describe the creature under no heading, in paragraphs without rules.
fn up_to_description(text: &str) -> &str {
    up_to(text, |before, line| {
        let has_rules = ["DC", "save", "saving throw", "damage", "round"];
        line.len() > 120
            && before.trim_end().ends_with('.')
            && !clip(line, 40).contains(':')
            && !has_rules.iter().any(|word| line.contains(word))
    })
}
