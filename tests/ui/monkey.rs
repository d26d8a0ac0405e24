//! Random keys at random sizes.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use ratatui::backend::{Backend, TestBackend};
use ratatui::buffer::{Cell, CellWidth};
use woundbook::dice::Generator;
use woundbook::rules::soundness;
use woundbook::ui::Painter;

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
    "[",
    "'",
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

/// A terminal blanks the cell under the right half of a wide character, and `TestBackend` does not.
fn blank_under_wide(backend: &mut TestBackend) {
    let buffer = backend.buffer();
    let wide = buffer.content.iter().enumerate().filter(|(_, cell)| cell.cell_width() > 1);
    let hidden: Vec<_> = wide.map(|(index, _)| buffer.pos_of(index + 1)).collect();
    let blank = Cell::EMPTY;
    backend.draw(hidden.into_iter().map(|(x, y)| (x, y, &blank))).unwrap();
}

#[test]
fn painting_only_the_changes_gives_the_same_screen_as_painting_afresh() {
    for size in [(80, 24), (131, 33)] {
        let (mut dice, mut gm) = (Generator::seed_from_u64(size.0.into()), Gm::arriving());
        gm.keys("⏎p赤鬼赤鬼赤鬼🔥 30⏎x赤鬼赤鬼赤鬼赤鬼 9⏎⏎").size = size;
        let mut painter = Painter::new(TestBackend::new(size.0, size.1)).unwrap();
        for _ in 0..400 {
            gm.keys(SCRAPS.choose(&mut dice).unwrap());
            painter.paint(&mut gm.shell).unwrap();
            blank_under_wide(&mut painter.backend);
            painter.backend.assert_buffer(&gm.buffer());
        }
    }
}
