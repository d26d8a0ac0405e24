//! Copies of the kept files, and the figures that they must give.

use std::fs;
use std::path::{Path, PathBuf};
use woundbook::rules::figures::{Figures, Source};

use serde_json::Value;
use tempfile::TempDir;
use woundbook::export::json;
use woundbook::model::Encounter;
use woundbook::store::SaveFile;

pub fn format_1() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves/1")
}

pub fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

pub fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// A kept save and its journal, copied to a folder of their own.
pub struct Kept {
    pub name: String,
    pub path: PathBuf,
    pub journal: PathBuf,
    pub figures: Value,
    pub past: Value,
    folder: TempDir,
}

impl Kept {
    pub fn all() -> impl Iterator<Item = Self> {
        let files = entries(format_1().parent().unwrap()).flat_map(|format| entries(&format));
        let saves: Vec<_> =
            files.filter(|it| it.extension().is_some_and(|it| it == "ron")).collect();
        assert!(saves.len() >= 19);
        saves.into_iter().map(|original| Self::copy(&original))
    }

    pub fn copy(original: &Path) -> Self {
        let folder = TempDir::new().unwrap();
        let [path, journal] = ["ron", "ron.journal"].map(|extension| {
            let copy = folder.path().join("kept").with_extension(extension);
            fs::write(&copy, fs::read(original.with_extension(extension)).unwrap()).unwrap();
            copy
        });
        let [figures, past] =
            ["json", "past.json"].map(|it| read_json(&original.with_extension(it)));
        Self { name: original.display().to_string(), path, journal, figures, past, folder }
    }

    pub fn open(&self) -> SaveFile {
        let save = SaveFile::open(&self.path, || {}).unwrap();
        assert_eq!(save.notice(), None, "{}", self.name);
        save
    }

    pub fn count(&self, what: &str) -> usize {
        self.past[what].as_u64().unwrap().try_into().unwrap()
    }

    /// Every file but the lock.
    pub fn contents(&self) -> Vec<Vec<u8>> {
        let mut files: Vec<_> = entries(self.folder.path()).collect();
        files.retain(|it| it.extension().is_none_or(|it| it != "lock"));
        files.sort();
        files.iter().map(|file| fs::read(file).unwrap()).collect()
    }
}

/// Figures that a corrected rule has changed: the save, part of the path, and the figure then
/// and now. An odd point of a penalty now counts for nothing, and a sling takes its wielder's Str.
const CORRECTED: [(&str, &str, &str, &str); 2] = [
    ("edited.ron", "creatures.1.skill_modifiers", "-5", "-4"),
    ("random-3.ron", "attacks.1.damage", "\"1d3-1\"", "\"1d3-2\""),
];

fn is_corrected(now: &Value, then: &Value, path: &str) -> bool {
    let (then, now) = (then.to_string(), now.to_string());
    CORRECTED
        .iter()
        .any(|it| path.contains(it.0) && path.contains(it.1) && (it.2, it.3) == (&*then, &*now))
}

/// A later release may show more keys, but every key that the old one showed must be the same.
#[track_caller]
pub fn shows(encounter: &Encounter, then: &Value, name: &str) {
    let mut now = json::encounter(encounter);
    // Two rules have been corrected since: anyone may aim a light weapon by Dex under the opposed
    // rules, and a leg that is struck under the old-school ones leaves MV 3.
    for (index, (id, _)) in encounter.lineup().into_iter().enumerate() {
        let figures = Figures::of(&encounter[id], &encounter.rules);
        if encounter[id].status.strikes.iter().any(|it| it.location.ends_with("leg")) {
            now["creatures"][index]["speed"] = then["creatures"][index]["speed"].clone();
        }
        for (nth, attack) in encounter[id].sheet.attacks.iter().enumerate() {
            let mut changes = figures.attack_bonus(attack, 0, 0).changes.into_iter();
            if let Some((_, gain)) = changes.find(|it| it.0 == Source::Named("finesse")) {
                let bonus = &mut now["creatures"][index]["attacks"][nth]["bonus"];
                *bonus = (bonus.as_i64().unwrap() - i64::from(gain)).into();
            }
        }
    }
    includes(&now, then, name);
}

#[track_caller]
fn includes(now: &Value, then: &Value, path: &str) {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            for (key, then) in then {
                includes(now.get(key).unwrap_or(&"absent".into()), then, &format!("{path}.{key}"));
            }
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            for (index, (now, then)) in now.iter().zip(then).enumerate() {
                includes(now, then, &format!("{path}.{index}"));
            }
        }
        _ if now != then && is_corrected(now, then, path) => {}
        _ => assert_eq!(now, then, "{path}"),
    }
}
