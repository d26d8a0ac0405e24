//! Whole calls of the program, on a fight with 1,000 turns of history.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::net::Ipv4Addr;
use std::process::{Command, Stdio};

use divan::Bencher;
use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use tempfile::TempDir;
use woundbook::app::Voice;
use woundbook::players::Followed;
use woundbook::serve::{Address, Server, Token};
use woundbook::store::Home;

use super::{SIZES, fight, open, played};

const PROGRAM: &str = env!("CARGO_BIN_EXE_woundbook");
const HOMES: [&str; 3] = ["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"];

fn folder_with_fight(creatures: usize) -> TempDir {
    let folder = TempDir::new().unwrap();
    played(folder.path(), &(fight(creatures) + &"next\n".repeat(1000)));
    folder
}

fn call(folder: &TempDir, arguments: &str) {
    let mut command = Command::new(PROGRAM);
    command.current_dir(folder).envs(HOMES.map(|name| (name, folder.path())));
    assert!(command.args(arguments.split(' ')).stdout(Stdio::null()).status().unwrap().success());
}

#[divan::bench(consts = SIZES, sample_count = 20, args = [
    "run bench.ron next",
    "run bench.ron undo",
    "run bench.ron odds",
    "show bench.ron",
    "watch bench.ron --once",
    "export bench.ron --format html",
])]
fn command_line<const CREATURES: usize>(bencher: Bencher, arguments: &str) {
    let folder = folder_with_fight(CREATURES);
    for (script, line) in [("next", "next"), ("undo", "undo"), ("odds", "odds ogre2 ogre3")] {
        fs::write(folder.path().join(script), line).unwrap();
    }
    bencher.bench_local(|| call(&folder, arguments));
}

#[divan::bench(args = [300, 3000], sample_count = 5)]
fn import_a_spreadsheet(bencher: Bencher, rows: usize) {
    let row = |number| format!("Newt {number},{},14,3,2,1,bite +4 (1d6+2)\n", number % 90 + 1);
    let sheet =
        format!("Name,HP,AC,Fort,Ref,Will,Melee\n{}", (0..rows).map(row).collect::<String>());
    let ready = || {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("newts.csv"), &sheet).unwrap();
        folder
    };
    bencher.with_inputs(ready).bench_local_refs(|folder| call(folder, "import newts.csv"));
}

/// From the GM's command to the end of the players' frame, in a pseudo-terminal.
#[divan::bench(args = SIZES, sample_count = 40)]
fn watch_follows_a_turn(bencher: Bencher, creatures: usize) {
    const FRAME_END: &[u8] = b"\x1b[?25l";
    let folder = folder_with_fight(creatures);
    let file = folder.path().join("bench.ron");
    let pty = native_pty_system().openpty(PtySize { rows: 40, cols: 120, ..PtySize::default() });
    let (pty, mut command) = (pty.unwrap(), CommandBuilder::new(PROGRAM));
    command.args(["watch".as_ref(), file.as_os_str()]);
    HOMES.into_iter().for_each(|name| command.env(name, folder.path()));
    let mut watcher = pty.slave.spawn_command(command).unwrap();
    let mut screen = pty.master.try_clone_reader().unwrap();
    // A frame that changes nothing, as one after a save does, moves the cursor nowhere.
    let mut await_change = || {
        let (mut frames, mut piece) = (Vec::new(), [0; 4096]);
        while !(frames.contains(&b'H') && frames.ends_with(FRAME_END)) {
            let length = screen.read(&mut piece).unwrap();
            frames.extend(&piece[..length]);
        }
    };
    await_change();
    let mut session = open(&file);
    bencher.bench_local(|| {
        session.run("next", Voice::default()).unwrap();
        await_change();
    });
    watcher.kill().unwrap();
}

/// From the GM's command until the last of 20 pages, on loopback, has been sent all of its view.
#[divan::bench(args = SIZES, sample_count = 40)]
fn twenty_pages_follow_a_turn(bencher: Bencher, creatures: usize) {
    let folder = folder_with_fight(creatures);
    let (file, home) = (folder.path().join("bench.ron"), Home::under(folder.path()));
    let address = Address { bind: Some(Ipv4Addr::LOCALHOST.into()), port: 0 };
    let server =
        Server::start(address, Followed::File(file.clone()), || Token::kept(&home)).unwrap();
    let agent: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
    let page = |_| agent.get(format!("{}events", server.url())).call().unwrap().into_body();
    let mut pages: Vec<_> =
        (0..20).map(page).map(|it| BufReader::new(it.into_reader()).lines()).collect();
    let mut await_views = || {
        for lines in &mut pages {
            lines.find(|line| line.as_ref().unwrap().contains("</nav>"));
        }
    };
    await_views();
    let mut session = open(&file);
    bencher.bench_local(|| {
        session.run("next", Voice::default()).unwrap();
        await_views();
    });
}
