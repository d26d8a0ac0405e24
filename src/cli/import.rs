//! `woundbook import`: files into the library, or into JSON.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use color_eyre::eyre::Result;

use super::{say, unless_closed, warn};
use crate::export::json;
use crate::import::{self, Imported};
use crate::store::{Home, Library};

/// Past this many, only a count is printed.
const MOST_LISTED: usize = 40;

/// Fails if any file gave nothing. A bad row among good ones is reported, and is no failure.
pub fn import(home: &Home, files: &[PathBuf], as_json: bool) -> Result<ExitCode> {
    let (mut creatures, mut code) = (Vec::new(), ExitCode::SUCCESS);
    for file in files {
        progress(&format!("Reading {}", file.display()));
        let read = import::read_path(file);
        progress("");
        match read {
            Ok(import) => {
                import
                    .problems
                    .iter()
                    .for_each(|problem| warn(format_args!("{}: {problem}", file.display())));
                creatures.extend(import.creatures);
            }
            Err(error) => {
                warn(format_args!("{}: {error}", file.display()));
                code = ExitCode::FAILURE;
            }
        }
    }
    let mut out = BufWriter::new(io::stdout());
    if as_json {
        let sheets = creatures.into_iter().map(|Imported { sheet, doubts }| {
            let mut value = json::sheet(sheet);
            value["doubts"] = doubts.into();
            value.to_string()
        });
        say(&mut out, format_args!("[{}]", itertools::join(sheets, ",\n")))?;
    } else if !creatures.is_empty() && !store(home, creatures, &mut out)? {
        code = ExitCode::FAILURE;
    }
    unless_closed(out.flush())?;
    Ok(code)
}

/// Says whether every creature is now in the library.
fn store(home: &Home, creatures: Vec<Imported>, out: &mut impl Write) -> Result<bool> {
    let (mut library, total) = (Library::new(home.library()), creatures.len());
    let (mut new, mut known, mut doubtful) = (0, 0, 0);
    for (index, Imported { sheet, doubts }) in creatures.into_iter().enumerate() {
        if index % 200 == 199 {
            progress(&format!("Storing {index} of {total}"));
        }
        let Ok(stored) = library.import(sheet).map_err(warn) else { continue };
        *(if stored.is_new { &mut new } else { &mut known }) += 1;
        doubtful += usize::from(stored.is_new && !doubts.is_empty());
        if total <= MOST_LISTED {
            say(
                out,
                format_args!(
                    "{}{}",
                    stored.name,
                    if stored.is_new { "" } else { " (already there)" }
                ),
            )?;
            doubts.iter().try_for_each(|doubt| say(out, format_args!("  ? {doubt}")))?;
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
