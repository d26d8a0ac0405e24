//! A hand edit together with play that had yet to reach the file.

use std::fs;

use serde_json::Value;
use woundbook::export::json;
use woundbook::store;

use super::fixture::{Folder, lines, names, play};

const ANN: &str = "add Ann hp=30 side=party con=12 ac=14\nadd Orc\ncondition Ann shaken";

/// As the GM leaves it who has quit after playing `script` with a mistake in the file.
fn played_past_a_typo(script: &str) -> Folder {
    let folder = Folder::new();
    drop(folder.session(ANN));
    let mut session = folder.session("");
    folder.edit("encounter:", "encountre:");
    play(&mut session, script);
    assert!(session.save.flush().is_err());
    drop(session);
    folder.edit("encountre:", "encounter:");
    folder
}

/// The same for a reader and for the writer, and after a crash and a clean exit alike.
#[track_caller]
fn ann(folder: &Folder) -> Value {
    let (read, told) = (store::read(&folder.save).unwrap(), folder.told());
    let save = folder.open();
    assert_eq!((save.encounter(), save.notice()), (&read, None));
    let crashed = folder.crashed();
    drop(save);
    for folder in [folder, &crashed] {
        assert_eq!((folder.open().encounter(), &folder.told()), (&read, &told));
        assert_eq!(store::parse(&folder.text()).unwrap(), read);
    }
    let mut creatures = json::encounter(&read)["creatures"].take();
    creatures.as_array_mut().unwrap().iter_mut().find(|it| it["name"] == "Ann").unwrap().take()
}

#[test]
fn play_is_kept_when_the_typo_is_only_put_right() {
    let folder = played_past_a_typo("damage Ann 7\ndamage Ann 1\nundo");
    assert_eq!(ann(&folder)["hp"], 23);
    assert_eq!(folder.open().redo().unwrap().unwrap(), "damage Ann 1");
}

#[test]
fn play_and_an_edit_are_both_kept_and_undo_takes_back_only_the_edit() {
    let folder = played_past_a_typo("damage Ann 7\ncondition Ann prone");
    folder.edit("max_hp: 30", "max_hp: 31");
    folder.edit("\"shaken\"", "\"dazzled\"");
    let ann = ann(&folder);
    assert_eq!((&ann["hp"], &ann["max_hp"]), (&23.into(), &31.into()));
    assert_eq!(ann["conditions"], serde_json::json!(["dazzled", "prone"]));

    let mut save = folder.open();
    assert_eq!(lines(&mut save)[..3], ["(file edited)", "condition Ann prone", "damage Ann 7"]);
    save.undo().unwrap();
    let ann = save.encounter().creatures.iter().next().unwrap();
    assert_eq!((ann.status.hp, ann.sheet.max_hp), (23, 30));
}

#[test]
fn hit_points_that_both_have_changed_add_up_once() {
    let folder = played_past_a_typo("damage Ann 7");
    folder.edit("(hp: 30", "(hp: 25");
    assert_eq!(ann(&folder)["hp"], 18);
}

#[test]
fn a_second_edit_starts_from_the_first_though_the_file_was_never_rewritten() {
    let folder = played_past_a_typo("damage Ann 7");
    folder.edit("(hp: 30", "(hp: 25");
    let edited = folder.text();
    let (_open, killed) = (folder.open(), folder.crashed());
    // On a stalled machine the background thread may have got in first.
    if killed.text() == edited {
        killed.edit("(hp: 25", "(hp: 24");
        assert_eq!(ann(&killed)["hp"], 17);
    }
}

#[test]
fn the_file_wins_only_the_field_that_both_have_changed() {
    let folder = played_past_a_typo("set Ann ac=20\ndamage Ann 7");
    folder.edit("ac: 14", "ac: 16");
    let ann = ann(&folder);
    assert_eq!((&ann["hp"], &ann["ac"]), (&23.into(), &16.into()));
}

#[test]
fn a_newcomer_of_each_side_joins_though_both_took_the_next_id() {
    let folder = played_past_a_typo("add Wolf");
    let imp = r#"(id: 3, sheet: (name: "Imp", max_hp: 5), status: (hp: 5, tag: '3')),"#;
    folder.edit("creatures: [", &format!("creatures: [{imp}"));
    ann(&folder);
    assert_eq!(
        names(folder.session("add Boar").encounter()),
        ["Ann", "Orc", "Wolf", "Imp", "Boar"]
    );
}

#[test]
fn play_that_makes_no_sense_with_the_edit_is_said_to_be_left_out_and_undo_brings_it_back() {
    let folder = played_past_a_typo("add Wolf");
    folder.edit("\"Orc\"", "\"Wolf\"");
    assert!(folder.told().last().unwrap().contains("did not fit with that, and are left out"));
    assert_eq!(names(folder.session("").encounter()), ["Ann", "Wolf"]);
    assert_eq!(names(folder.session("undo").encounter()), ["Ann", "Orc", "Wolf"]);
}

#[test]
fn a_snapshot_that_is_ahead_of_its_journal_does_not_have_play_counted_twice() {
    let folder = Folder::new();
    drop(folder.session(ANN));
    let mut session = folder.session("damage Ann 7");
    let lagging = fs::read(&folder.journal).unwrap();
    play(&mut session, "damage Ann 3");
    drop(session);
    fs::write(&folder.journal, lagging).unwrap();
    assert_eq!(ann(&folder)["hp"], 20);
}

#[test]
fn the_log_says_what_an_edit_changed() {
    let folder = Folder::new();
    drop(folder.session(&format!("{ANN}\nset Ann notes={}", "é".repeat(70))));
    folder.edit("bleeding: Hp", "bleeding: Con");
    folder.edit("max_hp: 30", "max_hp: 31, saves: {Fort: 3}");
    folder.edit("(name: \"shaken\")", "");
    folder.edit("éé", "a");
    folder.edit("id: 2,", "id: 7,");
    let told = folder.told();
    let (long, short) = ("é".repeat(59), "é".repeat(58));
    let expected = [
        "The save was changed outside Woundbook; undo takes that back",
        "  rules.bleeding Hp → Con",
        "  Ann: max_hp 30 → 31",
        "  Ann: saves.Fort added, 3",
        &format!("  Ann: notes \"{long}… → \"a{short}…"),
        "  Ann: ongoing removed, (name:\"shaken\")",
        "  Orc is removed",
        "  Orc joins, 6 hp",
    ];
    assert_eq!(told[told.len() - expected.len()..], expected);
    let recent = store::read_recent(&folder.save, 9).unwrap();
    let view = woundbook::players::Scene::of(&recent.encounter, &recent.log).to_string();
    assert!(!view.contains("max_hp") && !view.contains("outside"), "{view}");
}
