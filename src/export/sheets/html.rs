//! The page as one HTML file that needs no other. The templates escape all that they are given.

use std::cell::Cell;
use std::io::{self, Write};

use askama::Template;

use super::drawing::{self, Drawing};
use super::page::Printout;
use crate::text::log::{Sentence, Tone};

#[derive(Template)]
#[template(path = "page.html", config = "assets/sheets/askama.toml")]
struct Html<'a> {
    page: &'a Printout,
    has_log: bool,
    /// In a cell because a template has only `&self`.
    log: Cell<Option<&'a mut dyn Iterator<Item = Sentence>>>,
}

pub fn write(
    out: &mut dyn Write,
    page: &Printout,
    log: impl Iterator<Item = Sentence>,
) -> io::Result<()> {
    let mut log = log.peekable();
    Html { page, has_log: log.peek().is_some(), log: Cell::new(Some(&mut log)) }.write_into(out)
}

/// The class that the style sheets colour a sentence by.
pub fn tone(sentence: &Sentence) -> &'static str {
    match sentence.tone {
        Tone::Heading => "heading",
        Tone::Harm => "harm",
        Tone::Relief => "relief",
        Tone::Aside => "aside",
        Tone::Plain | Tone::Notice => "plain",
    }
}
