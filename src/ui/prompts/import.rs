//! The prompt for a file or a folder to import.

use std::path::PathBuf;

use itertools::Itertools;

use super::{Choice, MOST_FOUND, Next, Prompt, Read, UiState};
use crate::ui::modals;

pub fn prompt(ui: &UiState) -> Next {
    Prompt::listing("Import", choices).example("the path of a file or a folder").does(ui, read)
}

/// A path as it is typed, or dropped on the terminal in quotes.
fn path(text: &str) -> PathBuf {
    let text = text.trim_matches(['\'', '"']);
    text.strip_prefix("~/")
        .zip(std::env::home_dir())
        .map_or_else(|| text.into(), |(rest, home)| home.join(rest))
}

/// What the typed path could go on to. One that is already whole comes first.
fn choices(text: &str, _: &UiState) -> Vec<Choice<String>> {
    let (folder, start) = text.split_at(text.rfind(std::path::is_separator).map_or(0, |at| at + 1));
    let entries = path(if folder.is_empty() { "." } else { folder }).read_dir();
    let names =
        entries.into_iter().flatten().filter_map(|it| it.ok()?.file_name().into_string().ok());
    let names = names.filter(|name| name.starts_with(start) && !name.starts_with('.')).sorted();
    let whole = (start.is_empty() && !folder.is_empty())
        .then(|| Choice::new(folder, "the whole folder", folder.into()));
    let choice = |name: String| Choice::new(&name, "", format!("{folder}{name}"));
    whole.into_iter().chain(names.take(MOST_FOUND).map(choice)).collect()
}

fn read(text: &str, choice: Option<&String>, ui: &mut UiState) -> Read<Next> {
    let path = path(choice.map_or(text, String::as_str));
    let read = ui.progress.wait_for("Reading", move || crate::import::read_path(&path))?;
    let worked = read.is_ok();
    let next = modals::import::preview(read, ui);
    Ok(if worked { next.instead() } else { next })
}
