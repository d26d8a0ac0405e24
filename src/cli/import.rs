//! `woundbook import`: files into the library, or into JSON.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::{say, unless_closed, warn};
use crate::export::json;
use crate::import::{self, Imported};
use crate::model::Side;
use crate::store::{self, Home, Library};

/// Past this many, only a count is printed.
const MOST_LISTED: usize = 40;

/// Fails if any file gave nothing. A bad row among good ones is reported, and is no failure.
pub fn import(home: &Home, files: &[PathBuf], as_json: bool) -> Result<ExitCode> {
    let (mut creatures, mut spells, mut code) = (Vec::new(), Vec::new(), ExitCode::SUCCESS);
    for file in files {
        progress(&format!("Reading {}", file.display()));
        let read = import::read_path(file);
        progress("");
        match read {
            Ok(import) => {
                let problems = import.problems.iter().map(ToString::to_string);
                let notices = problems.chain(import.remarks);
                notices.for_each(|notice| warn(format_args!("{}: {notice}", file.display())));
                creatures.extend(import.creatures);
                spells.extend(import.spells);
            }
            Err(error) => {
                warn(format_args!("{}: {error}", file.display()));
                code = ExitCode::FAILURE;
            }
        }
    }
    let mut out = BufWriter::new(io::stdout());
    match spells.len() {
        0 => {}
        count if as_json => {
            warn(format_args!("{count} spells were read, which --json does not list"))
        }
        count => {
            store::spells::keep(home, spells)?;
            say(&mut out, format_args!("{count} spells kept in {}", home.spells().display()))?;
        }
    }
    if as_json {
        print_json(creatures, &mut out)?;
    } else if !creatures.is_empty() && !store(home, creatures, &mut out)? {
        code = ExitCode::FAILURE;
    }
    unless_closed(out.flush())?;
    Ok(code)
}

/// A line for each creature, written as it is made.
fn print_json(creatures: Vec<Imported>, out: &mut impl Write) -> Result<()> {
    let last = creatures.len().saturating_sub(1);
    if creatures.is_empty() {
        say(out, "[]")?;
    }
    for (index, Imported { sheet, doubts }) in creatures.into_iter().enumerate() {
        let mut value = json::sheet(sheet);
        value["doubts"] = doubts.into();
        let (before, after) =
            (if index == 0 { "[" } else { "" }, if index == last { "]" } else { "," });
        say(out, format_args!("{before}{value}{after}"))?;
    }
    Ok(())
}

/// Says whether every creature is now in the library.
fn store(home: &Home, creatures: Vec<Imported>, out: &mut impl Write) -> Result<bool> {
    let (mut library, total) = (Library::new(home.library()), creatures.len());
    let (mut new, mut known, mut doubtful) = (0, 0, 0);
    for (index, Imported { sheet, doubts }) in creatures.into_iter().enumerate() {
        if index % 200 == 199 {
            progress(&format!("Storing {index} of {total}"));
        }
        let side = if sheet.side == Side::Party { " (party)" } else { "" };
        let Ok(stored) = library.import(sheet).map_err(warn) else { continue };
        *(if stored.is_new { &mut new } else { &mut known }) += 1;
        doubtful += usize::from(stored.is_new && !doubts.is_empty());
        if total <= MOST_LISTED {
            let again = if stored.is_new { "" } else { " (already there)" };
            say(out, format_args!("{}{side}{again}", stored.name))?;
            doubts.iter().try_for_each(|doubt| say(out, format_args!("  ? {doubt}")))?;
        }
        if let Some(remark) = stored.remark {
            say(out, format_args!("{}{remark}", if total <= MOST_LISTED { "  " } else { "" }))?;
        }
    }
    progress("");
    say(out, format_args!("{new} added to {}, {known} already there", home.library().display()))?;
    if total > MOST_LISTED && doubtful > 0 {
        say(out, format_args!("{doubtful} have something doubtful: --json lists it"))?;
    }
    Ok(new + known == total)
}

/// One line on a terminal, which the next call replaces.
fn progress(text: &str) {
    if io::stderr().is_terminal() {
        _ = write!(io::stderr(), "\r\x1b[K{}", crate::text::printable(text));
    }
}
