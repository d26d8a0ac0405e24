//! What else 0.2.0 kept for a GM: the library, named mixes and settings.

use std::fs;
use std::path::Path;

use tempfile::TempDir;
use woundbook::app::{Session, Voice};
use woundbook::store::{Home, Library};
use woundbook::ui::Settings;

use super::kept::{entries, format_1, read_json, shows};

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for path in entries(from) {
        let target = to.join(path.file_name().unwrap());
        if path.is_dir() { copy(&path, &target) } else { _ = fs::copy(&path, target).unwrap() }
    }
}

fn old_home() -> (TempDir, Home) {
    let folder = TempDir::new().unwrap();
    copy(&format_1().join("home"), folder.path());
    let home = Home::under(folder.path());
    (folder, home)
}

#[test]
fn library_creatures_join_with_their_figures_and_their_text() {
    let (folder, home) = old_home();
    let mut session = Session::open(&folder.path().join("a.ron"), home, Some(1), || {}).unwrap();
    let then = read_json(&folder.path().join("library.json"));
    for creature in then["creatures"].as_array().unwrap() {
        session.run(&format!("add {}", creature["name"]), Voice::default()).unwrap();
    }
    shows(session.encounter(), &then, "library");
    assert!(session.encounter().creatures.iter().all(|it| it.sheet.text.contains('\n')));
}

#[test]
fn a_library_file_takes_the_new_format_only_when_it_is_kept_and_a_newer_one_is_refused() {
    let (_folder, home) = old_home();
    let read = || Library::new(home.library()).entry("Fen Warden").unwrap().sheet();
    let file = home.library().join("Fen Warden.ron");
    let (old, sheet) = (fs::read_to_string(&file).unwrap(), read().unwrap());
    assert_eq!(fs::read_to_string(&file).unwrap(), old);

    Library::new(home.library()).keep(&sheet).unwrap();
    let new = fs::read_to_string(&file).unwrap();
    assert!(new.starts_with("(version: 2, sheet: ("));
    for text in [&old, &new] {
        fs::write(&file, text.replace('\n', "\r\n")).unwrap();
        assert_eq!(read().unwrap(), sheet);
    }
    fs::write(&file, new.replace("version: 2, sheet", "version: 3, creature")).unwrap();
    assert!(read().unwrap_err().to_string().contains("newer version"));
}

#[test]
fn settings_and_the_choice_of_dice_still_read() {
    let (_folder, home) = old_home();
    assert!(home.asks().unwrap().foe_d20s);
    assert_eq!(Settings::read(&home).mistake, None);
}

/// House rules are laid once in a process, so this takes the real program.
#[cfg(target_os = "linux")]
#[test]
fn a_named_mix_can_be_chosen() {
    let folder = TempDir::new().unwrap();
    copy(&format_1().join("home/config"), &folder.path().join("woundbook"));
    fs::write(folder.path().join("script"), "rules grim-and-gritty").unwrap();
    let mut program = std::process::Command::new(env!("CARGO_BIN_EXE_woundbook"));
    program
        .args(["run", "a.ron", "script"])
        .current_dir(&folder)
        .env("XDG_CONFIG_HOME", folder.path());
    assert_eq!(program.output().unwrap().stdout, b"Rules: grim-and-gritty\n");
}
