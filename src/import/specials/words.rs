//! A text as lower-case words, and phrases that match runs of them.
//!
//! In a phrase, `|` parts the choices for one word and `?` marks a word that may be left out:
//! `points|point of? damage`.

use winnow::ascii::digit1;
use winnow::combinator::{alt, not, opt, repeat};
use winnow::prelude::*;

/// Stands for the end of a sentence. No other full stop is a word.
pub const STOP: &str = ".";
const MARKS: [char; 11] = [',', ';', ':', '(', ')', '[', ']', '/', '%', '—', '='];
const ABBREVIATIONS: [&str; 5] = ["vs", "pg", "lbs", "lb", "approx"];

/// Holds the lower-case copy that the words point into.
pub struct Text<'a> {
    printed: &'a str,
    lower: String,
}

impl<'a> Text<'a> {
    pub fn new(printed: &'a str) -> Self {
        Self { printed, lower: printed.to_ascii_lowercase() }
    }

    /// Dice are one word, and so are `'s`, each mark, and the sign of a number.
    pub fn words(&self) -> Vec<&str> {
        let (mut words, mut at) = (Vec::new(), 0);
        while let Some(c) = self.lower[at..].chars().next() {
            let (before, rest) = self.lower.split_at(at);
            let after = &rest[c.len_utf8()..];
            let word = match c {
                '0'..='9' => number(rest),
                _ if c.is_alphabetic() => letters(rest),
                '\'' | '’' if before.ends_with(char::is_alphabetic) => {
                    words.push(if letters(after) == "t" { "'t" } else { "'s" });
                    at += c.len_utf8() + letters(after).len();
                    continue;
                }
                '+' | '-' if is_sign(before, after) => &rest[..1],
                '.' | '!' if self.ends_sentence(at, words.last()) => STOP,
                _ if MARKS.contains(&c) => &rest[..c.len_utf8()],
                _ => "",
            };
            words.extend((!word.is_empty()).then_some(word));
            at += word.len().max(c.len_utf8());
        }
        words
    }

    fn ends_sentence(&self, at: usize, last: Option<&&str>) -> bool {
        let next = self.printed[at + 1..].trim_start_matches([' ', ')', '”', '"']);
        let is_short = last.is_some_and(|it| ABBREVIATIONS.contains(it));
        next.starts_with(char::is_uppercase) && !is_short && !self.lower[..at].ends_with("-ft")
    }
}

fn is_sign(before: &str, after: &str) -> bool {
    after.starts_with(|c: char| c.is_ascii_digit()) && !before.ends_with(char::is_alphanumeric)
}

fn letters(text: &str) -> &str {
    &text[..text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len())]
}

/// `12`, `1,000`, `3rd` or `2d6+4`.
fn number(text: &str) -> &str {
    let pool = || (digit1::<_, ()>, 'd', digit1).void();
    let bonus = (alt(("+", "-", " + ", "+ ", " +")), digit1, not('d'));
    let dice = (pool(), repeat::<_, _, (), _, _>(0..=2, bonus)).void();
    let ordinal = (digit1, opt(alt(("st", "nd", "rd", "th")))).void();
    let thousands = (digit1, ',', digit1.verify(|it: &str| it.len() == 3)).void();
    alt((dice, thousands, ordinal)).take().parse_peek(text).map_or("", |(_, word)| word)
}

/// How many of the first words the phrase matches.
pub fn matched(phrase: &str, words: &[&str]) -> Option<usize> {
    phrase.split(' ').try_fold(0, |count, slot| {
        let choices = slot.trim_end_matches('?');
        match words.get(count).is_some_and(|word| choices.split('|').any(|it| it == *word)) {
            true => Some(count + 1),
            false => slot.ends_with('?').then_some(count),
        }
    })
}

/// Where the phrase first begins.
pub fn position(phrase: &str, words: &[&str]) -> Option<usize> {
    (0..words.len()).find(|&at| matched(phrase, &words[at..]).is_some())
}

/// The words after each place where the phrase stands.
pub fn after<'w, 'a>(phrase: &str, words: &'w [&'a str]) -> impl Iterator<Item = &'w [&'a str]> {
    (0..words.len()).filter_map(move |at| Some(&words[at + matched(phrase, &words[at..])?..]))
}

pub fn has(phrase: &str, words: &[&str]) -> bool {
    position(phrase, words).is_some()
}

/// Takes the phrase off the front, if it is there.
pub fn skip(phrase: &str, words: &mut &[&str]) -> bool {
    matched(phrase, words).inspect(|&count| *words = &words[count..]).is_some()
}

/// Whether the two are one noun, in the singular or the plural.
pub fn is_same_noun(one: &str, other: &str) -> bool {
    let is_plural = |many: &str, one: &str| {
        many.strip_prefix(one).is_some_and(|ending| ["", "s", "es"].contains(&ending))
            || many.strip_suffix("ies").is_some_and(|stem| one.strip_suffix('y') == Some(stem))
            || many.strip_suffix("ves").is_some_and(|stem| one.strip_suffix('f') == Some(stem))
    };
    is_plural(one, other) || is_plural(other, one)
}
