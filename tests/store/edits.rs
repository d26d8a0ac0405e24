//! A snapshot that somebody else has written: edited, restored, copied, deleted or from the future.

use std::fs;
use std::sync::mpsc;
use std::time::Duration;

use woundbook::model::Fact;
use woundbook::store::{self, SaveFile};

use super::fixture::{Folder, add, lines, names};

#[test]
fn a_hand_edit_wins_as_one_step() {
    let folder = Folder::with(&["Ana", "Bo"]);
    folder.edit("Ana", "Anna");
    assert_eq!(names(&store::read(&folder.save).unwrap()), ["Anna", "Bo"]);
    let foreseen = store::read_recent(&folder.save, usize::MAX).unwrap().log;

    let mut save = folder.open();
    assert_eq!(names(save.encounter()), ["Anna", "Bo"]);
    assert_eq!(save.log(1)[0].events[0].what, Fact::FileEdited);
    assert_eq!(store::read_recent(&folder.save, usize::MAX).unwrap().log, foreseen);
    save.undo().unwrap();
    assert_eq!(names(save.encounter()), ["Ana", "Bo"]);
    assert_eq!(lines(&mut save), ["add Bo", "add Ana"]);
}

#[test]
fn an_edit_wins_only_once_so_later_actions_survive_a_crash() {
    let folder = Folder::with(&["Ana"]);
    folder.edit("Ana", "Anna");
    let mut save = folder.open();
    add(&mut save, "Bo");
    assert_eq!(names(folder.crashed().open().encounter()), ["Anna", "Bo"]);
}

#[test]
fn comments_line_ends_and_encodings_are_no_change() {
    let folder = Folder::with(&["Zoë"]);
    let text = format!("\u{feff}// mine\n{}", folder.text()).replace('\n', "\r\n");
    let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let ansi = encoding_rs::WINDOWS_1252.encode(text.trim_start_matches('\u{feff}')).0.to_vec();
    for bytes in [text.replace("\r\n", "\r").into_bytes(), text.into_bytes(), utf16, ansi] {
        fs::write(&folder.save, &bytes).unwrap();
        assert_eq!(lines(&mut folder.open()), ["add Zoë"]);
        assert_eq!(fs::read(&folder.save).unwrap(), bytes);
    }
}

#[test]
fn creatures_out_of_order_are_sorted() {
    let folder = Folder::with(&["Ana", "Bo"]);
    let text = fs::read_to_string(&folder.save).unwrap();
    fs::write(&folder.save, text.replace("id: 1,", "id: 70,")).unwrap();
    assert_eq!(names(&store::read(&folder.save).unwrap()), ["Bo", "Ana"]);
}

#[test]
fn a_mistake_is_placed_and_nothing_is_touched() {
    // What is typed, and the text at which the message must point.
    let mistakes = [
        ("hp: 17", "hq: 17", "hq"),
        ("hp: 17", "hp: many", "many"),
        ("version: 2,", "version: 2,\n  ?", "?"),
        ("version: 2", "version: 0", "version"),
        ("max_hp: 20", "max_hp: -3", "max_hp"),
    ];
    for (from, to, culprit) in mistakes {
        let folder = Folder::with(&["Ana"]);
        folder.edit(from, to);
        let text = folder.text();
        let mut lines = text.lines().zip(1..);
        let (column, line) = lines.find_map(|(it, n)| Some((it.find(culprit)? + 1, n))).unwrap();
        for _with_and_without_journal in 0..2 {
            let before = folder.contents();
            let message = folder.refusal();
            let place = format!("fight.ron, line {line}, column {column}:");
            assert!(message.contains(&place), "{place} {message}");
            assert_eq!(folder.contents(), before);
            _ = fs::remove_file(&folder.journal);
        }
    }
}

#[test]
fn bytes_that_belie_their_byte_order_mark_are_refused() {
    let folder = Folder::holding(b"\xef\xbb\xbf(version: 2, \xff)", b"");
    assert!(folder.refusal().contains("is not UTF-8 text"));
}

