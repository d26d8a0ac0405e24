//! Tracker sheets and the log, to print or to keep with a campaign's notes.

mod drawing;
mod html;
mod markdown;
mod page;

use crate::model::{Encounter, Event};
use crate::players::Scene;
use crate::text::printable;
use page::Page;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Html,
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

/// The whole document. `log` holds each step's events, oldest first.
pub fn render(
    title: &str,
    encounter: &Encounter,
    log: &[Vec<Event>],
    format: Format,
    edition: Edition,
) -> String {
    let page = match edition {
        Edition::Gm => Page::for_gm(title, encounter, log),
        Edition::Players => Page::for_players(title, Scene::of(encounter, log)),
        Edition::Blank => Page::blank(&encounter.rules),
    };
    printable(&match format {
        Format::Html => html::write(&page),
        Format::Markdown => markdown::write(&page),
    })
}
