//! `woundbook export`: tracker sheets and the log.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use color_eyre::eyre::Result;

use crate::export::sheets::{self, Edition, Format};
use crate::model::Encounter;
use crate::store;

#[derive(Args)]
pub struct Export {
    /// The encounter to export.
    #[arg(required_unless_present = "blank")]
    file: Option<PathBuf>,
    /// What to write it as.
    #[arg(long, value_enum, default_value_t = Extension::Html)]
    format: Extension,
    /// Only what the players may see.
    #[arg(long, conflicts_with = "blank")]
    players: bool,
    /// An empty sheet for each body, under the encounter's rules or the default ones.
    #[arg(long)]
    blank: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Extension {
    Html,
    #[value(alias = "markdown")]
    Md,
}

impl Export {
    pub fn render(&self) -> Result<String> {
        let format = match self.format {
            Extension::Html => Format::Html,
            Extension::Md => Format::Markdown,
        };
        let Some(file) = self.file.as_ref().filter(|_| !self.blank) else {
            let encounter = self.file.as_deref().map_or(Ok(Encounter::default()), store::read)?;
            return Ok(sheets::render("", &encounter, &[], format, Edition::Blank));
        };
        let edition = if self.players { Edition::Players } else { Edition::Gm };
        let whole = store::read_whole(file)?;
        Ok(sheets::render(&store::name_of(file), &whole.encounter, &whole.log, format, edition))
    }
}
