//! Plain, tidy lines of text: what every format becomes before the grammar sees it.

use std::borrow::Cow;
use std::num::NonZeroU32;
use std::ops::Range;

use itertools::{Either, Itertools};
use unicode_normalization::UnicodeNormalization;

use super::{ImportError, LARGEST_FILE};

/// A line as its source had it. Tabs part the cells of a table.
#[derive(Clone, Debug, Default)]
pub struct RawLine {
    pub text: String,
    /// Its line in the file, where the format has lines that a GM could find.
    pub number: Option<usize>,
    /// The markup made it a heading.
    pub heading: bool,
}

pub struct Page {
    /// All the lines, so that a label and its value can be read across a hard wrap.
    text: String,
    pub lines: Vec<PageLine>,
}

/// A line with something on it. It is kept small, since a file may hold millions.
pub struct PageLine {
    /// It ends where the next begins, but for the line feeds between them.
    start: u32,
    number: Option<NonZeroU32>,
    pub heading: bool,
    pub after_blank: bool,
}

/// Tables grow as they are laid out, with their labels repeated and their empty cells filled in.
const LARGEST_PAGE: usize = 2 * LARGEST_FILE;

/// How the notices begin that programs and shops print on every page.
const FOOTERS: [&str; 4] = [
    "Hero Lab and the Hero Lab logo",
    "Hero Lab® and the Hero Lab logo",
    "Pathfinder® and associated marks",
    "paizo.com #",
];

/// Some copies of the 3.5 SRD label the line that every other source leaves bare.
const KIND_LABELS: [&str; 2] = ["Size/Type: ", "Size and Type: "];

/// Entities that exporters leave in plain text.
const ENTITIES: [(&str, &str); 6] = [
    ("&#151;", "—"),
    ("&mdash;", "—"),
    ("&ndash;", "-"),
    ("&times;", "×"),
    ("&nbsp;", " "),
    ("&amp;", "&"),
];

pub fn plain_lines(text: &str) -> impl Iterator<Item = RawLine> {
    let line = |(text, number): (&str, _)| RawLine {
        text: text.to_owned(),
        number: Some(number),
        heading: false,
    };
    text.lines().zip(1..).map(line)
}

impl PageLine {
    pub fn number(&self) -> Option<usize> {
        self.number.map(|number| number.get() as usize)
    }
}

impl Page {
    pub fn new(raw: impl Iterator<Item = RawLine>) -> Result<Self, ImportError> {
        let mut page = Self { text: String::new(), lines: Vec::new() };
        let (mut after_blank, mut after_footer) = (false, false);
        let (mut raw, mut size) = (raw.peekable(), 0);
        while let Some(line) = raw.next() {
            size += line.text.len() + 1;
            if size > LARGEST_PAGE {
                return Err(ImportError::TooLarge);
            }
            let tidy = tidy(&line.text);
            let text = tidy.strip_prefix("- ").filter(|item| item.starts_with(char::is_alphabetic));
            let text = text.unwrap_or(&tidy);
            let text = KIND_LABELS.iter().find_map(|it| text.strip_prefix(it)).unwrap_or(text);
            let before_blank = raw.peek().is_none_or(|next| next.text.trim().is_empty());
            let is_folio = after_blank && before_blank && page.is_folio(text);
            if text.is_empty() {
                after_blank = !page.lines.is_empty();
            } else if is_folio || FOOTERS.iter().any(|footer| text.starts_with(footer)) {
                after_footer = true;
            } else if !is_ruled(text) {
                // The gap at the end of a page does not end a sentence.
                after_blank &= !after_footer || text.starts_with(char::is_uppercase);
                page.text.extend(after_blank.then_some('\n'));
                let start = page.text.len() as u32;
                page.text.extend([text, "\n"]);
                let number = line.number.and_then(|number| NonZeroU32::new(number as u32));
                page.lines.push(PageLine { start, number, heading: line.heading, after_blank });
                (after_blank, after_footer) = (false, false);
            }
        }
        Ok(page)
    }

    pub fn line(&self, index: usize) -> &str {
        self.text(index..index + 1)
    }

    pub fn text(&self, lines: Range<usize>) -> &str {
        let start = |index| {
            self.lines.get(index).map_or(self.text.len(), |it: &PageLine| it.start as usize)
        };
        self.text[start(lines.start)..start(lines.end)].trim_end_matches('\n')
    }

    /// The line and all that follows it.
    pub fn from(&self, index: usize) -> &str {
        self.text(index..self.lines.len())
    }

    /// Whether a number standing alone is a page's, and not the value of a label above it.
    fn is_folio(&self, text: &str) -> bool {
        let above = self.lines.len().checked_sub(1).map_or("", |last| self.line(last));
        text.len() <= 3
            && text.bytes().all(|byte| byte.is_ascii_digit())
            && above.contains(|c: char| c.is_ascii_digit())
    }
}

fn is_ruled(text: &str) -> bool {
    text.chars().nth(2).is_some() && text.chars().all(|c| "-—_=*~─━ ".contains(c))
}

/// One [`legible`] line, without runs of spaces.
pub fn tidy(text: &str) -> String {
    legible(text).split_whitespace().join(" ")
}

/// Without ligatures, invisible or control characters, and with one kind of space and short dash.
pub fn legible(text: &str) -> String {
    let mut text = Cow::Borrowed(text);
    if text.contains('&') {
        text = ENTITIES.iter().fold(text, |text, (entity, c)| text.replace(entity, c).into());
    }
    if !text.is_ascii() {
        // Ligatures, fractions and wide letters. Other symbols stay as the GM wrote them.
        let is_typeset = |c| matches!(c, 'ﬀ'..='ﬆ' | '¼'..='¾' | '⅓'..='⅞' | '！'..='～');
        let spelled_out = text.chars().flat_map(|c| {
            if is_typeset(c) { Either::Left(c.nfkc()) } else { Either::Right(std::iter::once(c)) }
        });
        text = spelled_out.nfc().collect();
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
