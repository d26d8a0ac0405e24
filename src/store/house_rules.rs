//! The GM's own rule tables, from the `rules` folder of the settings.
//!
//! A file there has the path of the one in `assets/` that it changes, and may carry a name of its
//! own after a dot: `pathfinder/conditions.ron`, `systems.Grim.ron`.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::folder::{make_folder, ron_files};
use super::text::{self, LARGEST_SETTING};
use super::{Home, Mistake, StoreError};
use crate::dice::LARGEST_FIGURE;
use crate::model::{Effect, Slug};
use crate::rules::anatomy::{Anatomy, PROFILES};
use crate::rules::assets::{self, HouseRule};
use crate::rules::{catalog, torn_asunder};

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
                "there is no table `{}`: name the file as the one in assets/ that it changes",
                file.table
            );
            return Err(Mistake { line: 1, column: 1, message }.in_file(&file.path));
        };
        verdicts
            .swap_remove(found)
            .1
            .map_err(|error| Mistake::of(&file.text, error).in_file(&file.path))?;
    }
    let Some((trail, message)) = first_flaw() else { return Ok(()) };
    let file = files
        .iter()
        .rfind(|file| trail.iter().all(|piece| file.text.contains(piece)))
        .unwrap_or(&files[0]);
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

/// What is well-formed and still wrong, with the pieces of text that lead to it.
fn first_flaw() -> Option<(Vec<String>, String)> {
    let defined = catalog::all()
        .flat_map(|(name, it)| [&it.effects, &it.used, &it.ends].map(|effects| (name, effects)));
    let cells = torn_asunder::entry_names().flat_map(|name| {
        let cells = torn_asunder::boxes(name).into_iter().flatten().flatten();
        cells.map(move |cell| (name, &cell.effects))
    });
    let in_effects = |(name, effects): (&Slug, &Vec<Effect>)| {
        let (piece, message) = flaw_in(&serde_json::to_value(effects).ok()?)?;
        Some((vec![name.to_string(), piece], format!("{name}: {message}")))
    };
    let in_body = |name: &Slug| {
        let body = crate::model::Body::new(name);
        let parts = Anatomy::of(&body).parts;
        let message =
            match parts.iter().map(|part| part.entry()).find(|it| !torn_asunder::is_entry(it)) {
                Some(entry) => format!("{name}: there is no wound entry `{entry}`"),
                None if parts.is_empty() => format!("{name}: a body needs at least one part"),
                None => return None,
            };
        Some((vec![name.to_string()], message))
    };
    defined.chain(cells).find_map(in_effects).or_else(|| PROFILES.keys().find_map(in_body))
}

/// Looks through effects as plain data, so that it need not know how each kind nests.
fn flaw_in(effects: &Value) -> Option<(String, String)> {
    match effects {
        Value::Number(number)
            if number.as_i64().is_none_or(|it| it.abs() > LARGEST_FIGURE.into()) =>
        {
            Some((number.to_string(), format!("{number} is over the limit of {LARGEST_FIGURE}")))
        }
        Value::Array(items) => items.iter().find_map(flaw_in),
        Value::Object(fields) => fields.iter().find_map(|(kind, value)| {
            let last = value.as_array().and_then(|parts| parts.last()).unwrap_or(value);
            let named =
                last.as_str().filter(|_| matches!(&**kind, "As" | "Gain" | "For" | "Several"));
            let unknown = named.filter(|name| catalog::ongoing(name).is_none());
            unknown
                .map(|name| (name.to_owned(), format!("there is no condition `{name}`")))
                .or_else(|| flaw_in(value))
        }),
        _ => None,
    }
}
