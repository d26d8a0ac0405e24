//! The fuzzer's targets, on sound inputs with a little seeded damage.
#![cfg(test)]

#[path = "../support/mod.rs"]
mod support;
mod targets;
#[path = "../import/zipped.rs"]
mod zipped;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

const BLOCKS: &[&str] = &[
    include_str!("../import/samples/fen-warden.txt"),
    include_str!("../import/samples/moor.csv"),
    include_str!("../import/samples/moor.html"),
    include_str!("../import/samples/moor.md"),
    include_str!("../import/samples/moor.xml"),
    include_str!("../import/samples/character.md"),
    include_str!("../import/samples/hero-lab.por"),
    include_str!("../import/samples/hero-lab.xml"),
    include_str!("../import/samples/pcgen.htm"),
    include_str!("../import/samples/pcgen.xml"),
    include_str!("../import/samples/reed-hag.csv"),
    include_str!("../import/samples/reed-hag.json"),
    include_str!("../import/samples/reed-hag.md"),
];
const PORTFOLIO: &str = concat!(
    r#"<character isally="yes"><statblock format="text" folder="text" filename="1.txt"/></character>"#,
    "\x0cTam\nAC 10\nhp 4",
);
const SCRIPT: &str = "start\nattack Zed Wolf @attack=20 @confirm=19\nodds Wolf Zed\nnext\nend\n\
    wound Zed left-leg moderate slashing\ntend Zed bonus=5\nbring lair\nrest 2d anyway";
const SAVES: &[&str] =
    &[include_str!("../../saves/opposed.ron"), include_str!("../../saves/physician.ron")];
const JOURNAL: &str = include_str!("../saves/1/vitality.ron.journal");

/// The words and marks that steer a parser, among any others.
fn piece() -> impl Strategy<Value = String> {
    let telling = "\n¦\n\n¦\t¦ ¦(¦)¦,¦;¦\"¦-¦—¦+¦/¦**¦# ¦|¦---\n¦<b>¦</b>¦<p>¦\nhp 5¦\nAC 12¦ CR 1¦\
        \nXP ¦\nMelee ¦\nSpeed ¦\nDR ¦\nHit Dice: ¦(4 hp)¦2d6¦\nN Small fey¦Name,HP\n¦\nTactics\n¦İ";
    prop_oneof![
        8 => select(telling.split('¦').collect::<Vec<_>>()).prop_map(str::to_owned),
        1 => "[0-9]{1,12}",
        2 => any::<char>().prop_map(String::from),
    ]
}

/// One of the texts, with fewer than `edits` stretches replaced.
fn damaged(texts: &'static [&str], edits: usize) -> impl Strategy<Value = String> {
    let edits = prop::collection::vec((any::<Index>(), 0..12_usize, piece()), 0..edits);
    (select(texts), edits).prop_map(|(text, edits)| {
        let mut text = text.to_owned();
        for (at, length, piece) in edits {
            let start = text.floor_char_boundary(at.index(text.len() + 1));
            text.replace_range(start..text.floor_char_boundary(start + length), &piece);
        }
        text
    })
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), ..Default::default() }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn dice(text in damaged(&["2d6+3", "3d05-d%+1"], 3)) {
        targets::dice(&text);
    }

    #[test]
    fn any_text_as_an_import(pieces in prop::collection::vec(piece(), 0..60)) {
        targets::import(&pieces.concat());
    }

    #[test]
    fn import(text in damaged(BLOCKS, 30)) {
        targets::import(&text);
    }

    #[test]
    fn specials(text in damaged(&[include_str!("../import/samples/abilities.txt")], 40)) {
        targets::specials(&text);
    }

    #[test]
    fn portfolio(text in damaged(&[PORTFOLIO], 4)) {
        targets::portfolio(&text);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn commands(script in damaged(&[SCRIPT], 4)) {
        targets::commands(&script);
    }

    #[test]
    fn save(text in damaged(SAVES, 2)) {
        targets::save(&text);
    }

    #[test]
    fn journal(text in damaged(&[JOURNAL], 3)) {
        targets::journal(&format!("vitality\n{text}"));
    }
}

/// If it did not, the journal's target would test nothing past the checksum.
#[test]
fn mending_gives_the_checksums_that_the_program_writes() {
    let spoiled = JOURNAL.replace("ab45d103", "0");
    assert_ne!(spoiled, JOURNAL);
    assert_eq!(targets::with_checksums_mended(&spoiled), JOURNAL);
}
