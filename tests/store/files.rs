//! Locks, names, links, and a snapshot that cannot be written.

use std::fs;
use std::sync::mpsc;
use std::time::Duration;

use woundbook::model::Encounter;
use woundbook::store::{self, SaveFile, StoreError, text};

use super::fixture::{Folder, add, joined, lines, names};

#[test]
fn a_missing_or_empty_file_starts_an_encounter() {
    let (missing, empty) = (Folder::new(), Folder::new());
    assert!(matches!(store::read(&missing.save), Err(StoreError::Missing { .. })));
    fs::write(&empty.save, "").unwrap();
    for folder in [missing, empty] {
        assert_eq!(folder.open().undo().unwrap(), None);
        assert_eq!(store::parse(&folder.text()).unwrap(), Encounter::default());
    }
}

#[test]
fn a_folder_or_a_file_in_no_folder_is_refused() {
    let folder = Folder::new();
    let refusal = |path| SaveFile::open(path, || {}).err().unwrap().to_string();
    assert!(refusal(folder.dir.path()).contains("not an ordinary file"));
    let nowhere = folder.dir.path().join("nowhere/fight.ron");
    assert!(refusal(&nowhere).contains("folder exists"));
}

#[test]
fn a_second_writer_is_refused_until_the_first_has_closed() {
    let folder = Folder::with(&["Ana"]);
    let first = folder.open();
    assert!(folder.refusal().contains("already open"));
    assert_eq!(names(&store::read(&folder.save).unwrap()), ["Ana"]);
    drop(first);
    folder.open();
}

#[test]
fn a_failing_snapshot_is_announced_and_so_is_its_recovery() {
    let folder = Folder::with(&["Ana"]);
    let (tell, news) = mpsc::channel();
    let mut save = SaveFile::open(&folder.save, move || _ = tell.send(())).unwrap();
    let await_news = || news.recv_timeout(Duration::from_secs(60)).unwrap();
    fs::remove_file(&folder.save).unwrap();
    fs::create_dir(&folder.save).unwrap();
    add(&mut save, "Bo");
    await_news();
    assert!(save.trouble().unwrap().contains("fight.ron"));
    assert!(save.flush().is_err());

    fs::remove_dir(&folder.save).unwrap();
    await_news();
    assert_eq!(save.trouble(), None);
    assert_eq!(names(&store::parse(&folder.text()).unwrap()), ["Ana", "Bo"]);
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_shares_the_lock_and_the_history() {
    let (real, linked) = (Folder::with(&["Ana"]), Folder::new());
    std::os::unix::fs::symlink(&real.save, &linked.save).unwrap();
    let mut save = linked.open();
    assert!(real.refusal().contains("already open"));
    add(&mut save, "Bo");
    drop(save);
    let renamed = linked.dir.path().join("renamed.ron");
    store::rename(&linked.save, &renamed).unwrap();
    assert!(renamed.is_symlink());
    assert_eq!(lines(&mut real.open()), ["add Bo", "add Ana"]);
}

#[test]
fn write_new_overwrites_nothing() {
    let folder = Folder::with(&["Ana"]);
    let other = joined(&Encounter::default(), "Bo");
    assert!(matches!(store::write_new(&folder.save, &other), Err(StoreError::Exists { .. })));
}

#[test]
fn deleting_the_lock_file_and_the_journal_admits_no_second_writer() {
    let folder = Folder::with(&["Ana"]);
    let (mut first, lock) = (folder.open(), folder.dir.path().join(".fight.ron.lock"));
    fs::remove_file(&lock).unwrap();
    fs::remove_file(&folder.journal).unwrap();
    assert!(folder.refusal().contains("already open"));
    let roundabout = folder.dir.path().join("inner/../fight.ron");
    fs::create_dir(folder.dir.path().join("inner")).unwrap();
    assert!(matches!(SaveFile::open(&roundabout, || {}), Err(StoreError::InUse { .. })));

    // The next save puts it back, for a Woundbook on another machine to find.
    add(&mut first, "Bo");
    first.flush().unwrap();
    assert!(fs::File::open(&lock).unwrap().try_lock().is_err());
}

#[test]
fn a_rewrite_that_was_killed_is_cleared_up_by_the_next() {
    let folder = Folder::with(&["Ana"]);
    fs::write(folder.dir.path().join(".fight.ron.new"), "(vers").unwrap();
    add(&mut folder.open(), "Bo");
    assert!(folder.contents().keys().eq(["fight.ron", "fight.ron.journal"]));
}

#[cfg(unix)]
#[test]
fn a_save_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;
    for mode in [0o600, 0o666] {
        let folder = Folder::with(&["Ana"]);
        fs::set_permissions(&folder.save, fs::Permissions::from_mode(mode)).unwrap();
        add(&mut folder.open(), "Bo");
        assert_eq!(folder.save.metadata().unwrap().permissions().mode() & 0o777, mode);
    }
}

#[test]
fn every_name_has_a_file_that_windows_allows_and_that_gives_it_back() {
    for (name, file) in [
        ("Con", "%43on.ron"),
        ("nul.old", "%6Eul.old.ron"),
        ("AUX ", "%41UX .ron"),
        ("Com1", "%43om1.ron"),
        ("lpt²", "%6Cpt².ron"),
        ("Conan", "Conan.ron"),
        ("Com10", "Com10.ron"),
        ("%43on", "%2543on.ron"),
        ("a/b?\t", "a%2Fb%3F%09.ron"),
    ] {
        assert_eq!((&*store::file_name(name), &*store::name_of(file.as_ref())), (file, name));
    }
    for name in ["Con", "100%", "%41pple", "5%é"] {
        assert_eq!(store::name_of(format!("{name}.ron").as_ref()), name);
    }
}

#[test]
fn a_rename_may_change_only_the_case() {
    let folder = Folder::with(&["Ana"]);
    let capital = folder.dir.path().join("Fight.ron");
    store::rename(&folder.save, &capital).unwrap();
    assert!(folder.contents().keys().eq(["Fight.ron", "Fight.ron.journal"]));
    assert_eq!(lines(&mut SaveFile::open(&capital, || {}).unwrap()), ["add Ana"]);

    // Where case counts, a namesake is another save, and neither is disturbed.
    if store::write_new(&folder.save, &Encounter::default()).is_ok() {
        let before = folder.contents();
        assert!(matches!(store::rename(&capital, &folder.save), Err(StoreError::Exists { .. })));
        assert_eq!(folder.contents(), before);
    }
}

#[test]
fn rename_takes_the_history_along_and_overwrites_nothing() {
    let (from, to) = (Folder::with(&["Ana"]), Folder::new());
    let occupied = Folder::with(&["Bo"]);
    assert!(matches!(store::rename(&from.save, &occupied.save), Err(StoreError::Exists { .. })));
    let open = from.open();
    assert!(matches!(store::rename(&from.save, &to.save), Err(StoreError::InUse { .. })));
    drop(open);

    store::rename(&from.save, &to.save).unwrap();
    assert_eq!(fs::read_dir(&from.dir).unwrap().count(), 0);
    assert_eq!(lines(&mut to.open()), ["add Ana"]);
}

#[test]
fn a_text_file_past_its_limit_is_refused() {
    let folder = Folder::new();
    text::write(&folder.save, "12345").unwrap();
    assert_eq!(text::parse(&folder.save, &text::read(&folder.save, 5).unwrap()).ok(), Some(12345));
    assert!(matches!(text::read(&folder.save, 4), Err(StoreError::TooLarge { .. })));
}
