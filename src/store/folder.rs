//! Folders of RON files, and the names that the files go by.

use std::path::{Path, PathBuf};
use std::{fs, iter};

use super::StoreError;

pub(super) fn make_folder(folder: &Path) -> Result<(), StoreError> {
    fs::create_dir_all(folder).map_err(|cause| StoreError::writing(folder, cause))
}

pub(super) fn ron_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron"))).collect()
}

/// The path of the first of `name`, `name 2`, `name 3`... that nothing has, not even a dead link.
pub(super) fn first_free(name: &str, path_of: impl Fn(&str) -> PathBuf) -> PathBuf {
    let numbered = (2..).map(|copy| path_of(&format!("{name} {copy}")));
    let mut paths = iter::once(path_of(name)).chain(numbered);
    paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}

/// Characters that some file system forbids, and the one that escapes them.
const ESCAPED: &str = "%/\\:*?\"<>|";

/// A file name that gives `name` back through [`name_of`], and stays inside its folder.
pub fn file_name(name: &str) -> String {
    let escaped = name
        .chars()
        .map(|c| if ESCAPED.contains(c) { format!("%{:02X}", c as u8) } else { c.into() });
    escaped.collect::<String>() + ".ron"
}

pub fn name_of(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    if !stem.contains('%') {
        return stem;
    }
    ESCAPED
        .chars()
        .rev()
        .fold(stem, |name, c| name.replace(&format!("%{:02X}", c as u8), &c.to_string()))
}
