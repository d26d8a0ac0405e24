//! Following a save while its writer comes and goes.

use std::fs;
use std::path::Path;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use woundbook::app::{Session, Voice};
use woundbook::players::{Followed, LiveScene};
use woundbook::store::{self, Follower, Home};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

fn play(folder: &Path, script: &str) -> Session {
    let file = folder.join("ford.ron");
    let mut session = Session::open(&file, Home::under(folder), Some(1), || {}).unwrap();
    script.lines().for_each(|line| assert!(session.run(line, Voice::default()).is_ok(), "{line}"));
    session
}

/// Reads only when it is told of a change, until the first creature has these hit points.
#[track_caller]
fn hears((follower, news): &(Follower, Receiver<()>), hp: Option<i32>) {
    loop {
        news.recv_timeout(PATIENCE).unwrap();
        let read = follower.read(10, |_| true);
        if read.and_then(|it| Some(it.encounter.creatures.iter().next()?.status.hp)) == hp {
            return;
        }
    }
}

#[test]
fn it_outlasts_a_missing_file_a_restart_and_an_edit() {
    let folder = tempfile::tempdir().unwrap();
    let (file, (sender, news)) = (folder.path().join("ford.ron"), channel());
    let watch = (Follower::new(&file, move || _ = sender.send(())).unwrap(), news);
    assert!(watch.0.read(10, |_| true).is_none());

    let session = play(folder.path(), "add Ida hp=40\ndamage Ida 1");
    hears(&watch, Some(39));
    drop(session);
    drop(play(folder.path(), "damage Ida 2\ndamage Ida 5\nundo"));
    hears(&watch, Some(37));

    let text = fs::read_to_string(&file).unwrap();
    fs::write(&file, &text[..text.len() - 20]).unwrap();
    hears(&watch, None);
    fs::remove_file(&file).unwrap();
    hears(&watch, None);
    fs::write(&file, text.replace("hp: 37", "hp: 12")).unwrap();
    hears(&watch, Some(12));
}

#[test]
fn the_recent_log_is_the_end_of_the_whole_one() {
    let folder = tempfile::tempdir().unwrap();
    let session =
        play(folder.path(), "add Ida hp=40\ndamage Ida 1\ndamage Ida 2\nheal Ida 1\nundo");
    let whole = store::read_recent(session.save.path(), usize::MAX).unwrap();
    assert_eq!((&whole.encounter, whole.log.len()), (session.encounter(), 3));
    assert_eq!(store::read_recent(session.save.path(), 2).unwrap().log, whole.log[1..]);
}

#[test]
fn without_a_file_it_follows_whichever_was_opened_last() {
    let folder = tempfile::tempdir().unwrap();
    let (home, (sender, news)) = (Home::under(folder.path()), channel());
    let last = || Followed::Last(home.clone());
    assert!(LiveScene::new(last(), || {}).err().unwrap().to_string().contains("Give the name"));

    home.remember(play(folder.path(), "add Ida hp=40").save.path());
    let mut live = LiveScene::new(last(), move || _ = sender.send(())).unwrap();
    let mut comes_to_show = |text: &str| {
        while !live.read().is_some_and(|scene| scene.to_string().contains(text)) {
            news.recv_timeout(PATIENCE).unwrap();
        }
    };
    comes_to_show("Ida");
    let elsewhere = tempfile::tempdir().unwrap();
    home.remember(play(elsewhere.path(), "add Jory hp=9").save.path());
    comes_to_show("Jory  unhurt");
    play(elsewhere.path(), "damage Jory 1");
    comes_to_show("Jory  hurt");
}

#[test]
fn a_folder_that_does_not_exist_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let error = Follower::new(&folder.path().join("gone/ford.ron"), || {}).err().unwrap();
    assert!(error.to_string().contains("Check that its folder exists"), "{error}");
}
