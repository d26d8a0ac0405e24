//! A natural 1, rolled here or announced.

use woundbook::model::Answer;
use woundbook::rules::Question;

use super::duel;

#[test]
fn every_result_is_applied() {
    for (dex, face, said, expected) in [
        (10, 1, "strikes an ally", "Pal: hp 14"),
        (10, 2, "falls on", "Oaf: hp 194"),
        (10, 3, "10 ft. away, to the E", "Oaf: conditions disarmed"),
        (4, 4, "trips", "Oaf: conditions prone"),
        (12, 4, "disoriented for 2 rounds", "Oaf: conditions disoriented"),
        (14, 4, "provokes", "Oaf: conditions -"),
        (30, 3, "dazed for 1 round", "Oaf: conditions dazed"),
        (18, 4, "taking \"nothing more\"", "Oaf: conditions -"),
    ] {
        duel(&format!(
            "add Pal hp=20\nset Oaf dex={dex}
            attack Oaf Ria @attack=1 @fumble-check=1 @fumble={face} @chance=3,2\n~ {said}\n= {expected}"
        ));
    }
}

#[test]
fn a_fumble_ends_a_full_attack_and_a_made_check_does_not() {
    duel(
        r#"set Oaf melee="club +20/+20 (1)"
        attack Oaf Ria full @attack=1,5 @fumble-check=15
        = Ria: hp 59
        attack Oaf Ria full @attack=1,5 @fumble-check=14 @fumble=4
        ~ loses the other 1
        = Ria: hp 59"#,
    );
}

#[test]
fn a_player_announces_a_natural_one() {
    duel(
        "add Pal hp=20 side=party\nadd Kit hp=20 side=party
        fumble Ria @fumble-check=10
        = Ria: conditions -
        fumble Ria result=1 ally=Kit
        = Kit: hp 12
        fumble Pal base=5 @fumble-check=3 @fumble=2
        = Pal: hp 15
        ! fumble Ria result=8 => from 1 to 7",
    );
}

#[test]
fn the_gm_chooses_the_ally_and_the_last_result() {
    let mut game = duel("add Pal hp=20\nadd Kit hp=20");
    let Question::Choice { choices, .. } = game.question("fumble Oaf result=1", &[]) else {
        panic!()
    };
    assert_eq!(choices, ["Pal", "Kit", "nobody is in reach"]);
    game.answer("fumble Oaf result=1", &[Answer::Number(2)]).play("= Kit: hp 14");
    game.answer("fumble Ria @fumble-check=1 @fumble=4", &[Answer::Number(5)])
        .play("= Ria: conditions prone");
}
