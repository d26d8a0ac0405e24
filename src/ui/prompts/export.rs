//! `%`: tracker sheets and the log, written beside the save.

use super::{Choice, Grammar, Typed, starting_with};
use crate::export::sheets::{self, Edition, Format};
use crate::store::{self, StoreError};
use crate::ui::desk::Desk;
use crate::ui::modals::Next;

pub struct Export;

/// What it is called, what it holds, and the end of its file's name.
const KINDS: [(&str, &str, &str, Format, Edition); 5] = [
    (
        "sheets",
        "Every creature's tracker sheet and the log, to print",
        ".html",
        Format::Html,
        Edition::Gm,
    ),
    (
        "players",
        "Only what the players may know, to print",
        " (players).html",
        Format::Html,
        Edition::Players,
    ),
    ("blank", "An empty sheet for every body", " (blank).html", Format::Html, Edition::Blank),
    ("notes", "The sheets and the log as Markdown", ".md", Format::Markdown, Edition::Gm),
    (
        "handout",
        "The players' version as Markdown",
        " (players).md",
        Format::Markdown,
        Edition::Players,
    ),
];

impl Grammar for Export {
    fn label(&self, _: &Desk) -> String {
        "Export".into()
    }

    fn choices(&self, text: &str, _: &Desk) -> Vec<Choice> {
        starting_with(text, KINDS.iter().map(|(name, about, ..)| Choice::new(name, about, name)))
    }

    fn line(&self, _: Typed, _: &Desk) -> Result<String, String> {
        Ok(String::new())
    }

    fn busy(&self) -> Option<&str> {
        Some("writing…")
    }

    fn submit(&self, typed: Typed, desk: &mut Desk) -> Result<Next, String> {
        let &(_, _, ending, format, edition) =
            KINDS.iter().find(|it| Some(it.0) == typed.choice).ok_or("nothing begins like that")?;
        let (save, archive) = (desk.session.save.path(), desk.session.save.archive());
        let title = store::name_of(save);
        let written = store::text::write_beside(save, ending, |out| {
            sheets::write(out, &title, &archive.encounter, archive.steps(), format, edition)
        });
        let written = written.map_err(|error: StoreError| error.to_string())?;
        let gap = archive.into_fault().map(|fault| format!(", without part of the log. {fault}"));
        desk.say(format!("written to {}{}", written.display(), gap.unwrap_or_default()));
        Ok(Next::Close)
    }
}
