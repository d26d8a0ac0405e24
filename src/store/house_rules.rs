//! The GM's own rule tables, from the `rules` folder of the settings.
//!
//! A file there has the path of the one in `assets/` that it changes, and may carry a name of its
//! own after a dot: `pathfinder/conditions.ron`, `systems.Grim.ron`.

use std::fs;
use std::path::{Path, PathBuf};

use ron::error::SpannedError;

use super::folder::{make_folder, ron_files};
use super::format1::{self, Printed};
use super::text::{self, LARGEST_SETTING};
use super::{Home, Mistake, StoreError};
use crate::rules::assets::{self, HouseRule};
use crate::rules::soundness::{self, Flaw};

struct File {
    path: PathBuf,
    table: String,
    text: String,
    /// Woundbook writes named mixes itself, so an older one has to be brought up to date.
    migrated: Option<Printed>,
}

impl File {
    fn rule(&self) -> HouseRule {
        let text = self.migrated.as_ref().map_or(&*self.text, Printed::text);
        HouseRule { table: self.table.clone(), text: text.to_owned() }
    }

    fn mistake(&self, error: SpannedError) -> StoreError {
        let mistake = match &self.migrated {
            Some(printed) => printed.place_in(&self.text, Mistake::of(printed.text(), error)),
            None => Mistake::of(&self.text, error),
        };
        mistake.in_file(&self.path)
    }
}

fn files(folder: &Path) -> Result<Vec<File>, StoreError> {
    let inner = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths = ron_files(folder);
    paths.extend(inner.flat_map(|inner| ron_files(&inner)));
    paths.sort();
    let read = |path: PathBuf| {
        let relative =
            path.strip_prefix(folder).unwrap_or(&path).to_string_lossy().replace('\\', "/");
        let table = relative.split('.').next().unwrap_or_default().to_lowercase();
        let text = text::read(&path, LARGEST_SETTING)?;
        let migrated = (table == "systems").then(|| format1::mixes(&text)).transpose();
        Ok(File { migrated: migrated.map_err(|it| it.in_file(&path))?, text, table, path })
    };
    // An editor's lock or swap file is hidden, and is no rule.
    paths.into_iter().filter(|path| !super::name_of(path).starts_with('.')).map(read).collect()
}

/// Lays the house rules over the built-in tables, and checks them all. `load_tables` must touch
/// every table. Playing on under other rules than the GM wrote would be worse than stopping.
pub fn install(home: &Home, load_tables: impl FnOnce()) -> Result<(), StoreError> {
    let files = files(&home.house_rules())?;
    if files.is_empty() {
        return Ok(());
    }
    assets::set_house_rules(files.iter().map(File::rule).collect());
    load_tables();
    let mut verdicts = assets::take_verdicts();
    for (index, file) in files.iter().enumerate() {
        let Some(found) = verdicts.iter().position(|&(of, _)| of == index) else {
            let message = format!(
                "there is no table `{}` among the rules: name the file as the one in assets/ that \
                 it changes, which is systems.ron, weapons.ron or one in a rule system's folder",
                file.table
            );
            return Err(Mistake { line: 1, column: 1, message }.in_file(&file.path));
        };
        verdicts.swap_remove(found).1.map_err(|error| file.mistake(error))?;
    }
    let Err((table, Flaw { trail, message })) = soundness::check_tables() else { return Ok(()) };
    let likeness = |file: &&File| {
        (file.table.starts_with(table), trail.iter().all(|piece| file.text.contains(piece)))
    };
    let file = files.iter().max_by_key(likeness).unwrap_or(&files[0]);
    Err(Mistake::along(&file.text, &trail, message).in_file(&file.path))
}

/// Adds one more file of rules for `table`, under a name of the GM's.
pub fn add(
    home: &Home,
    table: &str,
    name: &str,
    rules: &impl serde::Serialize,
) -> Result<PathBuf, StoreError> {
    make_folder(&home.house_rules())?;
    let path = home.house_rules().join(super::file_name(&format!("{table}.{name}")));
    text::write(&path, &text::pretty(&path, rules)?)?;
    Ok(path)
}
