//! Tests that need private fields: a disk that fills up, and the polling that Linux does not use.

use std::fs::{self, File};
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use tempfile::TempDir;

use super::files::Files;
use super::{SaveFile, follow, parse, read, read_recent};
use crate::model::{Clock, Encounter};

struct SmallDisk {
    file: Arc<File>,
    room: Arc<AtomicUsize>,
}

impl Write for SmallDisk {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match bytes.len().min(self.room.load(SeqCst)) {
            0 => Err(io::ErrorKind::StorageFull.into()),
            count => {
                self.room.fetch_sub(count, SeqCst);
                self.file.write(&bytes[..count])
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A new save whose journal has room for less than one more line.
fn nearly_full(folder: &TempDir) -> (SaveFile, Arc<AtomicUsize>) {
    let save = SaveFile::open(&folder.path().join("fight.ron"), || {}).unwrap();
    let room = Arc::new(AtomicUsize::new(30));
    let mut live = save.saver.live();
    live.journal.sink = Box::new(SmallDisk { file: live.journal.handle(), room: room.clone() });
    drop(live);
    (save, room)
}

fn wait_until(save: &mut SaveFile, seconds: u64) {
    let next = Encounter { clock: Clock(seconds), ..Encounter::default() };
    save.record(super::Step::new(&format!("wait {seconds}"), Vec::new()), next);
}

#[test]
fn play_goes_on_while_the_disk_is_full_and_is_written_when_there_is_room() {
    let folder = TempDir::new().unwrap();
    let (mut save, room) = nearly_full(&folder);
    wait_until(&mut save, 6);
    assert!(save.trouble().unwrap().contains("Free some space"));
    wait_until(&mut save, 12);
    assert_eq!(save.undo().unwrap().unwrap(), "wait 12");
    assert_eq!(save.undo().unwrap().unwrap(), "wait 6");
    assert_eq!(save.redo().unwrap().unwrap(), "wait 6");
    assert!(save.flush().is_err());

    room.store(usize::MAX, SeqCst);
    wait_until(&mut save, 18);
    let stored = read_recent(save.path(), usize::MAX).unwrap();
    assert_eq!(stored.encounter.clock.0, 18);
    let copy = save.path().with_file_name("copy.ron");
    for extension in ["ron", "ron.journal"] {
        std::fs::copy(save.path().with_extension(extension), copy.with_extension(extension))
            .unwrap();
    }
    let mut reopened = SaveFile::open(&copy, || {}).unwrap();
    let lines: Vec<_> = reopened.log(9).iter().rev().map(|it| &it.line).collect();
    assert_eq!(lines, ["wait 6", "wait 18"]);
    save.flush().unwrap();
    assert_eq!(save.trouble(), None);
}

#[test]
fn the_snapshot_keeps_the_encounter_when_only_the_journal_fails() {
    let folder = TempDir::new().unwrap();
    let (mut save, _) = nearly_full(&folder);
    wait_until(&mut save, 6);
    let path = save.path().to_owned();
    drop(save);
    assert_eq!(parse(&fs::read_to_string(&path).unwrap()).unwrap().clock, Clock(6));
    assert_eq!(read(&path).unwrap().clock, Clock(6));
    assert_eq!(SaveFile::open(&path, || {}).unwrap().encounter().clock, Clock(6));
}

#[test]
fn polling_tells_of_an_action_while_the_journal_stays_open() {
    let folder = TempDir::new().unwrap();
    let mut save = SaveFile::open(&folder.path().join("fight.ron"), || {}).unwrap();
    let (tell, news) = mpsc::channel();
    let poller = follow::poll(Files::of(save.path()).unwrap(), move || _ = tell.send(())).unwrap();
    // So that only the journal changes.
    save.saver.close();
    wait_until(&mut save, 6);
    assert_eq!(news.recv_timeout(Duration::from_secs(60)), Ok(()));
    drop(poller);
    assert_eq!(news.recv_timeout(Duration::from_secs(60)), Err(RecvTimeoutError::Disconnected));
}
