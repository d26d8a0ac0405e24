//! The command line. Errors become messages and exit codes here.

mod export;
mod import;
mod manuals;
mod run;
mod serve;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};

use crate::export::json;
use crate::export::plain;
use crate::players::{Followed, Scene};
use crate::store::{self, Home};
use crate::text::printable;
use crate::ui;

/// A combat tracker for fights with critical-wound rules.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    /// The encounter to open or start. Without it, the last one is resumed.
    file: Option<PathBuf>,
    /// Roll the same dice every time.
    #[arg(long)]
    seed: Option<u64>,
    #[command(subcommand)]
    command: Option<Job>,
}

#[derive(Subcommand)]
enum Job {
    /// Apply command lines to an encounter and print the log.
    Run {
        /// The encounter, which is started if need be.
        file: PathBuf,
        /// The commands, one to a line. Standard input by default.
        script: Option<PathBuf>,
        /// Roll the same dice every time.
        #[arg(long)]
        seed: Option<u64>,
    },
    /// Print an encounter, even one that is open elsewhere.
    Show {
        /// The encounter to print.
        file: PathBuf,
        /// Print it as JSON.
        #[arg(long)]
        json: bool,
    },
    /// Show the players' view, and follow the encounter as it is played.
    Watch {
        /// The encounter to follow. Without it, whichever was opened last.
        file: Option<PathBuf>,
        /// Print the view as text, and exit.
        #[arg(long)]
        once: bool,
    },
    /// Serve the players' view to browsers on the local network.
    Serve(serve::Serve),
    /// Print tracker sheets and the log, as a web page or as Markdown.
    Export(export::Export),
    /// Add the creatures in files or folders to your library.
    Import {
        /// Stat blocks, spreadsheets, portfolios, or folders of them.
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// Store nothing, and print them as a JSON list.
        #[arg(long)]
        json: bool,
    },
    /// Print a script that makes a shell complete these commands.
    Completions {
        /// The shell that is to read it.
        shell: clap_complete::Shell,
    },
    /// Print the man page.
    Man,
}

pub fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        // clap would quote a wrong argument as it is, and a shell makes arguments of files' names.
        Err(misuse) if misuse.use_stderr() => {
            _ = say(&mut io::stderr(), misuse.to_string().trim_end());
            return ExitCode::from(2);
        }
        Err(help) => help.exit(),
    };
    dispatch(cli).map_err(warn).unwrap_or(ExitCode::FAILURE)
}

fn dispatch(cli: Cli) -> Result<ExitCode> {
    // Past a file size limit a write should fail, as on a full disk, and not end the program.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default())?;
    let home = || Home::usual().context("there is no home folder for settings: set HOME");
    if let Ok(home) = home() {
        store::house_rules::install(&home)?;
        store::spells::open(&home);
    }
    let followed = |file: Option<PathBuf>| match file {
        Some(file) => Ok(Followed::File(file)),
        None => home().map(Followed::Last),
    };
    let out = &mut io::stdout();
    match cli.command {
        None => ui::run(home()?, cli.file, cli.seed)?,
        Some(Job::Run { file, script, seed }) => run::run(home()?, &file, script.as_deref(), seed)?,
        Some(Job::Import { files, json }) => return import::import(&home()?, &files, json),
        Some(Job::Show { file, json: true }) => say(out, json::encounter(&store::read(&file)?))?,
        Some(Job::Show { file, json: false }) => say(out, plain::encounter(&store::read(&file)?))?,
        Some(Job::Watch { file, once: false }) => ui::watch::run(&home()?, followed(file)?)?,
        Some(Job::Watch { file, once: true }) => say(out, Scene::read(&followed(file)?.path()?)?)?,
        Some(Job::Serve(serve)) => serve.run(&home()?)?,
        Some(Job::Export(export)) => export.run()?,
        Some(Job::Completions { shell }) => print(&manuals::completions(shell))?,
        Some(Job::Man) => print(&manuals::man_page()?)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Prints a line. A reader that has seen enough, as `head` does, is no error.
fn say(out: &mut impl Write, text: impl Display) -> io::Result<()> {
    unless_closed(writeln!(out, "{}", printable(&text.to_string())))
}

/// Prints the program's own text as it is, tabs and all.
fn print(bytes: &[u8]) -> io::Result<()> {
    unless_closed(io::stdout().write_all(bytes))
}

fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    written.or_else(
        |error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) },
    )
}

fn warn(text: impl Display) {
    _ = say(&mut io::stderr(), format_args!("woundbook: {text}"));
}
