//! What all spells share.

use woundbook::text::reference;

use super::load_rows;
use crate::support::{Game, game};

#[track_caller]
fn duel(script: &str) -> Game {
    load_rows();
    let mut game = game("add Mage hp=50 level=9 side=party\nadd Foe hp=100 level=4 will=0 ref=0");
    game.play(script);
    game
}

#[test]
fn a_spells_school_is_one_of_its_tags() {
    let mut game = duel("");
    let foe = game.encounter.ids()[1];
    game.encounter[foe].sheet_mut().saves_against.insert("enchantment".into(), 2);
    game.play(
        "cast hold-person Foe by=Mage cl=5 dc=15 @save=13
        = Foe: conditions -
        cast slow Foe by=Mage cl=5 dc=15 @save=13
        = Foe: speed 15",
    );
}

#[test]
fn the_reference_gives_a_spells_school_and_level() {
    load_rows();
    assert_eq!(reference::find("fireball", &["spell"]).unwrap().lines[0], "Evocation, level 3");
}

#[test]
fn a_sanctuary_stands_against_a_spell_that_needs_no_attack_roll() {
    duel(
        "cast sanctuary Foe by=Foe cl=5 dc=15
        cast magic-missile Foe by=Mage cl=1 @save=14
        = Foe: hp 100
        cast fireball Foe by=Mage cl=5 dc=30 @damage=1,1,1,1,1 @save=2
        = Foe: hp 95",
    );
}

#[test]
fn true_seeing_pierces_a_blur_and_no_fog() {
    duel(
        "weapon Mage \"club +20 (1)\"
        cast true-seeing by=Mage cl=11
        cast blur by=Foe cl=5
        attack Mage Foe @attack=10 @chance=1
        = Foe: hp 99
        cast fog-cloud Foe by=Foe cl=5
        attack Mage Foe @attack=10 @chance=1
        = Foe: hp 99",
    );
}
