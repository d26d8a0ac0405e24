//! A change of system costs no hit points, and leaves no injury untreatable.

use itertools::iproduct;
use woundbook::rules::systems::presets::SYSTEMS;

use crate::support::game;

const ANN: &str = "add Ann hp=60 level=5 con=14 fort=0 side=party";

#[test]
fn hit_points_are_kept_there_and_back() {
    let harms = [
        "damage Ann 12",
        "damage Ann 12\nability Ann con 4",
        "damage Ann 5 at=chest @chance=100 @save=1",
    ];
    for (from, to, harm) in iproduct!(SYSTEMS.keys(), SYSTEMS.keys(), harms) {
        let mut game = game(&format!("rules {from}\n{ANN}"));
        harm.lines().for_each(|line| _ = game.run(line, None));
        let hp = game.of("Ann")["hp"].clone();
        println!("`{harm}` under {from}, then {to}");
        game.play(&format!("rules {to}\n= Ann: hp {hp}, state ok\nrules {from}\n= Ann: hp {hp}"));
    }
}

#[test]
fn the_dying_are_not_killed_by_it() {
    for to in SYSTEMS.keys() {
        let game = game(&format!("rules pathfinder\n{ANN}\ndamage Ann 73\nrules {to}"));
        assert_ne!(game.of("Ann")["state"], "dead", "{to}");
    }
}

#[test]
fn each_injury_keeps_its_treatment() {
    let cures = [
        (
            "torn-asunder",
            "wound Ann left-arm mild bludgeoning",
            "cast cure-light-wounds Ann cl=1\n= Ann: wounds -",
        ),
        (
            "physician",
            "injure Ann crushing at=upper-left-leg-bone",
            "operate Ann left-leg kit=bone bonus=20 @check=10\n= Ann: speed 30",
        ),
        (
            "physician",
            "expose Ann infected disease=minor-ailment @save=1",
            "remedy Ann 14 bonus=20 @check=10\n~ cured of",
        ),
        (
            "opposed",
            "damage Ann 22 at=left-leg",
            "splint Ann bonus=10 @check=10\n= Ann: parts.left-leg 1",
        ),
        (
            "opposed",
            "wound Ann left-arm lost severed",
            "reattach Ann bonus=12 @check=10\n= Ann: missing -",
        ),
        ("vitality", "set Ann wound-points=6", "heal Ann 2d8\n= Ann: wound_points 2"),
        ("old-school", "damage Ann 5 at=left-leg @chance=100", "heal Ann 5\n= Ann: speed 30"),
    ];
    for ((from, harm, cure), to) in iproduct!(cures, SYSTEMS.keys()) {
        println!("`{harm}` under {from}, then {to}");
        game(&format!("rules {from}\n{ANN}\n{harm}\nrules {to}\n{cure}"));
    }
}

#[test]
fn each_injury_goes_on_healing() {
    let harms = [
        ("torn-asunder", "wound Ann left-leg mild bludgeoning"),
        ("physician", "injure Ann crushing at=upper-left-leg-bone @chance=100"),
        ("opposed", "damage Ann 22 at=left-leg"),
        ("vitality", "set Ann wound-points=6"),
        ("old-school", "damage Ann 5 at=left-leg @chance=100"),
    ];
    for ((from, harm), to) in iproduct!(harms, SYSTEMS.keys()) {
        let game = game(&format!(
            "rules {from}\n{ANN}\n{harm}\nrules {to}\nrest fit\n= Ann: hp 60, speed 30"
        ));
        let left = woundbook::text::recovery::patients(&game.encounter).remove(0).lines;
        assert_eq!(left, [], "`{harm}` under {from}, then {to}");
    }
}
