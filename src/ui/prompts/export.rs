//! `%`: tracker sheets and the log, written beside the save.

use super::{Choice, Grammar, Typed, starting_with};
use crate::export::sheets::{self, Edition, Format};
use crate::store::{self, StoreError};
use crate::ui::UiState;
use crate::ui::modals::Next;

pub struct ExportPrompt;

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

impl Grammar for ExportPrompt {
    fn label(&self, _: &UiState) -> String {
        "Export".into()
    }

    fn choices(&self, text: &str, _: &UiState) -> Vec<Choice> {
        starting_with(text, KINDS.iter().map(|(name, about, ..)| Choice::new(name, about, name)))
    }

    fn line(&self, _: Typed, _: &UiState) -> Result<String, String> {
        Ok(String::new())
    }

    fn submit(&self, typed: Typed, ui: &mut UiState) -> Result<Next, String> {
        let &(_, _, ending, format, edition) =
            KINDS.iter().find(|it| Some(it.0) == typed.choice).ok_or("nothing begins like that")?;
        // The history is read a piece at a time, so that the reading can be abandoned.
        let mut log = Vec::new();
        while let Some(steps @ [_, ..]) = ui.session.save.log(log.len() + 1000).get(log.len()..) {
            log.extend(steps.iter().map(|step| step.events.clone()));
            ui.progress.check("Exporting", None)?;
        }
        log.reverse();
        let save = ui.session.save.path();
        let (title, encounter) = (store::name_of(save), ui.encounter().clone());
        let render = move || sheets::render(&title, &encounter, &log, format, edition);
        let page = ui.progress.wait_for("Exporting", render)?;
        let written = store::text::write_beside(save, ending, &page)
            .map_err(|error: StoreError| error.to_string())?;
        ui.say(format!("written to {}", written.display()));
        Ok(Next::Close)
    }
}
