//! A journal that other programs have been at: converted, replaced, or left beside another save.

use std::fs;

use woundbook::model::Encounter;
use woundbook::store::{self, text};

use super::fixture::{Folder, add, joined, lines, names, play};

const NEW: &str = "A new encounter; undo brings back the one that had this name";

#[test]
fn converted_line_ends_cost_nothing() {
    for (mark, line_end) in [("", "\r\n"), ("\u{feff}", "\r\n"), ("\u{feff}", "\n")] {
        let folder = Folder::new();
        drop(folder.session(&format!("add Zoë hp=900\n{}undo", "damage Zoë 1\n".repeat(200))));
        let (told, original) = (folder.told(), fs::read(&folder.journal).unwrap());
        for file in [&folder.save, &folder.journal] {
            let text = fs::read_to_string(file).unwrap();
            fs::write(file, format!("{mark}{}", text.replace('\n', line_end))).unwrap();
        }
        let converted = folder.contents();
        assert_eq!((folder.told(), folder.contents()), (told, converted));

        let mut save = folder.open();
        assert_eq!(save.notice(), None);
        assert_eq!(save.redo().unwrap().unwrap(), "damage Zoë 1");
        assert_eq!(std::iter::from_fn(|| save.undo().unwrap()).count(), 201);
        drop(save);
        assert!(fs::read(&folder.journal).unwrap().starts_with(&original));
        assert_eq!(folder.contents().len(), 2);
    }
}

#[test]
fn a_new_save_tells_none_of_a_stray_log_and_one_undo_brings_the_old_save_back() {
    let namesake = Folder::with(&["Ana"]).text();
    let by_hand = r#"(version: 1, encounter: (creatures: [(id: 1, sheet: (name: "Cy", max_hp: 9), status: (hp: 9))]))"#;
    let successors: [&dyn Fn(&Folder); 5] = [
        &|_| {},
        &|folder| fs::write(&folder.save, "").unwrap(),
        &|folder| fs::write(&folder.save, &namesake).unwrap(),
        &|folder| fs::write(&folder.save, by_hand).unwrap(),
        &|folder| store::write_new(&folder.save, &joined(&Encounter::default(), "Ana")).unwrap(),
    ];
    for succeed in successors {
        let folder = Folder::with(&["Ana", "Bo"]);
        fs::remove_file(&folder.save).unwrap();
        succeed(&folder);
        if folder.save.exists() {
            assert_eq!(folder.told(), [NEW]);
            assert_eq!(store::read_recent(&folder.save, 9).unwrap().log.len(), 1);
        }
        let mut save = folder.open();
        add(&mut save, "Dee");
        assert_eq!(lines(&mut save), ["add Dee", "(new encounter)"]);
        assert_eq!(folder.told().len(), 2);
        let start = save.before(save.before(None).unwrap().as_ref()).unwrap();
        assert!(save.before(start.as_ref()).unwrap().is_none());

        save.undo().unwrap();
        save.undo().unwrap();
        assert_eq!(names(save.encounter()), ["Ana", "Bo"]);
        assert_eq!(lines(&mut save), ["add Bo", "add Ana"]);
        save.redo().unwrap();
        assert_eq!(lines(&mut save), ["(new encounter)"]);
    }
}

#[test]
fn a_stray_log_that_ends_with_nobody_in_it_is_not_told_either() {
    let folder = Folder::new();
    drop(folder.session("add Orc\nremove Orc"));
    fs::remove_file(&folder.save).unwrap();
    drop(folder.open());
    assert_eq!(folder.told(), [NEW]);
}

#[test]
fn another_save_put_in_place_of_an_open_one_starts_a_log_of_its_own() {
    let (folder, other) = (Folder::with(&["Ana", "Bo"]), Folder::with(&["Ana"]));
    let mut save = folder.open();
    assert_eq!(lines(&mut save).len(), 2);
    text::write(&folder.save, &other.text()).unwrap();
    assert!(save.absorb_edit());
    assert_eq!(lines(&mut save), ["(new encounter)"]);
}

#[test]
fn whatever_becomes_of_an_open_journal_the_next_action_survives_a_kill() {
    type Mishap = fn(&Folder, &str, &str);
    // Each gets the journal as it is and as it was, and leaves so many files that must be kept.
    let mishaps: [(Mishap, usize); 7] = [
        (|folder, _, _| fs::remove_file(&folder.journal).unwrap(), 0),
        (|folder, now, _| text::write(&folder.journal, now).unwrap(), 0),
        (|folder, _, then| text::write(&folder.journal, then).unwrap(), 0),
        (|folder, now, _| text::write(&folder.journal, &now.replace('\n', "\r\n")).unwrap(), 0),
        (|folder, now, _| text::write(&folder.journal, &format!("{now}more\n")).unwrap(), 1),
        (|folder, _, then| fs::write(&folder.journal, then).unwrap(), 1),
        (|folder, _, _| fs::write(&folder.journal, "").unwrap(), 1),
    ];
    for (mishap, kept) in mishaps {
        let folder = Folder::with(&["Ana"]);
        let read = || fs::read_to_string(&folder.journal).unwrap();
        let (then, mut save) = (read(), folder.open());
        add(&mut save, "Bo");
        save.flush().unwrap();
        mishap(&folder, &read(), &then);
        add(&mut save, "Cy");
        assert_eq!(lines(&mut folder.crashed().open()), ["add Cy", "add Bo", "add Ana"]);
        drop(save);
        assert_eq!(folder.contents().len(), 2 + kept);
    }
}

#[test]
fn a_long_journal_that_is_emptied_while_open_keeps_its_latest_steps() {
    let folder = Folder::new();
    drop(folder.session(&format!("add Ana hp=900\n{}", "damage Ana 1\n".repeat(400))));
    let mut session = folder.session("");
    fs::write(&folder.journal, "").unwrap();
    play(&mut session, "damage Ana 100");
    let killed = folder.crashed();
    let session = killed.session("undo\nundo\nredo\nredo");
    assert_eq!(session.encounter().creatures.iter().next().unwrap().status.hp, 400);
    assert!(killed.told()[0].contains("Part of this log is missing"));
}

#[test]
fn only_a_small_save_with_an_untouched_journal_opens_at_once() {
    let folder = Folder::new();
    drop(folder.session("add Zoë hp=9"));
    let is_quick = || store::SaveFile::opens_at_once(&folder.save);
    assert!(is_quick());
    let journal = fs::read_to_string(&folder.journal).unwrap();
    for slow in [journal.replace('\n', "\r\n"), journal.replacen("journal 2", "journal 1", 1)] {
        fs::write(&folder.journal, slow).unwrap();
        assert!(!is_quick());
    }
    fs::write(&folder.journal, journal).unwrap();
    fs::write(&folder.save, " ".repeat(2 << 20)).unwrap();
    assert!(!is_quick());
}
