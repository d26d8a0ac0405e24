//! What a step and an opening cost, counted in bytes of the journal.

use std::fs;
use std::sync::Arc;

use woundbook::app::Session;
use woundbook::store;

use super::fixture::{Folder, play};

/// The line that this command adds to the journal.
fn line_of(folder: &Folder, session: &mut Session, command: &str) -> String {
    play(session, command);
    let journal = fs::read_to_string(&folder.journal).unwrap();
    journal.lines().rfind(|line| line.contains(" Step(")).unwrap().to_owned()
}

#[test]
fn a_long_wound_history_is_neither_stored_nor_copied_by_a_turn() {
    let folder = Folder::new();
    let wound = "wound Ann left-arm mild slashing\nheal Ann 1\nrest 30d\n";
    let mut session = folder.session(&format!("add Ann hp=500 con=14\n{}start", wound.repeat(100)));
    let history =
        |it: &Session| it.encounter().creatures.iter().next().unwrap().status.history.clone();
    let before = history(&session);
    assert_eq!(before.len(), 100);
    assert!(line_of(&folder, &mut session, "next").len() < 450);
    assert!(Arc::ptr_eq(&before, &history(&session)));

    play(&mut session, "end\nwound Ann left-arm mild slashing\nheal Ann 1");
    assert_eq!(line_of(&folder, &mut session, "rest 30d").matches("closed:").count(), 1);
}

#[test]
fn a_change_holds_only_the_figures_that_differ() {
    let folder = Folder::new();
    let mut session = folder.session("add Troll\nset Troll notes=hungry");
    let line = line_of(&folder, &mut session, "set Troll fort=2 current=9");
    let change = "(creatures:[Changed(1,(sheet:(saves:{Fort:(11,2)}),status:(hp:(63,9))))])";
    assert_eq!(line.split_once('\t').unwrap().1, change);
}

#[test]
fn a_move_across_a_long_order_holds_only_the_place_that_moved() {
    let folder = Folder::new();
    let mut session = folder.session("add Rat hp=1 count=200\ninitiatives\ninit Rat1 -50");
    assert!(line_of(&folder, &mut session, "init Rat1 50").len() < 450);
}

/// The start of the journal is spoilt, so reading it would be reported as damage.
#[test]
fn opening_an_edited_save_reads_only_the_end_of_a_long_history() {
    let folder = Folder::new();
    let long = format!("set Ann notes={}\nset Ann notes=b\n", "a".repeat(20_000)).repeat(20);
    drop(folder.session(&format!("add Ann hp=30\n{long}")));
    drop(folder.session("damage Ann 7"));
    let journal = fs::read_to_string(&folder.journal).unwrap();
    assert_eq!(journal.matches(" Whole(").count(), 1);
    fs::write(&folder.journal, journal.replace("add Ann", "add Anx")).unwrap();

    folder.edit("max_hp: 30", "max_hp: 31");
    let session = folder.session("undo\nundo");
    let ann = session.encounter().creatures.iter().next().unwrap();
    assert_eq!((session.save.notice(), ann.status.hp, ann.sheet.max_hp), (None, 30, 30));
}

#[test]
fn the_archive_gives_the_steps_that_stand_from_either_end_across_its_pages() {
    let folder = Folder::new();
    let session = folder.session(&"roll 1d100\nroll 2d6\nroll 1d4\nundo\n".repeat(600));
    let log = store::read_recent(&folder.save, usize::MAX).unwrap().log;
    assert_eq!(log.len(), 1_200);
    for archive in [session.save.archive(), store::read_archive(&folder.save).unwrap()] {
        assert!(archive.steps().eq(log.iter().cloned()));
        assert!(archive.steps().rev().eq(log.iter().rev().cloned()));
        assert!(archive.into_fault().is_none());
    }
}