#[test]
fn a_newer_snapshot_or_journal_is_refused_untouched() {
    let snapshot = Folder::with(&["Ana"]);
    snapshot.edit("version: 2", "weather: Rain(heavy: true), version: 3");
    let journal = Folder::with(&["Ana"]);
    fs::write(&journal.journal, "woundbook journal 3\nanything").unwrap();
    for folder in [snapshot, journal] {
        let before = folder.contents();
        assert!(folder.refusal().contains("newer version"));
        assert!(store::read(&folder.save).unwrap_err().to_string().contains("newer version"));
        assert_eq!(folder.contents(), before);
    }
}

#[test]
fn a_backup_beside_a_newer_journal_wins_as_one_step() {
    let folder = Folder::with(&["Ana"]);
    let backup = folder.text();
    add(&mut folder.open(), "Bo");
    fs::write(&folder.save, backup).unwrap();
    let mut save = folder.open();
    assert_eq!(names(save.encounter()), ["Ana"]);
    save.undo().unwrap();
    assert_eq!(names(save.encounter()), ["Ana", "Bo"]);
}

#[test]
fn a_copy_without_its_journal_starts_a_history_that_stands_by_itself() {
    let folder = Folder::with(&["Ana"]);
    fs::remove_file(&folder.journal).unwrap();
    assert_eq!(folder.open().undo().unwrap(), None);
    folder.edit("Ana", "Anna");
    let mut save = folder.open();
    save.undo().unwrap();
    assert_eq!(names(save.encounter()), ["Ana"]);
    assert_eq!(save.undo().unwrap(), None);
}

#[test]
fn a_save_deleted_while_open_is_written_again() {
    let folder = Folder::with(&["Ana"]);
    let mut save = folder.open();
    fs::remove_file(&folder.save).unwrap();
    add(&mut save, "Bo");
    save.flush().unwrap();
    assert_eq!(names(&store::parse(&folder.text()).unwrap()), ["Ana", "Bo"]);
}

#[test]
fn an_edit_while_open_is_announced_and_absorbed() {
    let folder = Folder::with(&["Ana"]);
    let (tell, news) = mpsc::channel();
    let mut save = SaveFile::open(&folder.save, move || _ = tell.send(())).unwrap();
    folder.edit("Ana", "Anna");
    add(&mut save, "Bo");
    news.recv_timeout(Duration::from_secs(60)).unwrap();
    assert!(save.absorb_edit());
    assert!(!save.absorb_edit());
    assert_eq!(names(save.encounter()), ["Anna", "Bo"]);
    save.flush().unwrap();
    assert_eq!(names(&store::parse(&folder.text()).unwrap()), ["Anna", "Bo"]);
    save.undo().unwrap();
    assert_eq!(names(save.encounter()), ["Ana", "Bo"]);
}

#[test]
fn a_fresh_edit_is_found_without_any_action() {
    let folder = Folder::with(&["Ana"]);
    let mut save = folder.open();
    assert!(!save.absorb_fresh_edit());
    folder.edit("Ana", "Anna");
    assert!(save.absorb_fresh_edit());
    assert_eq!(names(save.encounter()), ["Anna"]);
}

#[test]
fn a_mistake_made_while_open_is_shown_and_never_overwritten() {
    let folder = Folder::with(&["Ana"]);
    let mut save = folder.open();
    folder.edit("hp: 17", "hp: many");
    let broken = folder.text();
    assert!(!save.absorb_edit());
    assert!(save.trouble().unwrap().contains(", column "));
    add(&mut save, "Bo");
    assert!(save.flush().is_err());
    assert_eq!(folder.text(), broken);

    let crashed = folder.crashed();
    crashed.edit("hp: many", "hp: 17");
    assert_eq!(names(crashed.open().encounter()), ["Ana", "Bo"]);

    // Not `edit`, whose half-written file a retry in the background could find empty.
    store::text::write(&folder.save, &broken.replace("hp: many", "hp: 5")).unwrap();
    save.flush().unwrap();
    assert_eq!(save.trouble(), None);
    assert_eq!(save.encounter().creatures.iter().next().unwrap().status.hp, 5);
    assert_eq!(names(save.encounter()), ["Ana", "Bo"]);
    assert_eq!(lines(&mut save), ["(file edited)", "add Bo", "add Ana"]);
}
