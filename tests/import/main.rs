//! The importer, from text and files to sheets. Every creature here is invented.
#![cfg(test)]

mod bodies;
mod builders;
mod files;
mod grammar;
mod layouts;
mod namesakes;
mod notes;
mod old_library;
mod paragraphs;
mod records;
mod second_edition;
mod specials;
mod spells;
mod tables;
mod zipped;

use itertools::Itertools;
use woundbook::import::{Import, Imported, read_text};
use woundbook::model::Sheet;
use woundbook::rules::engine::attack_notation;

/// A block in the standard layout, with something of everything.
const WARDEN: &str = include_str!("samples/fen-warden.txt");

/// The one creature in a text that has no problems.
fn one(text: &str) -> Imported {
    let import = read_text(text).unwrap();
    assert_eq!(import.problems, []);
    import.creatures.into_iter().exactly_one().unwrap()
}

/// A sheet without the text, which differs from layout to layout.
fn figures(text: &str) -> Sheet {
    Sheet { text: String::new(), ..one(text).sheet }
}

/// A small creature with these lines below its hit points.
fn with(lines: &str) -> Imported {
    one(&format!("Pup CR 1\nN Small animal\nAC 12\nhp 5\n{lines}"))
}

/// Hard wraps, as a copy from a PDF has them.
fn wrapped(text: &str, width: usize) -> String {
    let wrap = |line: &str| {
        let words = line.split(' ').map(str::to_owned);
        let fits = |line: &str, word: &str| line.len() + word.len() < width;
        let mut lines = words.coalesce(|line, word| {
            if fits(&line, &word) { Ok(format!("{line} {word}")) } else { Err((line, word)) }
        });
        lines.join("\n")
    };
    text.lines().map(wrap).join("\n")
}

fn attacks(sheet: &Sheet) -> String {
    let kinds = sheet.attacks.chunk_by(|one, next| one.kind == next.kind);
    kinds.map(attack_notation::line).join(", ")
}

fn names(import: &Import) -> Vec<&str> {
    import.creatures.iter().map(|creature| &*creature.sheet.name).collect()
}

fn problems(import: &Import) -> Vec<String> {
    import.problems.iter().map(ToString::to_string).collect()
}

fn refusal(text: &str) -> String {
    read_text(text).unwrap_err().to_string()
}
