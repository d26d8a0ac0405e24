//! `woundbook export`: tracker sheets and the log.

use std::io::{self, BufWriter, Write};
use std::iter;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::{unless_closed, warn};
use crate::export::sheets::{self, Edition, Format};
use crate::model::Encounter;
use crate::store;
use crate::text::log::Steps;

#[derive(Args)]
pub struct Export {
    /// The encounter to export.
    #[arg(required_unless_present = "blank")]
    file: Option<PathBuf>,
    /// What to write it as.
    #[arg(long, value_enum, default_value_t = Format::Html)]
    format: Format,
    /// Only what the players may see.
    #[arg(long, conflicts_with = "blank")]
    players: bool,
    /// An empty sheet for each body, under the encounter's rules or the default ones.
    #[arg(long)]
    blank: bool,
}

impl Export {
    pub fn run(&self) -> Result<()> {
        let Some(file) = self.file.as_ref().filter(|_| !self.blank) else {
            let encounter = self.file.as_deref().map_or(Ok(Encounter::default()), store::read)?;
            return Ok(self.print("", &encounter, iter::empty(), Edition::Blank)?);
        };
        let edition = if self.players { Edition::Players } else { Edition::Gm };
        let archive = store::read_archive(file)?;
        self.print(&store::name_of(file), &archive.encounter, archive.steps(), edition)?;
        if let Some(fault) = archive.into_fault() {
            warn(format_args!("part of the log is left out. {fault}"));
        }
        Ok(())
    }

    fn print(
        &self,
        title: &str,
        encounter: &Encounter,
        log: impl Steps,
        edition: Edition,
    ) -> io::Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        let written = sheets::write(&mut out, title, encounter, log, self.format, edition);
        unless_closed(written.and_then(|()| writeln!(out)).and_then(|()| out.flush()))
    }
}
