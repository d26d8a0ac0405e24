//! Small things that every reader does with text.

use std::borrow::Cow;

use itertools::{Either, Itertools};
use unicode_normalization::UnicodeNormalization;

/// Strikes out the character before it, where there is no markup to do that.
const STROKE: char = '\u{336}';

/// Begins a terminal's code for a colour, which a copy of a program's output may have.
const COLOUR: &str = "\u{1b}[";

/// Entities that exporters leave in plain text.
const ENTITIES: [(&str, &str); 6] = [
    ("&#151;", "—"),
    ("&mdash;", "—"),
    ("&ndash;", "-"),
    ("&times;", "×"),
    ("&nbsp;", " "),
    ("&amp;", "&"),
];

/// The start of the text, at most this many bytes. A reader that looks no further ahead than this
/// takes a time in proportion to its input.
pub fn clip(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

/// The start of a text, to quote in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

pub fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

/// How many words of at least so many bytes begin with a small letter, as those of a sentence do.
pub fn small_words(text: &str, least: usize) -> usize {
    text.split(' ').filter(|it| it.len() >= least && it.starts_with(char::is_lowercase)).count()
}

/// `spell-like abilities` as `Spell-Like Abilities`.
pub fn title_case(text: &str) -> String {
    text.split_inclusive([' ', '-']).map(capitalised).collect()
}

/// With a capital for its first letter only.
pub fn capitalised(word: &str) -> String {
    let first = word.char_indices().find(|(_, c)| c.is_alphabetic());
    let (initial, rest) = word.split_at(first.map_or(0, |(at, c)| at + c.len_utf8()));
    initial.to_uppercase() + &rest.to_lowercase()
}

/// Without a terminal's codes for colours, whose `[` would read as markup.
pub fn without_colours(text: Cow<'_, str>) -> Cow<'_, str> {
    if !text.contains(COLOUR) {
        return text;
    }
    let pieces = text.split(COLOUR).enumerate().map(|(index, piece)| {
        let code = piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
        code.strip_prefix('m').filter(|_| index > 0).unwrap_or(piece)
    });
    pieces.collect::<String>().into()
}

/// One [`legible`] line, without runs of spaces.
pub fn tidy(text: &str) -> String {
    let is_tidy = text.bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b'&');
    if is_tidy && !text.contains("  ") {
        return text.trim().to_owned();
    }
    legible(text).split_whitespace().join(" ")
}

/// Without ligatures, invisible or control characters, and with one kind of space and short dash.
pub fn legible(text: &str) -> String {
    let mut text = without_colours(text.into());
    if text.contains('&') {
        text = ENTITIES.iter().fold(text, |text, (entity, c)| text.replace(entity, c).into());
    }
    // Typeset prose is mostly ASCII with curly quotes, which need no normalising.
    if text.chars().any(|c| !c.is_ascii() && !matches!(c, '‐'..='‟' | '×')) {
        // Ligatures, fractions and wide letters. Other symbols stay as the GM wrote them.
        let is_typeset = |c| matches!(c, 'ﬀ'..='ﬆ' | '¼'..='¾' | '⅓'..='⅞' | '！'..='～');
        let spelled_out = text.chars().flat_map(|c| {
            if is_typeset(c) { Either::Left(c.nfkc()) } else { Either::Right(std::iter::once(c)) }
        });
        text = spelled_out.nfc().collect();
    }
    if text.contains(STROKE) {
        let struck = text.chars().chain([' ']).tuple_windows();
        text = struck.filter(|&(c, next)| c != STROKE && next != STROKE).map(|it| it.0).collect();
    }
    let plain = text.chars().filter_map(|c| match c {
        '‐' | '‑' | '‒' | '–' | '−' | '\u{96}' => Some('-'),
        '―' | '\u{97}' => Some('—'),
        '⁄' => Some('/'),
        '•' => Some(' '),
        // Text set in the Symbol font is copied as these private characters.
        '\u{f0b4}' | '\u{f0d7}' => Some('×'),
        '\u{f02d}' => Some('-'),
        '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' => None,
        '\u{2060}'..='\u{2069}' | '\u{feff}' => None,
        _ if c.is_whitespace() => Some(' '),
        _ if c.is_control() => None,
        _ => Some(c),
    });
    plain.collect()
}

/// The text with each wiki link that has a label as that label. The innermost comes first, since
/// tools that add links put them inside each other, and leave the ends of some behind.
pub fn unlinked(text: &str) -> Cow<'_, str> {
    /// No link is so long, in bytes.
    const LONGEST: usize = 400;
    if !text.contains("]]") {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    for piece in text.split_inclusive("]]") {
        plain.push_str(piece);
        let Some(before) = plain.strip_suffix("]]") else { continue };
        let floor = before.floor_char_boundary(before.len().saturating_sub(LONGEST));
        let line = before[floor..].rfind('\n').map_or(floor, |at| floor + at + 1);
        let open = before[line..].rfind("[[").map(|at| line + at);
        let from = open.unwrap_or(line);
        let Some(bar) = before[from..].rfind('|').map(|at| from + at) else { continue };
        let end = before.len();
        match open {
            Some(open) if before[..open].ends_with('!') || before[open..bar].contains("]]") => {}
            Some(open) => {
                plain.truncate(end);
                plain.drain(open..=bar);
            }
            None if before[bar..].contains('[') => {}
            // What is left of its target goes back to the start of the item.
            None => match before[line..bar].rfind(", ") {
                Some(comma) => {
                    plain.truncate(end);
                    plain.drain(line + comma + 2..=bar);
                }
                None => plain.truncate(end),
            },
        }
    }
    plain.into()
}
