//! The GM's own rule tables, from the `rules` folder of the settings.
//!
//! A file there has the path of the one in `assets/` that it changes, and may carry a name of its
//! own after a dot: `pathfinder/conditions.ron`, `systems.Grim.ron`.

use std::fs;
use std::path::{Path, PathBuf};

use super::folder::{make_folder, ron_files};
use super::text::{self, LARGEST_SETTING};
use super::{Home, Mistake, StoreError};
use crate::rules::assets::{self, HouseRule};
use crate::rules::validate::{self, Flaw};

struct File {
    path: PathBuf,
    table: String,
    text: String,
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
        Ok(File { text: text::read(&path, LARGEST_SETTING)?, table, path })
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
    let rules =
        files.iter().map(|file| HouseRule { table: file.table.clone(), text: file.text.clone() });
    assets::set_house_rules(rules.collect());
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
        verdicts
            .swap_remove(found)
            .1
            .map_err(|error| Mistake::of(&file.text, error).in_file(&file.path))?;
    }
    let Err((table, Flaw { trail, message })) = validate::check_tables() else { return Ok(()) };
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
