//! No text panics or hangs the importer, and whatever it accepts is sound.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use woundbook::import::read_text;
use woundbook::rules::soundness::check_sheet;

use crate::WARDEN;

fn assert_sound(text: &str) {
    let Ok(import) = read_text(text) else { return };
    assert!(!import.creatures.is_empty());
    for creature in import.creatures {
        assert_eq!(check_sheet(&creature.sheet), Ok(()));
        let shown = creature.doubts.concat() + &creature.sheet.text;
        assert!(!shown.contains(|c: char| c.is_control() && c != '\n'), "{shown:?}");
    }
}

/// The words and marks that steer the importer, among any others.
fn piece() -> impl Strategy<Value = String> {
    let telling = "\n¦\n\n¦\t¦ ¦(¦)¦,¦;¦\"¦-¦—¦+¦/¦**¦# ¦|¦---\n¦<b>¦</b>¦<p>¦\nhp 5¦\nAC 12¦ CR 1¦\
        \nXP ¦\nMelee ¦\nSpeed ¦\nDR ¦\nHit Dice: ¦(4 hp)¦2d6¦\nN Small fey¦Name,HP\n¦\nTactics\n¦İ";
    prop_oneof![
        8 => select(telling.split('¦').collect::<Vec<_>>()).prop_map(str::to_owned),
        1 => "[0-9]{1,12}",
        2 => any::<char>().prop_map(String::from),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_text(pieces in prop::collection::vec(piece(), 0..60)) {
        assert_sound(&pieces.concat());
    }

    #[test]
    fn any_damage_to_a_block(
        edits in prop::collection::vec((any::<Index>(), 0..12_usize, piece()), 1..30),
    ) {
        let mut text = WARDEN.to_owned();
        for (at, length, piece) in edits {
            let start = text.floor_char_boundary(at.index(text.len()));
            text.replace_range(start..text.floor_char_boundary(start + length), &piece);
        }
        assert_sound(&text);
    }
}
