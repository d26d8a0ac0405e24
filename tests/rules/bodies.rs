//! The book's location dice and limb percentages, and bodies that differ from their profile.

use crate::support::{Game, game, written};

/// Tables 1-2 and 1-4 to 1-12, face by face. A dash is rolled again.
const DICE: [(&str, &str); 10] = [
    (
        "general",
        "arm arm arm arm tail tail tail leg leg leg leg torso torso torso torso wing wing wing \
         head head",
    ),
    ("abomination", "sensory-organ mouth torso appendage"),
    ("bipedal", "right-leg left-leg torso tail head -"),
    ("dibrachium", "right-arm left-arm torso tail head -"),
    ("draconic", "right-leg left-leg torso tail right-wing left-wing right-arm left-arm head -"),
    ("eight-legged", "leg-a leg-b leg-c leg-d leg-e leg-f leg-g leg-h head torso tail -"),
    ("four-legged", "leg-a leg-b leg-c leg-d torso tail head -"),
    ("humanoid", "right-leg left-leg right-arm left-arm torso - head -"),
    ("serpentine", "torso tail head -"),
    ("six-legged", "leg-a leg-b leg-c leg-d leg-e leg-f head torso tail -"),
];

const CRIT: &str = "crit It total=15 damage=1 type=bludgeoning";

fn body(fields: &str) -> Game {
    game(&format!("add It hp=200 ac=10 con=18 {fields}"))
}

fn struck(game: &Game, faces: &str) -> String {
    let mut game = game.clone();
    written(&game.play(&format!("{CRIT} @location={faces}")).of("It")["wounds"][0]["location"])
}

#[test]
fn every_face_of_every_location_die() {
    for (profile, faces) in DICE {
        let (mut game, faces) =
            (body(&format!("body={profile}")), faces.split(' ').collect::<Vec<_>>());
        for (face, &part) in (1..).zip(&faces) {
            let part = if part == "-" { faces[1] } else { part };
            assert_eq!(struck(&game, &format!("{face},2")), part, "{profile}, face {face}");
        }
        let sides = faces.len();
        game.play(&format!("! {CRIT} @location={} => a d{sides} cannot show", sides + 1));
    }
}

#[test]
fn a_complex_humanoid_fills_the_faces_that_others_roll_again() {
    let game = body("parts=tail,tentacle:arm");
    assert_eq!([struck(&game, "6"), struck(&game, "8")], ["tail", "tentacle"]);
}

#[test]
fn a_further_die_chooses_among_parts_of_one_face() {
    let game = body("body=four-legged parts=second-head,third-head");
    let heads = ["7,1", "7,2", "7,3"].map(|faces| struck(&game, faces));
    assert_eq!(heads, ["head", "second-head", "third-head"]);
}

#[test]
fn a_part_that_the_body_lacks_is_rolled_again() {
    let mut game = body("body=general lacks=wing,tail");
    assert_eq!(struck(&game, "17,5,9"), "leg");
    game.play("! wound It wing mild piercing => no part `wing`");
}

#[test]
fn a_combined_body_rolls_for_its_half_and_then_on_that_half() {
    let game = body("body=humanoid+four-legged");
    for (faces, part) in [
        ("1,4", "left-arm"),
        ("1,7", "head"),
        ("2,3", "leg-c"),
        ("2,6", "tail"),
        ("1,5", "torso"),
        ("2,5", "torso"),
        // The upper half has no legs, and the lower no head.
        ("1,1,2,1", "leg-a"),
        ("2,7,1,3", "right-arm"),
    ] {
        assert_eq!(struck(&game, faces), part, "{faces}");
    }
}

#[test]
fn melee_from_two_sizes_below_reaches_no_head_or_wing() {
    let game =
        game("add It hp=200 ac=10 body=draconic size=huge\nadd Pip hp=9\nadd Tor hp=9 size=large");
    assert_eq!(struck(&game, "9,5,6,4 by=Pip"), "tail");
    assert_eq!(struck(&game, "9 by=Pip ranged"), "head");
    assert_eq!(struck(&game, "5 by=Tor"), "right-wing");
}

#[test]
fn a_lost_limb_takes_its_share_of_hit_points() {
    // Table 1-15, and the 5% either way for a limb's size.
    for (fields, part, percent) in [
        ("body=general", "wing", 15),
        ("body=abomination", "appendage", 5),
        ("body=bipedal", "left-leg", 15),
        ("body=dibrachium", "right-arm", 15),
        ("body=draconic", "left-wing", 10),
        ("body=eight-legged", "leg-h", 5),
        ("body=four-legged", "tail", 10),
        ("body=humanoid", "right-leg", 15),
        ("body=serpentine", "tail", 15),
        ("body=six-legged", "leg-b", 10),
        ("body=humanoid+four-legged", "leg-b", 10),
        ("body=humanoid+four-legged", "left-arm", 15),
        ("body=draconic limb-sizes=tail:large", "tail", 15),
        ("body=draconic limb-sizes=tail:small", "tail", 5),
        ("body=eight-legged limb-sizes=leg-a:small", "leg-a", 1),
    ] {
        let left = 200 - 2 * percent;
        body(fields).play(&format!(
            "wound It {part} serious slashing @shock=20
            = It: missing {part}, max_hp {left}, hp {left}"
        ));
    }
}

#[test]
fn shares_add_round_down_and_wait_for_the_end_of_the_fight() {
    game(
        "add Edda hp=45
        start
        damage Edda 20
        wound Edda left-arm serious slashing @shock=20
        wound Edda left-arm serious slashing @shock=20
        wound Edda left-leg serious slashing @shock=20
        = Edda: max_hp 45, missing left-arm|left-leg
        end
        ~ 45 → 32
        = Edda: max_hp 32, hp 25
        heal Edda 100
        = Edda: hp 32
        mend Edda left-leg
        = Edda: max_hp 39, missing left-arm, speed 30",
    );
}

#[test]
fn a_body_cannot_be_changed_from_under_a_wound() {
    body("body=draconic").play(
        "wound It tail mild bludgeoning
        ! set It body=humanoid => mend that first
        set It body=serpentine
        = It: body serpentine, wounds.0.location tail",
    );
}
