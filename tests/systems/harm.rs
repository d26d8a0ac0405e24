//! Each kind of bodily harm is put right in the same way, whichever rule system dealt it and
//! whichever is in force by then.

use woundbook::rules::systems::presets::SYSTEMS;

use super::creature;
use crate::support::{Game, game};

const ANN: &str = "add Ann hp=200 level=5 con=14 fort=0 side=party melee=\"sword +5 (1d8)\"";

/// Each way to lose the use of the right arm for good: the rules, the line, and the part to name.
const MAIMINGS: [(&str, &str, &str); 6] = [
    ("torn-asunder", "wound Ann right-arm serious slashing @shock=20", "right-arm"),
    ("physician", "injure Ann disintegrate at=upper-right-arm-flesh", "right-arm"),
    ("physician", "injure Ann disintegrate at=right-hand-bone @chance=100", "right-arm"),
    ("opposed", "wound Ann right-arm lost severed", "right-arm"),
    ("old-school", "wound Ann right-arm hit maimed", "right-arm"),
    ("old-school", "wound Ann right-hand hit maimed", "right-hand"),
];

const BLEEDS: [(&str, &str); 4] = [
    ("pathfinder", "bleed Ann 1d4"),
    ("torn-asunder", "wound Ann torso moderate slashing"),
    ("torn-asunder", "option bleeding con\nwound Ann torso moderate slashing"),
    ("physician", "injure Ann slashing at=belly-organ @chance=1"),
];

/// Runs `test` on Ann once she is harmed under `rules`, and again after each change of system.
fn under_every_system(rules: &str, harm: &str, test: impl Fn(&mut Game)) {
    let harmed = game(&format!("rules {rules}\n{ANN}\n{harm}"));
    test(&mut harmed.clone());
    for system in SYSTEMS.keys() {
        println!("`{harm}` under {rules}, then {system}");
        test(harmed.clone().play(&format!("rules {system}")));
    }
}

#[test]
fn regenerate_restores_every_limb() {
    for (rules, harm, part) in MAIMINGS {
        under_every_system(rules, harm, |game| {
            assert!(creature(game, "Ann").is_maimed_in(part));
            game.play("cast regenerate Ann cl=13\n= Ann: missing -, attacks.0.bonus 5");
            assert!(!creature(game, "Ann").is_maimed_in(part));
            game.play("add Bo hp=9\nattack Ann Bo");
        });
    }
}

#[test]
fn a_prosthetic_stands_in_for_every_limb_until_it_grows_back() {
    for (rules, harm, part) in MAIMINGS {
        under_every_system(rules, &format!("{harm}\ncast heal Ann cl=15"), |game| {
            game.play(&format!(
                "add Bo hp=900
                ! attack Ann Bo => useless
                ! prosthetic Ann {part} peg-leg => does not replace
                prosthetic Ann {part} skeletal-hand
                = Ann: skill_modifiers.disable-device 1
                attack Ann Bo
                cast regenerate Ann cl=13
                = Ann: skill_modifiers.disable-device absent"
            ));
        });
    }
}

#[test]
fn a_bandage_finds_every_bleed_and_magic_stops_it() {
    for (rules, harm) in BLEEDS {
        for system in SYSTEMS.keys() {
            // A change of system also changes the method by which a wound bleeds.
            let rules = if rules == "pathfinder" { system } else { rules };
            game(&format!("rules {rules}\n{ANN}\n{harm}")).play(
                "use compression-bandage Ann
                ~ bandaged
                heal Ann 1
                clear Ann bandaged
                use compression-bandage Ann
                !~ bandaged",
            );
        }
    }
    let (rules, harm) = BLEEDS[3];
    under_every_system(rules, harm, |game| {
        _ = game.play("use compression-bandage Ann\n~ bandaged")
    });
}

#[test]
fn a_bonus_against_disease_helps_against_every_disease() {
    for system in SYSTEMS.keys() {
        for exposure in [
            "afflict Ann filth-fever dc=14",
            "expose Ann infected disease=fever kind=minor dc=14 damage=1",
        ] {
            let healthy =
                game(&format!("rules {system}\n{ANN}\nbuff Ann tonic vs-disease=1 for=1y"));
            healthy.clone().play(&format!("{exposure} @save=13\n~ 13+1 = 14 vs DC 14, made"));

            // The daily saves count it too, and the same spell ends either disease.
            let mut sick = healthy;
            sick.play(&format!("{exposure} @save=2 @duration=1"));
            sick.clone().play("cast remove-disease Ann cl=9 @contest=20\n~ fever on day 1");
            // The physician's cure begins with a save that is made by 5.
            sick.play(&format!("wait 5d @save={}\n~ fever on day", ["18"; 12].join(",")));
        }
    }
}
