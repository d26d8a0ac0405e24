//! The real program in a real terminal, ended in every way that a program can be.
#![cfg(unix)]
#![cfg(test)]

use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rand::{RngExt, SeedableRng};
use tempfile::TempDir;
use woundbook::dice::Generator;
use woundbook::store;

const PROGRAM: &str = env!("CARGO_BIN_EXE_woundbook");
const PLAY: &str = r#"exec "$0" "$1""#;
/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

struct Table(TempDir);

impl Table {
    fn new() -> Self {
        let table = Self(TempDir::new().unwrap());
        assert!(
            table
                .run("add Ann hp=500\nadd Bo hp=20\ninit Ann 9\ninit Bo 3\nstart")
                .status
                .success()
        );
        table
    }

    fn file(&self) -> PathBuf {
        self.0.path().join("fight.ron")
    }

    fn run(&self, script: &str) -> std::process::Output {
        let mut command = Command::new(PROGRAM);
        command.arg("run").arg(self.file()).env_clear().env("HOME", self.0.path());
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        _ = child.stdin.take().unwrap().write_all(script.as_bytes());
        child.wait_with_output().unwrap()
    }

    /// Ann's hit points by the save and its journal.
    fn hp(&self) -> i32 {
        store::read(&self.file()).unwrap().creatures.iter().next().unwrap().status.hp
    }

    /// Ann's hit points by the save alone.
    fn hp_in_snapshot(&self) -> i32 {
        store::parse(&std::fs::read_to_string(self.file()).unwrap())
            .unwrap()
            .creatures
            .iter()
            .next()
            .unwrap()
            .status
            .hp
    }

    /// In `script`, `$0` is the program and `$1` is the save.
    fn spawn(&self, script: &str) -> (Box<dyn MasterPty + Send>, Box<dyn Child + Send + Sync>) {
        let pty = native_pty_system()
            .openpty(PtySize { rows: 24, cols: 80, ..PtySize::default() })
            .unwrap();
        let mut command = CommandBuilder::new("/bin/sh");
        command.args(["-c", script, PROGRAM]);
        command.arg(self.file());
        command.env_clear();
        command.env("HOME", self.0.path());
        let child = pty.slave.spawn_command(command).unwrap();
        (pty.master, child)
    }

    fn open(&self) -> Tty {
        self.open_by(PLAY)
    }

    fn open_by(&self, script: &str) -> Tty {
        let (master, child) = self.spawn(script);
        let (mut reader, (sender, output)) = (master.try_clone_reader().unwrap(), channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                _ = sender.send(bytes[..count].to_vec());
            }
        });
        let keys = master.take_writer().unwrap();
        let mut tty = Tty { master, child, keys, output, parser: vt100::Parser::default() };
        tty.sees(if script.contains("watch") { "quits" } else { "? help" });
        tty
    }
}

struct Tty {
    master: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
}

impl Tty {
    fn types(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        while !self.parser.screen().contents().contains(text) {
            match self.output.recv_timeout(PATIENCE) {
                Ok(bytes) => self.parser.process(&bytes),
                Err(_) => panic!("`{text}` never came:\n{}", self.parser.screen().contents()),
            }
        }
        self
    }

    fn signal(&mut self, signal: &str) -> &mut Self {
        let kill = format!("kill -{signal} {}", self.child.process_id().unwrap());
        assert!(Command::new("/bin/sh").args(["-c", &kill]).status().unwrap().success());
        self
    }

    fn exit_code(&mut self) -> u32 {
        while let Ok(bytes) = self.output.recv_timeout(PATIENCE) {
            self.parser.process(&bytes);
        }
        self.child.wait().unwrap().exit_code()
    }

    fn is_restored(&self) -> bool {
        let (screen, modes) =
            (self.parser.screen(), format!("{:?}", self.master.get_termios().unwrap().local_flags));
        !screen.alternate_screen()
            && !screen.hide_cursor()
            && !screen.bracketed_paste()
            && modes.contains("ICANON")
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        _ = self.child.kill();
    }
}

