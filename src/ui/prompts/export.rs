//! The prompt that writes tracker sheets and the log beside the save.

use std::cell::Cell;
use std::io;

use super::{Choice, Next, Prompt, Read, UiState};
use crate::export::sheets::{self, Edition, Format};
use crate::store;
use crate::ui::progress::Abandoned;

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
    let (save, archive) = (ui.session.save.path(), ui.session.save.archive());
    let title = store::name_of(save);
    // Once it is abandoned no more steps are read, and the error leaves no file.
    let abandoned = Cell::new(false);
    let goes_on = || {
        abandoned.update(|was| was || ui.progress.check("Exporting", None).is_err());
        !abandoned.get()
    };
    let written = store::text::write_beside(save, &ending, |out| {
        let log = archive.steps_while(&goes_on);
        sheets::write(out, &title, &archive.encounter, log, format, edition)?;
        if goes_on() { Ok(()) } else { Err(io::Error::other(Abandoned)) }
    });
    let written = match written {
        Err(_) if abandoned.get() => return Err(Abandoned.into()),
        other => other.map_err(|error| error.to_string())?,
    };
    let gap = archive.into_fault().map(|fault| format!(", without part of the log. {fault}"));
    ui.say(format!("written to {}{}", written.display(), gap.unwrap_or_default()));
    Ok(Next::Close)
}
