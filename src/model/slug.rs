//! Names as keys: of assets, and of anything that a GM types to find.

use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;

use compact_str::CompactString;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// A lower-case, hyphenated name such as `cold-iron`, however it was typed.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "CompactString", into = "CompactString")]
pub struct Slug(CompactString);

impl Slug {
    pub const EMPTY: Self = Self(CompactString::const_new(""));

    pub fn new(text: &str) -> Self {
        if is_clean(text) {
            return Self(text.into());
        }
        let lower = text.to_lowercase().replace(['\'', '’'], "");
        let words = lower.split(|c: char| !c.is_alphanumeric());
        Self(words.filter(|word| !word.is_empty()).join("-").into())
    }

    /// As it reads in a sentence: `cold iron`, `leg A`.
    pub fn spoken(&self) -> String {
        let mut spoken = self.0.replace('-', " ");
        if let Some((start, _)) = self.0.rsplit_once('-').filter(|(_, last)| is_mark(last)) {
            spoken[start.len()..].make_ascii_uppercase();
        }
        spoken
    }

    /// As it reads at the start of a line: `Cold iron`.
    pub fn titled(&self) -> String {
        capitalized(&self.spoken())
    }
}

pub fn capitalized(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// A leg's letter, or a spell's Roman numeral.
fn is_mark(word: &str) -> bool {
    word.len() == 1 || ["ii", "iii", "iv", "vi", "vii", "viii", "ix"].contains(&word)
}

/// Nearly every name that the rules and the assets use is a slug already.
fn is_clean(text: &str) -> bool {
    text.as_bytes()
        .split(|&byte| byte == b'-')
        .all(|word| !word.is_empty() && word.iter().all(u8::is_ascii_lowercase))
}

impl From<CompactString> for Slug {
    fn from(text: CompactString) -> Self {
        if is_clean(&text) { Self(text) } else { Self::new(&text) }
    }
}

impl From<&str> for Slug {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl From<Slug> for CompactString {
    fn from(slug: Slug) -> Self {
        slug.0
    }
}

impl Deref for Slug {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Slug {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl PartialEq<str> for Slug {
    fn eq(&self, other: &str) -> bool {
        self.0 == other
    }
}

impl fmt::Display for Slug {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// A name without case, accents, spaces or hyphens: two names are the same when these are.
pub fn folded(name: &str) -> String {
    let counts = |c: &char| !c.is_whitespace() && *c != '-';
    if name.is_ascii() {
        return name.chars().filter(counts).map(|c| c.to_ascii_lowercase()).collect();
    }
    let mut folded = String::new();
    for c in name.nfkd().filter(counts) {
        // Only on a Latin or Greek letter is a mark an accent. Elsewhere it makes another letter.
        let is_accent = is_combining_mark(c) && folded.ends_with(|base| base < CYRILLIC_START);
        folded.extend(c.to_lowercase().filter(|_| !is_accent));
    }
    folded
}

const CYRILLIC_START: char = '\u{400}';

/// The stem and the number of a copy's name, such as `Goblin 3`.
pub fn numbered(name: &str) -> Option<(&str, u32)> {
    let (stem, digits) = name.rsplit_once(' ')?;
    let number = digits.parse().ok().filter(|_| !digits.starts_with('+'))?;
    Some((stem, number))
}

/// A name without its copy's number.
pub fn stem(name: &str) -> &str {
    numbered(name).map_or(name, |(stem, _)| stem)
}
