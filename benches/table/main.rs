//! What a GM waits for. `cargo bench` runs it.
#![allow(clippy::unwrap_used, reason = "a benchmark that cannot set up should stop")]

mod keys;
mod menu;
mod process;

use std::path::{Path, PathBuf};

use woundbook::app::{Session, Voice};
use woundbook::store::Home;

fn main() {
    divan::main();
}

/// The usual size, ten times it, and a crowd.
const SIZES: [usize; 3] = [12, 120, 1000];

/// A fight among ogres that last, a quarter of them wounded and bleeding.
fn fight(creatures: usize) -> String {
    let wound = |number| format!("wound ogre{number} left-arm mild slashing\n");
    let wounds: String = (1..=creatures).step_by(4).map(wound).collect();
    format!("add Ogre count={creatures} hp=1000000\n{wounds}start\n")
}

fn open(file: &Path) -> Session {
    Session::open(file, Home::under(file.parent().unwrap()), Some(1), || {}).unwrap()
}

/// The save that this script makes.
fn played(folder: &Path, script: &str) -> PathBuf {
    let file = folder.join("bench.ron");
    let mut session = open(&file);
    script.lines().for_each(|line| _ = session.run(line, Voice::default()).unwrap());
    file
}
