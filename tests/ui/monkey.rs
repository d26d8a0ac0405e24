//! Random keys and pastes at random sizes.

use std::panic;

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use woundbook::app::examples::EXAMPLES;
use woundbook::dice::Generator;
use woundbook::rules::validate;

use super::display::Display;
use super::gm::Gm;

/// Every key of the main screen but `o`, `&`, `%` and `#`, which use the disk or the network.
const KEYS: &str = "nnnnaaxxdhcuyfgwrt+zevlsmbpi<>!-=* jk/,:?[';.@(){}1234589A⏎⏎⏎⏎⏎⏎⎋⎋⎋⇥⌫↑↓←→\"赤";

/// Scraps that make a prompt's text valid often enough to matter, parted by `|`.
const SCRAPS: &str = "27 17s|40 9b|3d6|sh3|4g|3w|r15|1000000|-7|=22|e\u{301}|fit|anyway|23 9s 4 fire\
    |⎋⎋a⏎⏎⏎|⎋⎋af⏎⏎⏎|⎋⎋x35 5p⏎⏎⏎|⎋⎋a22 9s, 18 4p⏎⏎|⎋⎋;↓↓⏎⏎⏎⏎|⎋⎋:⇥⇥ ⇥ ⇥⏎|⎋⎋[←←x|⎋⎋!↓⏎⇥ ⇥⏎\
    |⎋⎋'↓↓↓9⏎⏎|⎋⎋g→↓⏎⏎|⎋⎋ztf⏎⏎|⎋⎋r2w anyway⏎⏎⏎|⎋⎋tt1⏎⏎|⎋⎋+3gob⏎|⎋⎋pAda 30⏎⏎|⎋⎋d9 f⏎|⎋⎋f⏎⏎⏎\
    |⎋⎋a↓↓↓⏎⏎⏎⏎|⎋⎋a↑↑⏎⏎⏎|⎋⎋@a↓⏎⏎⏎|⎋⎋agr 40⏎⏎⏎|⎋⎋ao⏎⏎|⎋⎋asum⏎⏎⏎|⎋⎋'web⏎⏎⏎⏎⏎|⎋⎋@spe⏎⏎|⎋⎋a↓?";

const BLOCK: &str = include_str!("../import/samples/fen-warden.txt");
const PASTES: [&str; 6] = [
    BLOCK,
    "Name,HP,AC\nAsh,5,12\nElm,9,14",
    "<p>Newt CR 1<br>hp 4<br>AC 12",
    "\u{1b}[2J\u{9b}31m\u{202e}red\u{7}",
    "damage all 3",
    "",
];

fn pick<'a>(dice: &mut Generator, from: impl Iterator<Item = &'a str>) -> &'a str {
    from.collect::<Vec<_>>().choose(dice).unwrap()
}

/// Does one random thing, and says how many keys and pastes that was.
fn fidget(gm: &mut Gm, dice: &mut Generator) -> usize {
    let keys = match dice.random_range(0..100) {
        0..70 => pick(dice, KEYS.split_inclusive(|_| true)),
        70..97 => pick(dice, SCRAPS.split('|')),
        97 => {
            gm.paste(&BLOCK[BLOCK.floor_char_boundary(dice.random_range(..BLOCK.len()))..]);
            return 1;
        }
        _ => {
            gm.paste(PASTES.choose(dice).unwrap());
            return 1;
        }
    };
    gm.keys(keys);
    keys.chars().count()
}

/// One sitting at one of the examples, of which every rule system has one.
fn sitting(seed: u64) -> usize {
    let (mut dice, mut gm, mut keys) = (Generator::seed_from_u64(seed), Gm::arriving(), 0);
    let example = seed as usize % EXAMPLES.len();
    let start = EXAMPLES[example].encounter().unwrap();
    gm.keys(&"↓".repeat(example)).keys("⏎");
    while keys < KEYS_A_SITTING {
        keys += fidget(&mut gm, &mut dice);
        if dice.random_bool(0.2) {
            gm.waits();
        }
        let (columns, rows) = if dice.random_bool(0.3) { (12, 8) } else { (170, 52) };
        gm.size = (dice.random_range(0..columns), dice.random_range(0..rows));
        // Painting fails the test if it sends a control character.
        gm.buffer();
        assert_eq!(validate::check(gm.encounter()), Ok(()), "seed {seed}");
    }
    let end = gm.encounter().clone();
    let mut gm = gm.returning();
    assert_eq!(gm.encounter(), &end, "seed {seed}");
    while !gm.keys("u").screen().contains("nothing to undo") {}
    assert_eq!(gm.encounter(), &start, "seed {seed}");
    keys
}

const KEYS_A_SITTING: usize = 1_000;

#[test]
fn nothing_panics_and_undo_restores_the_start() {
    let setting = |name, usual| std::env::var(name).map_or(usual, |it| it.parse().unwrap());
    let (first, sittings) = (setting("MONKEY_SEED", 0), setting("MONKEY_SITTINGS", 6));
    let played = |seed| panic::catch_unwind(|| sitting(seed)).map_err(|_| seed);
    let (keys, failed): (Vec<_>, Vec<_>) = (first..first + sittings).map(played).partition_result();
    println!("{} keys and pastes", keys.iter().sum::<usize>());
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
}

#[test]
fn painting_only_the_changes_gives_the_same_screen_as_painting_afresh() {
    for size in [(80, 24), (131, 33)] {
        let (mut dice, mut gm) = (Generator::seed_from_u64(size.0.into()), Gm::arriving());
        gm.keys("⏎p赤鬼赤鬼赤鬼🔥 30⏎x赤鬼赤鬼赤鬼赤鬼 9⏎⏎").size = size;
        let mut display = Display::new(size);
        for _ in 0..400 {
            fidget(&mut gm, &mut dice);
            display = display.paint(&mut gm.view);
            assert_eq!(display.buffer, gm.buffer());
        }
    }
}
