//! Tracker sheets and the log, to print or to keep with a campaign's notes.

mod curve;
pub mod drawing;
mod html;
mod markdown;
mod page;

use crate::model::Encounter;
use crate::players::Scene;
use crate::text::log::{self, Sentence, Steps};
use crate::text::printable;
pub use html::tone;
use page::Printout;
use std::io::{self, Write};
use std::iter;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Html,
    #[value(name = "md", alias = "markdown")]
    Markdown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edition {
    /// Every creature's sheet, and the whole log.
    Gm,
    /// The party's sheets, and the foes and the log as the players saw them.
    Players,
    /// An empty sheet for each body, under the encounter's rules.
    Blank,
}

/// Writes the whole document, and its log a sentence at a time.
pub fn write(
    out: &mut dyn Write,
    title: &str,
    encounter: &Encounter,
    log: impl Steps,
    format: Format,
    edition: Edition,
) -> io::Result<()> {
    let (page, mut log): (_, Box<dyn Iterator<Item = Sentence>>) = match edition {
        Edition::Gm => {
            (Printout::for_gm(title, encounter), Box::new(log.flat_map(|it| log::sentences(&it))))
        }
        Edition::Players => {
            let (scene, log) = Scene::apart(encounter, log);
            (Printout::for_players(title, scene), Box::new(log))
        }
        Edition::Blank => (Printout::blank(&encounter.rules), Box::new(iter::empty())),
    };
    match format {
        Format::Html => html::write(&mut Printable(out), &page, &mut log),
        Format::Markdown => markdown::write(&mut Printable(out), &page, &mut log),
    }
}

/// Passes on text with nothing left in it that a terminal would obey.
struct Printable<'a>(&'a mut dyn Write);

impl Write for Printable<'_> {
    /// Formatting writes whole strings, so no character is split.
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.0.write_all(printable(&String::from_utf8_lossy(text)).as_bytes()).map(|()| text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