#[test]
fn quitting_and_signals_leave_a_whole_save_and_a_restored_terminal() {
    for ending in ["q", "\x03", "TERM", "INT", "HUP"] {
        let table = Table::new();
        let mut tty = table.open();
        tty.types("d7\r").sees("493/500");
        assert!(!tty.is_restored());
        if ending.len() == 1 {
            tty.types(ending)
        } else {
            tty.signal(ending)
        };
        assert_eq!(
            (tty.exit_code(), tty.is_restored(), table.hp_in_snapshot()),
            (0, true, 493),
            "{ending}"
        );
    }
}

#[test]
fn esc_and_the_next_key_both_count_when_they_arrive_together() {
    let table = Table::new();
    let mut tty = table.open();
    tty.types("1h").sees("Heal 1 Ann").types("\x1bd7\r").sees("493/500");
    tty.types("h").sees("Heal 1 Ann").types("\x1b\x1b[Bd1\r").sees("19/20");
    tty.types("h").sees("Heal 2 Bo").types("\x1b[").sees("Looking 1 back");
    tty.types("\r").sees("20/20");
}

#[test]
fn kill_9_loses_nothing_that_was_drawn_and_undo_survives_it() {
    let table = Table::new();
    for hp in (495..500).rev() {
        table.open().types("1d1\r").sees(&format!("{hp}/500")).signal("KILL").exit_code();
        assert_eq!(table.hp(), hp);
    }
    table.open().types("uu").sees("497/500");
}

/// `KILLS=1000 cargo test --release --test pty random` is the long run.
#[test]
fn kills_at_random_moments_lose_nothing_that_was_drawn() {
    let table = Table::new();
    table.run("set Ann hp=1000000");
    let mut dice = Generator::seed_from_u64(9);
    for _ in 0..std::env::var("KILLS").map_or(8, |kills| kills.parse().unwrap()) {
        let (before, mut tty) = (table.hp(), table.open());
        tty.types(&"1d1\r".repeat(dice.random_range(1..60)));
        // Either among the appends, which begin once the burst has been seen to end, or around the
        // snapshot's rewrite half a second after them.
        let pause = if dice.random_bool(0.8) { 20_000..40_000 } else { 515_000..560_000 };
        std::thread::sleep(Duration::from_micros(dice.random_range(pause)));
        tty.signal("KILL").exit_code();
        let screen = tty.parser.screen().contents();
        let drawn =
            screen.split_once("/1000000").unwrap().0.rsplit(' ').next().unwrap().parse().unwrap();
        assert!((before - 60..=drawn).contains(&table.hp()), "{} saved, {drawn} drawn", table.hp());
    }
}

#[test]
fn a_closed_terminal_ends_the_program_with_a_whole_save() {
    let table = Table::new();
    let (master, mut child) = table.spawn(PLAY);
    let (mut reader, mut keys) =
        (master.try_clone_reader().unwrap(), master.take_writer().unwrap());
    let mut parser = vt100::Parser::default();
    for (wanted, then) in [("Round 1", "d7\r"), ("493/500", "")] {
        while !parser.screen().contents().contains(wanted) {
            let mut bytes = [0; 4096];
            let count = reader.read(&mut bytes).unwrap();
            assert!(count > 0);
            parser.process(&bytes[..count]);
        }
        keys.write_all(then.as_bytes()).unwrap();
    }
    drop((reader, keys, master));
    child.wait().unwrap();
    assert_eq!(table.hp_in_snapshot(), 493);
}

#[test]
fn a_second_writer_is_refused_while_a_reader_sees_the_latest() {
    let table = Table::new();
    let mut tty = table.open();
    tty.types("d7\r").sees("493/500");
    let second = table.run("damage Ann 100");
    assert!(String::from_utf8_lossy(&second.stderr).contains("already open"));
    assert_eq!((second.status.code(), table.hp()), (Some(1), 493));
}

