//! The page as one HTML file that needs no other. The templates escape all that they are given.

use std::cell::Cell;
use std::io::{self, Write};

use askama::Template;

use super::drawing::Drawing;
use super::page::Page;
use crate::text::log::{Sentence, Tone};
use crate::text::record::Part;

#[derive(Template)]
#[template(path = "page.html", config = "assets/sheets/askama.toml")]
struct Html<'a> {
    page: &'a Page,
    has_log: bool,
    /// In a cell because a template has only `&self`.
    log: Cell<Option<&'a mut dyn Iterator<Item = Sentence>>>,
}

pub fn write(
    out: &mut dyn Write,
    page: &Page,
    log: impl Iterator<Item = Sentence>,
) -> io::Result<()> {
    let mut log = log.peekable();
    Html { page, has_log: log.peek().is_some(), log: Cell::new(Some(&mut log)) }.write_into(out)
}

/// The classes of `page.css`.
impl Html<'_> {
    fn shade(&self, part: &Part) -> &'static str {
        match part.band {
            _ if part.lost => "lost",
            None => "whole",
            Some(0) => "light",
            Some(1) => "heavy",
            Some(_) => "grave",
        }
    }

    fn tone(&self, sentence: &Sentence) -> &'static str {
        match sentence.tone {
            Tone::Heading => "heading",
            Tone::Harm => "harm",
            Tone::Relief => "relief",
            Tone::Aside => "aside",
            Tone::Plain | Tone::Notice => "plain",
        }
    }
}
