//! The GM's own rule tables, from the `rules` folder of the settings.
//!
//! A file there has the path of the one in `assets/` that it changes, and may carry a name of its
//! own after a dot: `pathfinder/conditions.ron`, `systems.Grim.ron`.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::folder::{make_folder, ron_files};
use super::text::{self, LARGEST_SETTING};
use super::{Home, Mistake, StoreError, replacements};
use crate::rules::engine::assets::rule_tables;
use crate::rules::engine::validate::Flaw;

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
    let shown = paths.into_iter().filter(|path| !super::name_of(path).starts_with('.'));
    shown.map(read).filter_ok(|file| !text::is_blank(&file.text)).collect()
}

/// Lays the house rules over the built-in tables, and checks them all. Playing on under other
/// rules than the GM wrote would be worse than stopping.
pub fn install(home: &Home) -> Result<(), StoreError> {
    let files = files(&home.house_rules())?;
    if let Some(file) = files.iter().find(|file| rule_tables().all(|it| it.path() != file.table)) {
        let message = match replacements::of_table(&file.table) {
            Some(now) => format!("the table `{}` is now `{now}`: move the file", file.table),
            None => format!(
                "there is no table `{}` among the rules: name the file as the one in assets/ that it changes",
                file.table
            ),
        };
        return Err(Mistake { line: 1, column: 1, message }.in_file(&file.path));
    }
    for table in rule_tables() {
        let own = files.iter().filter(|file| file.table == table.path()).collect_vec();
        let texts = own.iter().map(|file| &*file.text).collect_vec();
        if let Some(Err((index, error))) = (!own.is_empty()).then(|| table.install(&texts)) {
            let advice = replacements::advice(texts[index], &error);
            let mistake = Mistake::of(texts[index], error);
            let message = advice.unwrap_or(mistake.message);
            return Err(Mistake { message, ..mistake }.in_file(&own[index].path));
        }
    }
    // One table's rows name another's, so a house rule can spoil a table that it does not touch.
    for table in rule_tables().filter(|_| !files.is_empty()) {
        if let Err(Flaw { trail, message }) = table.check() {
            let likeness = |file: &&File| {
                (trail.iter().all(|piece| file.text.contains(piece)), file.table == table.path())
            };
            let file = files.iter().max_by_key(likeness).unwrap_or(&files[0]);
            return Err(Mistake::along(&file.text, &trail, message).in_file(&file.path));
        }
    }
    Ok(())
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
