//! The one grammar of the stat block.
//!
//! `cut` finds each creature's lines on a page, `fields` splits them at their labels, and the
//! other modules each read some of the values.

mod attacks;
mod cut;
mod defenses;
mod fields;
mod figure;
mod heading;
mod label;
mod lists;
mod sheet;
mod speed;
mod wraps;

use super::body::propose_body;
use super::page::Page;
use super::{Import, ImportError, Imported, LONGEST_TEXT};
use crate::model::Sheet;
use crate::rules::engine::validate::check_sheet;
use fields::Fields;

pub fn read_page(page: &Page) -> Result<Import, ImportError> {
    let mut import = Import::default();
    for block in cut::blocks(page) {
        let creature = match block.name {
            Some(name) => read(name, block.figures, block.text),
            None => Err("the stat block has no name: put one on the line above it".into()),
        };
        import.add(block.line, creature)?;
    }
    Ok(import)
}

/// Reads one creature from its `figures`. `text` is all that the GM has on it.
pub fn read(name: &str, figures: &str, text: &str) -> Result<Imported, String> {
    if name.chars().count() > Sheet::LONGEST_NAME {
        let longest = Sheet::LONGEST_NAME;
        return Err(format!("the name `{}` is longer than {longest} characters", excerpt(name)));
    }
    let name = heading::proper_name(name);
    let mut creature =
        sheet::read(&name, &Fields::new(figures)).map_err(|cause| format!("{name}: {cause}"))?;
    let sheet = &mut creature.sheet;
    sheet.text = near(text, LONGEST_TEXT).to_owned();
    if text.len() > LONGEST_TEXT {
        creature.doubts.push(format!("Only the first {LONGEST_TEXT} bytes of the text are kept."));
    }
    sheet.body = propose_body(sheet);
    check_sheet(sheet).map_err(|flaw| flaw.message)?;
    Ok(creature)
}

/// Whether the text is the label of a number, and nothing more.
pub fn is_figure_title(text: &str) -> bool {
    label::spelled(text).is_some_and(|(label, rest)| label.is_figure() && rest.is_empty())
}

/// Refuses a spreadsheet's cells that the grammar would pass over: in a text, a label with no
/// figure after it is only a word, but under a column's title it is a mistake.
pub fn check_cell(label: &str, values: &[&String]) -> Result<(), String> {
    // A spreadsheet makes a date of 1/2, and the creature can fight without its rating.
    if !is_figure_title(label) || ["CR", "XP"].contains(&label) {
        return Ok(());
    }
    match values {
        [one, other, ..] => {
            let (one, other) = (excerpt(one), excerpt(other));
            Err(format!("{label} is given twice, as `{one}` and as `{other}`"))
        }
        [value] if !figure::fills_cell(value) => {
            Err(format!("{label} is `{}`, which is not a number", excerpt(value)))
        }
        _ => Ok(()),
    }
}

/// The start of a text, to quote in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// At most this many bytes of the start. Looking no further ahead keeps the grammar linear.
fn near(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}
