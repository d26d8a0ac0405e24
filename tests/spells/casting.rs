//! What all spells share.

mod class_levels;
mod concentration;
mod magus;
mod obstacles;
mod outcomes;

use woundbook::text::{aftermath, reference};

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

#[test]
fn a_lingering_spell_meets_resistance_once() {
    duel(
        "set Foe sr=15
        cast flaming-sphere Foe by=Mage cl=5 dc=15 @resistance=10 @save=1 @damage=1,1,1
        wait 1
        use flaming-sphere Foe by=Mage @save=1 @damage=1,1,1
        !~ SR 15
        = Foe: hp 94
        cast flaming-sphere Foe by=Mage cl=5 dc=15 @resistance=9
        use flaming-sphere Foe by=Mage
        ~ already resisted
        = Foe: hp 94",
    );
}

#[test]
fn only_castings_are_spent() {
    let mut game = duel("set Mage bab=0 str=10 concentration=0\ninit Mage 9\ninit Foe 5\nstart");
    let script = [
        "cast flaming-sphere Foe by=Mage cl=5 dc=15",
        "use flaming-sphere Foe by=Mage",
        "use flaming-sphere Foe by=Mage",
        "cast shocking-grasp Foe by=Mage cl=1 @attack=2",
        "cast shocking-grasp Foe by=Mage held @attack=2",
        "cast shocking-grasp Foe by=Mage held @attack=19",
        "cast shocking-grasp Foe by=Mage cl=1 @attack=19",
        "cast web Foe by=Mage cl=5 dc=15 defensively @concentration=1",
        "use favored-enemy Foe by=Mage",
        "use smite-evil Foe by=Mage",
    ];
    let steps = script.map(|line| game.play(line).events.clone());
    let spent = aftermath::lines(&game.encounter, &steps).remove(1).1;
    assert_eq!(spent, "Mage: flaming sphere, shocking grasp x2, web, smite evil");
}

#[test]
fn a_blinded_caster_can_copy_an_area_with_a_shadow() {
    duel(
        "condition Mage blinded
        ! cast slow Foe by=Mage cl=9 dc=15 => must see
        cast shadow-evocation Foe by=Mage cl=1 dc=15 choice=fireball @save=1,1 @damage=4
        = Foe: hp 96",
    );
}
