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

/// A file name that gives `name` back through [`name_of`], and stays inside its folder. It is the
/// same on every system, so that a folder can be shared between them.
pub fn file_name(name: &str) -> String {
    let is_device = is_device(name);
    let escape = |(at, c): (usize, char)| match is_escaped(c) || is_device && at == 0 {
        true => format!("%{:02X}", c as u8),
        false => c.into(),
    };
    name.char_indices().map(escape).collect::<String>() + ".ron"
}

pub fn name_of(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut pieces = stem.split('%');
    let mut name = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        // A `%` that `file_name` would not have written is the GM's own, and stays.
        let unescaped = piece.split_at_checked(2).and_then(|(code, rest)| {
            let c = char::from(u8::from_str_radix(code, 16).ok()?);
            let text = format!("{c}{rest}");
            let is_ours = is_escaped(c) || name.is_empty() && is_device(&text);
            (is_ours && format!("{:02X}", c as u8) == code).then_some(text)
        });
        name += &unescaped.unwrap_or_else(|| format!("%{piece}"));
    }
    name
}

fn is_escaped(c: char) -> bool {
    c < ' ' || ESCAPED.contains(c)
}

/// Windows takes these names for devices, in any case and whatever follows a dot.
fn is_device(name: &str) -> bool {
    let stem =
        name.split('.').next().unwrap_or_default().trim_end_matches(' ').to_ascii_uppercase();
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
    ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&&*stem)
        || port.is_some_and(|it| it.chars().count() == 1 && "0123456789¹²³".contains(it))
}
