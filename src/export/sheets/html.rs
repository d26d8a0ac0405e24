//! The page as one HTML file that needs no other. The templates escape all that they are given.

use askama::Template;

use super::drawing::Drawing;
use super::page::Page;
use crate::text::log::{Sentence, Tone};
use crate::text::record::Part;

#[derive(Template)]
#[template(path = "page.html", config = "assets/sheets/askama.toml")]
struct Html<'a> {
    page: &'a Page,
}

pub fn write(page: &Page) -> String {
    Html { page }.to_string()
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
