//! Whatever a release has stored opens, whole, in every later one.
//!
//! `tests/saves/N/` holds saves and journals of format N as that release wrote them, each with the
//! figures that it showed. They are never regenerated.
#![cfg(test)]

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use tempfile::TempDir;
use woundbook::export::json;
use woundbook::model::Encounter;
use woundbook::store::{self, SaveFile};

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

/// A later release may show more, but nothing else.
fn includes(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(key, it)| now.get(key).is_some_and(|now| includes(now, it)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| includes(now, then))
        }
        _ => now == then,
    }
}

#[test]
fn every_kept_save_opens_with_its_figures_and_its_whole_history() {
    let kept = entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves"))
        .flat_map(|format| entries(&format));
    let kept: Vec<_> = kept.filter(|path| path.extension().is_some_and(|it| it == "ron")).collect();
    assert!(!kept.is_empty());
    for original in kept {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("kept.ron");
        for extension in ["ron", "ron.journal"] {
            fs::copy(original.with_extension(extension), path.with_extension(extension)).unwrap();
        }
        let shown: Value =
            serde_json::from_slice(&fs::read(original.with_extension("json")).unwrap()).unwrap();
        let mut save = SaveFile::open(&path, || {}).unwrap();
        let (opened, steps) =
            (save.encounter().clone(), store::read_whole(&path).unwrap().log.len());
        assert!(
            save.notice().is_none() && includes(&json::encounter(&opened), &shown),
            "{}",
            original.display()
        );

        assert_eq!(std::iter::from_fn(|| save.undo().unwrap()).count(), steps);
        assert!(steps > 5 && save.encounter() == &Encounter::default());
        (0..steps).for_each(|_| _ = save.redo().unwrap());
        assert_eq!(save.encounter(), &opened);
    }
}
