//! Journals that are cut short, corrupted or forged.

use std::fs;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use woundbook::model::{Fact, Outside};
use woundbook::rules::validate;
use woundbook::store::Step;
use woundbook::store::{self, StoreError};

use super::fixture::{Folder, add, lines, names};

const PARTY: [&str; 3] = ["Ana", "Bo", "Cy"];

/// The snapshot of a new file, its journal as far as the next snapshot's confirmation, and that
/// next snapshot.
fn unconfirmed() -> (Vec<u8>, String, Vec<u8>) {
    loop {
        let folder = Folder::with(&[]);
        let (first, mut save) = (folder.image().0, folder.open());
        PARTY.iter().for_each(|name| add(&mut save, name));
        drop(save);
        let journal = fs::read_to_string(&folder.journal).unwrap();
        // On a stalled machine the background thread may have got in between the steps.
        if journal.matches(" Saving(").count() == 1 {
            let lines = journal.split_inclusive('\n');
            return (first, lines.clone().take(lines.count() - 1).collect(), folder.image().0);
        }
    }
}

/// Gives every line the checksum that is right for its place, as a faulty writer would have.
fn resealed(journal: &str) -> Vec<u8> {
    let mut lines = journal.lines();
    let mut sealed = format!("{}\n", lines.next().unwrap()).into_bytes();
    for body in lines.filter_map(|line| line.get(9..)) {
        let sum =
            crc32fast::hash(&[&(sealed.len() as u64).to_le_bytes(), body.as_bytes()].concat());
        sealed.extend(format!("{sum:08x} {body}\n").bytes());
    }
    sealed
}

#[test]
fn a_journal_cut_at_any_byte_opens_to_its_last_whole_action() {
    let (snapshot, journal, _) = unconfirmed();
    for length in 0..=journal.len() {
        let cut = &journal[..length];
        let whole = |line: &&str| line.contains(" Step(") && line.ends_with('\n');
        let expected = &PARTY[..cut.split_inclusive('\n').filter(whole).count()];
        let folder = Folder::holding(&snapshot, cut.as_bytes());
        assert_eq!(names(&store::read(&folder.save).unwrap()), expected, "cut at {length}");

        let mut save = folder.open();
        assert_eq!((&*names(save.encounter()), save.notice()), (expected, None), "at {length}");
        add(&mut save, "Dee");
        assert_eq!(
            store::read_recent(&folder.save, usize::MAX).unwrap().log.len(),
            expected.len() + 1
        );
    }
}

#[test]
fn a_snapshot_newer_than_a_cut_journal_wins() {
    let (snapshot, journal) = Folder::with(&PARTY).image();
    for length in (0..journal.len()).step_by(23) {
        let folder = Folder::holding(&snapshot, &journal[..length]);
        assert_eq!(names(folder.open().encounter()), PARTY, "cut at {length}");
    }
}

#[test]
fn a_crash_just_after_the_rename_loses_nothing_and_a_backup_still_wins_later() {
    let (old, journal, new) = unconfirmed();
    let folder = Folder::holding(&new, journal.as_bytes());
    assert_eq!(lines(&mut folder.open()), ["add Cy", "add Bo", "add Ana"]);
    fs::write(&folder.save, old).unwrap();
    assert!(folder.open().encounter().creatures.is_empty());
}

#[test]
fn damage_in_the_tail_keeps_a_copy_and_the_actions_before_it() {
    let (snapshot, journal, _) = unconfirmed();
    let flipped = journal.replace("add Bo", "add Po").into_bytes();
    let misfit = resealed(&journal.replace("Added((id:2", "Added((id:1"));
    for damaged in [flipped, misfit] {
        let folder = Folder::holding(&snapshot, &damaged);
        assert_eq!(names(&store::read(&folder.save).unwrap()), ["Ana"]);
        let save = folder.open();
        assert_eq!(names(save.encounter()), ["Ana"]);
        assert!(save.notice().unwrap().contains("fight.ron.journal.damaged-1"));
        drop(save);
        assert_eq!(folder.contents()["fight.ron.journal.damaged-1"], damaged);
        assert_eq!(folder.open().notice(), None);
    }
}

#[test]
fn a_whole_tail_that_the_rules_refuse_is_no_damage_and_is_left_alone() {
    let (snapshot, journal, _) = unconfirmed();
    let unsound = resealed(&journal.replace("\"Bo\",max_hp:20", "\"Bo\",max_hp:-2"));
    let folder = Folder::holding(&snapshot, &unsound);
    let before = folder.contents();
    assert!(folder.refusal().contains("Bo: max_hp is -2"));
    assert_eq!(folder.contents(), before);
}

#[test]
fn damage_in_old_history_stops_only_undo_and_the_log() {
    let folder = Folder::with(&PARTY);
    let journal = fs::read_to_string(&folder.journal).unwrap();
    fs::write(&folder.journal, journal.replace("add Bo", "add Po")).unwrap();
    let archive = store::read_archive(&folder.save).unwrap();
    let log: Vec<_> = archive.steps().map(|events| events[0].what.clone()).collect();
    assert_eq!(log, [Fact::Outside(Outside::JournalDamaged), Fact::Joined { hp: 17 }]);
    assert!(archive.into_fault().unwrap().to_string().contains("is damaged at byte"));

    let mut save = folder.open();
    assert_eq!(lines(&mut save), ["add Cy"]);
    save.undo().unwrap();
    assert!(save.undo().unwrap_err().to_string().contains("is damaged at byte"));
    assert_eq!(names(save.encounter()), ["Ana", "Bo"]);
}

#[test]
fn any_bytes_as_a_journal_give_a_sound_encounter_that_can_be_played() {
    let played = Folder::with(&PARTY);
    let early = played.image().0;
    let mut save = played.open();
    save.undo().unwrap();
    save.undo().unwrap();
    save.redo().unwrap();
    let (late, journal) = played.image();

    let mut rng = Pcg32::seed_from_u64(8);
    for case in 0..300 {
        let mut bytes = journal.clone();
        let header = bytes.iter().position(|&byte| byte == b'\n').unwrap();
        let digits: Vec<_> = (header..bytes.len()).filter(|&n| bytes[n].is_ascii_digit()).collect();
        let at = rng.random_range(header..bytes.len());
        match case % 6 {
            0 => bytes = (0..at).map(|_| rng.random()).collect(),
            1 => bytes[at] = rng.random(),
            2 => _ = bytes.drain(at..rng.random_range(at..bytes.len())),
            _ => {
                for _ in 0..4 {
                    bytes[digits[rng.random_range(..digits.len())]] = rng.random_range(b'0'..=b'9');
                }
                bytes = resealed(str::from_utf8(&bytes).unwrap());
            }
        }
        let snapshot = if rng.random() { &late } else { &[&early[..], b"\n"].concat() };
        let folder = Folder::holding(snapshot, &bytes);
        let seen = match store::read_archive(&folder.save) {
            Err(StoreError::Unplayable { .. }) => continue,
            archive => archive.inspect(|it| it.steps().for_each(drop)).unwrap().encounter,
        };
        let mut save = folder.open();
        assert_eq!(*save.encounter(), seen, "case {case}");
        while let Ok(Some(_)) = save.redo() {}
        while let Ok(Some(_)) = save.undo() {
            validate::check(save.encounter()).unwrap();
        }
        let line = "look".to_owned();
        save.record(Step::new(&line, Vec::new()), save.encounter().clone());
        assert_eq!(save.undo().unwrap(), Some(line), "case {case}");
    }
}