#[test]
fn a_disk_that_takes_nothing_shows_until_the_end_and_harms_no_file() {
    let table = Table::new();
    let mut tty = table.open_by(&format!("ulimit -f 0; {PLAY}"));
    tty.types("d7\r").sees("NOT SAVED").types("d1\r").sees("492/500").sees("NOT SAVED");
    tty.types("q").sees("q again").types("q");
    assert_eq!((tty.exit_code(), tty.is_restored(), table.hp()), (1, true, 500));
    tty.sees("492/500");
}

#[test]
fn a_bracketed_paste_is_previewed_and_a_long_burst_of_keys_is_all_taken() {
    let table = Table::new();
    let mut tty = table.open();
    tty.types("\x1b[200~Mud Imp CR 1\rAC 12, touch 12, flat-footed 10\rhp 11 (2d10)\rFort +1, Ref +2, Will +0\x1b[201~");
    tty.sees("Import · 1").types("\r").sees("Mud Imp joins");
    tty.types(&"1d1\r".repeat(400)).sees("100/500");
}

#[test]
fn an_unmarked_paste_is_previewed_and_none_of_it_runs_as_keys() {
    let table = Table::new();
    let before = store::read(&table.file()).unwrap();
    let mut tty = table.open();
    tty.types(&include_str!("import/samples/fen-warden.txt").replace('\n', "\r"));
    tty.sees("Import · 1").sees("esc drop").types("\x1b").sees("? help");
    tty.types("under the quay, nine zealots wait\rfor dawn\r").sees("Nothing was imported");
    assert_eq!((tty.types("q").exit_code(), store::read(&table.file()).unwrap()), (0, before));
}

#[test]
fn ctrl_z_gives_the_terminal_to_the_shell_and_fg_takes_it_back() {
    let table = Table::new();
    let mut tty = table.open_by(r#"set -m; "$0" "$1"; echo in the shell; read _; fg"#);
    assert!(tty.types("d7").sees("Damage 1 Ann").types("\x1a").sees("in the shell").is_restored());
    tty.types("\r").sees("Damage 1 Ann").types("\r").sees("493/500").sees("Initiative");
    assert!(!tty.is_restored());
    assert_eq!((tty.types("q").exit_code(), tty.is_restored()), (0, true));
}

#[test]
fn ctrl_z_does_nothing_where_no_shell_could_bring_the_program_back() {
    let table = Table::new();
    table.open().types("\x1ad7\r").sees("493/500").types("d1\r").sees("492/500");
}

#[test]
fn a_centurys_rest_shows_progress_and_esc_or_a_signal_abandons_it() {
    let table = Table::new();
    let ward = "end\nadd Monk count=200 hp=900000 level=1 con=10 side=party\n\
        damage party 800000\ntend party bonus=9";
    assert!(table.run(ward).status.success());
    let before = store::read(&table.file()).unwrap();
    let mut tty = table.open();
    tty.types(":rest 100y\r").sees("%").sees("esc abandons it");
    tty.types("\x1b").sees("Abandoned, with nothing changed");
    tty.types("\r").sees("esc abandons it").signal("TERM");
    assert_eq!((tty.exit_code(), store::read(&table.file()).unwrap()), (0, before));
}

#[test]
fn the_players_screen_quits_by_the_gms_own_key() {
    let table = Table::new();
    let settings =
        r#"(keys: [(on: Watch, key: "q", does: Nothing), (on: Watch, key: "f10", does: Quit)])"#;
    for folder in [".config/woundbook", "Library/Application Support/woundbook"] {
        std::fs::create_dir_all(table.0.path().join(folder)).unwrap();
        std::fs::write(table.0.path().join(folder).join("settings.ron"), settings).unwrap();
    }
    let mut tty = table.open_by(r#"exec "$0" watch "$1""#);
    tty.sees("f10 quits").types("q");
    table.run("next\nnext");
    assert_eq!(tty.sees("Round 2").types("\x1b[21~").exit_code(), 0);
}
