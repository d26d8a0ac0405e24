//! Undo, redo and the log, through restarts and crashes.

use std::thread;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use woundbook::model::Encounter;
use woundbook::store;
use woundbook::store::Step;

use super::fixture::{Folder, add, lines, names, varied};

#[test]
fn the_snapshot_alone_gives_back_what_was_saved() {
    let mut rng = Pcg32::seed_from_u64(1);
    let folder = Folder::new();
    let mut save = folder.open();
    for _ in 0..20 {
        let next = (0..8).fold(save.encounter().clone(), |it, _| varied(&it, &mut rng));
        save.record(Step::new("vary", Vec::new()), next.clone());
        save.flush().unwrap();
        assert_eq!(store::parse(&folder.text()).unwrap(), next);
    }
}

#[test]
fn undo_and_redo_behave_as_two_stacks_through_restarts_and_crashes() {
    for seed in 0..6 {
        let mut rng = Pcg32::seed_from_u64(seed);
        let mut folder = Folder::new();
        let mut save = folder.open();
        let (mut done, mut undone) = (Vec::<(String, Encounter)>::new(), Vec::new());
        for turn in 0..200 {
            match rng.random_range(0..20) {
                0..9 => {
                    let (line, next) =
                        (format!("step\t{turn}"), varied(save.encounter(), &mut rng));
                    save.record(Step::new(&line, Vec::new()), next.clone());
                    done.push((line, next));
                    undone.clear();
                }
                9..14 => {
                    assert_eq!(save.undo().unwrap().as_ref(), done.last().map(|it| &it.0));
                    undone.extend(done.pop());
                }
                14..18 => {
                    assert_eq!(save.redo().unwrap().as_ref(), undone.last().map(|it| &it.0));
                    done.extend(undone.pop());
                }
                18 => {
                    drop(save);
                    save = folder.open();
                }
                _ => {
                    let crashed = folder.crashed();
                    save = crashed.open();
                    folder = crashed;
                }
            }
            let expected = done.last().map(|it| it.1.clone()).unwrap_or_default();
            assert_eq!(*save.encounter(), expected, "seed {seed}, turn {turn}");
            assert_eq!(store::read(&folder.save).unwrap(), expected, "seed {seed}, turn {turn}");
            let count = rng.random_range(0..8);
            let log = save.log(count).iter().map(|step| &step.line);
            assert!(log.eq(done.iter().rev().take(count).map(|it| &it.0)), "seed {seed}");
        }
        let log = lines(&mut folder.crashed().open());
        assert!(log.iter().rev().eq(done.iter().map(|it| &it.0)));
        assert_eq!(store::read_recent(&folder.save, usize::MAX).unwrap().log.len(), done.len());
        while save.undo().unwrap().is_some() {}
        assert_eq!(*save.encounter(), Encounter::default());
    }
}

#[test]
fn the_log_reaches_back_past_what_it_keeps_in_memory() {
    let folder = Folder::new();
    let mut save = folder.open();
    (0..150).for_each(|n| add(&mut save, &format!("Rat {n}")));
    let expected: Vec<_> = (0..150).rev().map(|n| format!("add Rat {n}")).collect();
    assert_eq!(lines(&mut save), expected);
    assert!(save.log(150).iter().all(|step| step.events.len() == 1));
}

#[test]
fn a_reader_never_misses_an_action_while_the_snapshot_is_being_rewritten() {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    let folder = Folder::new();
    let mut save = folder.open();
    let recorded = AtomicUsize::new(0);
    thread::scope(|scope| {
        let writer = scope.spawn(|| {
            for count in 1..=60 {
                add(&mut save, &format!("Rat {count}"));
                recorded.store(count, SeqCst);
                save.flush().unwrap();
            }
        });
        while !writer.is_finished() {
            let at_least = recorded.load(SeqCst);
            assert!(store::read(&folder.save).unwrap().creatures.len() >= at_least);
        }
    });
}

#[test]
fn opening_reading_and_closing_an_unchanged_save_write_nothing() {
    let folder = Folder::with(&["Ana", "Bo"]);
    let stamps =
        || [&folder.save, &folder.journal].map(|it| it.metadata().unwrap().modified().ok());
    let before = (folder.contents(), stamps());
    let mut save = folder.open();
    assert_eq!(names(save.encounter()), ["Ana", "Bo"]);
    assert_eq!(save.redo().unwrap(), None);
    assert!(!save.absorb_edit());
    save.flush().unwrap();
    drop(save);
    assert_eq!(store::read_recent(&folder.save, usize::MAX).unwrap().log.len(), 2);
    assert_eq!((folder.contents(), stamps()), before);
}
