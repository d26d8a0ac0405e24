//! Kept saves and their journals.

use std::{fs, iter};

use woundbook::model::{Clock, Encounter};
use woundbook::store::Step;
use woundbook::store::{self, SaveFile};
use woundbook::text::log;

use super::kept::{Kept, format_1, shows};

fn log_lines(kept: &Kept) -> usize {
    let archive = store::read_archive(&kept.path).unwrap();
    let lines = archive.steps().map(|events| log::sentences(&events).len()).sum();
    assert!(archive.into_fault().is_none(), "{}", kept.name);
    lines
}

fn undo_all(save: &mut SaveFile) -> usize {
    iter::from_fn(|| save.undo().unwrap()).count()
}

#[test]
fn each_opens_with_its_figures_and_its_log_and_is_not_written_to() {
    for kept in Kept::all() {
        let before = kept.contents();
        shows(&store::read(&kept.path).unwrap(), &kept.figures, &kept.name);
        assert_eq!(log_lines(&kept), kept.count("log_lines"), "{}", kept.name);
        assert_eq!(store::read_recent(&kept.path, 3).unwrap().log.len(), 3);
        assert!(kept.contents() == before, "{}", kept.name);
        shows(kept.open().encounter(), &kept.figures, &kept.name);
    }
}

#[test]
fn each_undoes_to_its_start_by_the_same_figures_and_redoes() {
    for kept in Kept::all() {
        let mut save = kept.open();
        let (opened, steps) = (save.encounter().clone(), kept.count("steps"));
        assert_eq!(iter::from_fn(|| save.redo().unwrap()).count(), kept.count("redos"));
        (0..kept.count("redos")).for_each(|_| _ = save.undo().unwrap());
        for back in 1..=steps {
            save.undo().unwrap_or_else(|error| panic!("{}, {back} back: {error}", kept.name));
            if let Some(then) = kept.past["undone"].get(back.to_string()) {
                shows(save.encounter(), then, &format!("{}, {back} back", kept.name));
            }
        }
        assert_eq!((save.undo().unwrap(), save.encounter()), (None, &Encounter::default()));
        drop(save);

        let mut save = kept.open();
        (0..steps).for_each(|_| _ = save.redo().unwrap().unwrap());
        assert_eq!((save.encounter(), log_lines(&kept)), (&opened, kept.count("log_lines")));
    }
}

/// The journal is then replayed from its start, and must arrive at what the snapshot holds.
#[test]
fn each_keeps_its_history_through_an_editor_and_git() {
    for kept in Kept::all() {
        for (file, comment) in [(&kept.path, "// mine\n"), (&kept.journal, "")] {
            let text = comment.to_owned() + &fs::read_to_string(file).unwrap();
            fs::write(file, text.replace('\n', "\r\n")).unwrap();
        }
        assert_eq!(log_lines(&kept), kept.count("log_lines"), "{}", kept.name);
        let mut save = kept.open();
        shows(save.encounter(), &kept.figures, &kept.name);
        assert_eq!(undo_all(&mut save), kept.count("steps"), "{}", kept.name);
    }
}

#[test]
fn the_first_new_line_makes_both_files_ones_that_an_older_release_refuses() {
    let kept = Kept::copy(&format_1().join("opposed.ron"));
    let (before, mut save) = (kept.contents(), kept.open());
    assert!(kept.contents() == before);
    save.record(
        Step::new("wait", Vec::new()),
        Encounter { clock: Clock(99), ..save.encounter().clone() },
    );
    let old = String::from_utf8(before[1].clone()).unwrap().replacen("journal 1", "journal 2", 1);
    assert!(fs::read_to_string(&kept.journal).unwrap().starts_with(&old));
    drop(save);
    assert!(fs::read_to_string(&kept.path).unwrap().contains("version: 2,"));
    assert_eq!(undo_all(&mut kept.open()), kept.count("steps") + 1);
}

/// The snapshot stands for one that another release made more of. Its journal never heard of that.
#[test]
fn an_old_line_is_undone_even_if_the_encounter_is_not_what_it_migrates_to() {
    let kept = Kept::copy(&format_1().join("imported.ron"));
    let (before, journal) =
        (fs::read(&kept.path).unwrap(), fs::read_to_string(&kept.journal).unwrap());
    let after = String::from_utf8(before.clone()).unwrap().replace(" max_hp: ", " max_hp: 1");
    let after = after.replace("status: (", "status: (awarded: true, ");
    let print = |bytes: &[u8]| format!("({},{})", bytes.len(), crc32fast::hash(bytes));
    let (rest, last) = journal.trim_end().rsplit_once('\n').unwrap();
    let body = last[9..].replace(&print(&before), &print(after.as_bytes()));
    let sum = crc32fast::hash(&[&(rest.len() as u64 + 1).to_le_bytes(), body.as_bytes()].concat());
    fs::write(&kept.journal, format!("{rest}\n{sum:08x} {body}\n")).unwrap();
    fs::write(&kept.path, after).unwrap();

    let mut save = kept.open();
    let opened = save.encounter().clone();
    assert_eq!(undo_all(&mut save), kept.count("steps"));
    while save.redo().unwrap().is_some() {}
    assert_eq!(*save.encounter(), opened);
}
