//! Random keys at random sizes.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use woundbook::dice::Generator;
use woundbook::rules::soundness;

use super::gm::Gm;

/// Single keys, and scraps that make a prompt's text valid often enough to matter. There is no
/// `o` or `&`, which would leave the encounter or read the disk.
const SCRAPS: &[&str] = &[
    "n",
    "n",
    "a",
    "x",
    "d",
    "h",
    "c",
    "u",
    "y",
    "f",
    "g",
    "w",
    "r",
    "t",
    "+",
    "z",
    "e",
    "v",
    "l",
    "s",
    "m",
    "b",
    "p",
    "i",
    "<",
    ">",
    "!",
    "-",
    "=",
    "*",
    " ",
    "j",
    "k",
    "/",
    ",",
    ":",
    "?",
    ";",
    ".",
    "1",
    "2",
    "4",
    "8",
    "9",
    "A",
    "⏎",
    "⏎",
    "⏎",
    "⏎",
    "⎋",
    "⎋",
    "⇥",
    "⌫",
    "↑",
    "↓",
    "←",
    "→",
    "27 17s",
    "40 9b",
    "3d6",
    "sh3",
    "4g",
    "3w",
    "r15",
    "1000000",
    "\"",
    "赤",
    "e\u{301}",
    "⎋⎋a⏎⏎⏎",
    "⎋⎋x35 5p⏎⏎⏎",
    "⎋⎋:⇥⇥ ⇥ ⇥⏎",
];

#[test]
fn nothing_panics_and_undo_restores_the_start() {
    let rounds = std::env::var("MONKEY_ROUNDS").map_or(4, |rounds| rounds.parse().unwrap());
    for seed in 0..rounds {
        let (mut dice, mut gm) = (Generator::seed_from_u64(seed), Gm::arriving());
        let start = gm.keys("⏎").encounter().clone();
        for _ in 0..500 {
            gm.keys(SCRAPS.choose(&mut dice).unwrap());
            let small = dice.random_bool(0.3);
            gm.size = if small {
                (dice.random_range(0..12), dice.random_range(0..8))
            } else {
                (dice.random_range(0..140), dice.random_range(0..36))
            };
            gm.buffer();
            assert_eq!(soundness::check(gm.encounter()), Ok(()), "seed {seed}");
        }
        gm.size = (80, 24);
        gm.keys("⎋⎋⎋⎋");
        while !gm.keys("u").screen().contains("nothing to undo") {}
        assert_eq!(gm.encounter(), &start, "seed {seed}");
    }
}
