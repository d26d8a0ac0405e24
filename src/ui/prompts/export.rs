//! The prompt that writes tracker sheets and the log beside the save.

use super::{Choice, Next, Prompt, Read, UiState};
use crate::export::sheets::{self, Edition, Format};
use crate::store;

/// What each is called, and what it holds.
const KINDS: [(&str, &str, Format, Edition); 5] = [
    ("sheets", "Every creature's tracker sheet and the log, to print", Format::Html, Edition::Gm),
    ("players", "Only what the players may know, to print", Format::Html, Edition::Players),
    ("blank", "An empty sheet for every body", Format::Html, Edition::Blank),
    ("notes", "The sheets and the log as Markdown", Format::Markdown, Edition::Gm),
    ("handout", "The players' version as Markdown", Format::Markdown, Edition::Players),
];

pub fn prompt(ui: &UiState) -> Next {
    let kinds = KINDS.iter().enumerate().map(|(index, it)| Choice::new(it.0, it.1, index));
    Prompt::among("Export", kinds).does(ui, write)
}

fn write(_: &str, kind: Option<&usize>, ui: &mut UiState) -> Read<Next> {
    let (_, _, format, edition) = KINDS[*kind.ok_or("nothing begins like that")?];
    let ending = match edition {
        Edition::Gm => "",
        Edition::Players => " (players)",
        Edition::Blank => " (blank)",
    };
    let ending = ending.to_owned() + if matches!(format, Format::Html) { ".html" } else { ".md" };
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
    let written = store::text::write_beside(save, &ending, &page).map_err(|it| it.to_string())?;
    ui.say(format!("written to {}", written.display()));
    Ok(Next::Close)
}
