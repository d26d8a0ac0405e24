//! Slow work says how far it has come, and abandoning it changes nothing.

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};

use itertools::Itertools;
use woundbook::store::Home;
use woundbook::ui::{GmView, Progress, Settings, View};

use super::gm::{Gm, SKIRMISH};

const ABANDONED: &str = "bandoned, with nothing changed";

/// The shares that were reported, and how many more reports the GM sits through.
type Heard = Arc<Mutex<(Vec<f64>, usize)>>;

/// A GM who presses Esc once `patience` reports of `doing` have come, and not again.
fn impatient(script: &str, doing: &'static str, patience: usize) -> (Gm, Heard) {
    let Gm { view, folder, size } = Gm::after(script);
    view.close().unwrap();
    let heard = Heard::new(Mutex::new((Vec::new(), usize::MAX)));
    let listener = heard.clone();
    let progress = Progress::new(move |what, done| {
        let (shares, patience) = &mut *listener.lock().unwrap();
        shares.extend(done.filter(|_| what == doing));
        what != doing || std::mem::replace(patience, patience.wrapping_sub(1)) != 0
    });
    let home = Home::under(folder.path());
    let view = GmView::start(home.clone(), Settings::read(&home), None, Some(2), || {}, progress);
    heard.lock().unwrap().1 = patience;
    (Gm { view: view.unwrap(), folder, size }, heard)
}

fn files(folder: PathBuf) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path()).sorted().collect()
}

#[test]
fn a_long_rest_reports_steadily_and_an_abandoned_one_leaves_even_the_dice() {
    let ward = "add Ann hp=9000 side=party level=1 con=12 count=2\ndamage all 8000\ntend all level=1 bonus=5";
    let (mut gm, heard) = impatient(ward, "Working", 500);
    let before = gm.encounter().clone();
    assert_eq!(gm.keys("r1y⏎").sees(ABANDONED).encounter(), &before);
    heard.lock().unwrap().0.clear();

    assert_eq!(gm.keys("⏎").encounter(), Gm::after(ward).keys("r1y⏎").encounter());
    let shares = &heard.lock().unwrap().0;
    assert!(shares.is_sorted() && shares[0] == 0.0 && (0.99..1.0).contains(shares.last().unwrap()));
}

#[test]
fn a_far_undo_rewind_or_retraction_is_abandoned_whole() {
    let script = format!("{SKIRMISH}{}undo", "damage Idol 1\n".repeat(30));
    for (doing, keys) in [("Undoing", "[bb⏎"), ("Rewinding", "[b"), ("Working", ":retract 20⏎")]
    {
        let (mut gm, _) = impatient(&script, doing, 5);
        let before = gm.encounter().clone();
        assert_eq!(gm.keys(keys).sees(ABANDONED).encounter(), &before, "{doing}");
        assert_eq!(gm.keys("⎋y").creature("Idol")["hp"], 20, "{doing}");
    }
}

#[test]
fn an_abandoned_import_leaves_the_library_as_it_was() {
    let table =
        |rows| (0..rows).fold("Name,HP,AC\n".to_owned(), |all, n| all + &format!("Imp{n},5,12\n"));
    let (mut gm, _) = impatient(SKIRMISH, "Storing", 15);
    let library = Home::under(gm.folder.path()).library();
    gm.paste(&table(3)).keys("l");
    let before = files(library.clone());
    gm.paste(&table(30)).keys("⏎").sees(ABANDONED);
    assert_eq!((before.len(), files(library.clone())), (3, before));
    gm.keys("⏎").sees("27 new in your library");
    assert_eq!(files(library).len(), 30);
}

#[test]
fn reading_searching_exporting_and_opening_can_be_abandoned() {
    for (doing, keys) in
        [("Reading", "&/⏎"), ("Searching", "+cr:"), ("Exporting", "%no⏎"), ("Opening", "o↓⏎")]
    {
        let (mut gm, _) = impatient(SKIRMISH, doing, 0);
        let keys = keys.replace('/', &gm.folder.path().join("none.txt").to_string_lossy());
        let before = gm.encounter().clone();
        assert_eq!(gm.keys(&keys).sees(ABANDONED).encounter(), &before, "{doing}");
        assert!(!gm.folder.path().join("fight.md").exists());
    }
}

#[test]
fn bringing_in_a_crowd_can_be_abandoned() {
    let (mut gm, _) = impatient(SKIRMISH, "Working", 40);
    let before = gm.encounter().clone();
    assert_eq!(gm.keys(":add Rat hp=1 count=90⏎").sees(ABANDONED).encounter(), &before);
}

#[test]
fn odds_give_way_to_a_key_and_come_afterwards() {
    let Gm { view, folder, size } = Gm::after("add Owlbear init=99\nadd Ogre side=party\nstart");
    view.close().unwrap();
    let (home, progress) = (Home::under(folder.path()), Progress::default());
    let key_waits = progress.key_waits.clone();
    let view = GmView::start(home.clone(), Settings::read(&home), None, Some(2), || {}, progress);
    let mut gm = Gm { view: view.unwrap(), folder, size };
    key_waits.store(true, Ordering::Relaxed);
    gm.keys("2a");
    let hits_shown = |waits| {
        key_waits.store(waits, Ordering::Relaxed);
        for _ in 0..10 {
            gm.screen();
            gm.view.catch_up();
        }
        gm.screen().lines().any(|it| it.contains("claw") && it.contains("hit "))
    };
    assert_eq!([true, false].map(hits_shown), [false, true]);
}
