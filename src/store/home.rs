//! Where a GM's own files live.

use std::fs;
use std::path::{Path, PathBuf};

use directories::ProjectDirs;

use super::folder::{file_name, first_free, make_folder, ron_files};
use super::text::{self, LARGEST_SETTING};
use super::{StoreError, if_any};
use crate::model::Encounter;
use crate::rules::Asks;

#[derive(Clone, Debug)]
pub struct Home {
    config: PathBuf,
    data: PathBuf,
}

impl Home {
    /// The platform's usual folders. There are none for a user without a home folder.
    pub fn usual() -> Option<Self> {
        let folders = ProjectDirs::from("", "", "woundbook")?;
        Some(Self { config: folders.config_dir().into(), data: folders.data_dir().into() })
    }

    pub fn under(folder: &Path) -> Self {
        Self { config: folder.join("config"), data: folder.join("data") }
    }

    pub fn settings(&self) -> PathBuf {
        self.config.join("settings.ron")
    }

    pub fn house_rules(&self) -> PathBuf {
        self.config.join("rules")
    }

    pub fn library(&self) -> PathBuf {
        self.data.join("library")
    }

    pub fn spells(&self) -> PathBuf {
        self.data.join("spells")
    }

    pub fn encounters(&self) -> PathBuf {
        self.data.join("encounters")
    }

    /// The saves in the encounters folder, the most recently played first.
    pub fn saves(&self) -> Vec<PathBuf> {
        let mut saves = ron_files(&self.encounters());
        let played = |path: &PathBuf| path.metadata().and_then(|it| it.modified()).ok();
        saves.sort_by_cached_key(|path| (std::cmp::Reverse(played(path)), path.clone()));
        saves
    }

    /// The path of the save with this name, in a folder that is made if need be.
    pub fn save_named(&self, name: &str) -> Result<PathBuf, StoreError> {
        make_folder(&self.encounters())?;
        Ok(self.encounters().join(file_name(name)))
    }

    /// Saves the encounter under `name`, or under `name 2` if that is taken.
    pub fn add_save(&self, name: &str, encounter: &Encounter) -> Result<PathBuf, StoreError> {
        make_folder(&self.encounters())?;
        let path = first_free(name, |name| self.encounters().join(file_name(name)));
        super::write_new(&path, encounter).map(|()| path)
    }

    /// The file that names the encounter that was open last.
    pub fn note_of_last(&self) -> PathBuf {
        self.data.join("last-encounter")
    }

    /// The encounter that was open last, if it is still there.
    pub fn last(&self) -> Option<PathBuf> {
        let path = text::read(&self.note_of_last(), LARGEST_SETTING).ok()?;
        Some(PathBuf::from(path)).filter(|path| path.is_file())
    }

    /// Only a convenience, so it is neither synced nor worth an error.
    pub fn remember(&self, path: &Path) {
        let Ok(path) = std::path::absolute(path) else { return };
        if self.last().as_ref() != Some(&path) && make_folder(&self.data).is_ok() {
            _ = fs::write(self.note_of_last(), path.as_os_str().as_encoded_bytes());
        }
    }

    /// The secret part of the players' address, as it was last kept.
    pub fn token(&self) -> Result<Option<String>, StoreError> {
        if_any(text::read(&self.data.join("players-token"), LARGEST_SETTING))
    }

    pub fn set_token(&self, token: &str) -> Result<(), StoreError> {
        make_folder(&self.data)?;
        let path = self.data.join("players-token");
        // A file that is replaced keeps its permissions, so the first is made for its owner alone.
        let mut first = fs::File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut first, 0o600);
        _ = first.write(true).create_new(true).open(&path);
        text::write(&path, token)
    }

    pub fn asks(&self) -> Result<Asks, StoreError> {
        let path = self.config.join("dice.ron");
        let read = if_any(text::read(&path, LARGEST_SETTING))?;
        read.map_or_else(|| Ok(Asks::default()), |text| text::parse(&path, &text))
    }

    pub fn set_asks(&self, asks: Asks) -> Result<(), StoreError> {
        // A file with a mistake in it is the GM's to correct, not ours to replace.
        self.asks()?;
        make_folder(&self.config)?;
        let path = self.config.join("dice.ron");
        let body = text::pretty(&path, &asks)?;
        let legend = "// true: Woundbook asks for this roll. false: it rolls.";
        text::write(&path, &format!("{legend}\n{body}\n"))
    }
}
