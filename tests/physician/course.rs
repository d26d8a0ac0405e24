//! Wounds on the clock.

use woundbook::model::Clock;
use woundbook::text::recovery;
use woundbook::text::reference;

use super::ward;

#[test]
fn a_cut_throat_bleeds_by_the_minute_in_a_fight() {
    let mut game = ward("start\ninjure Ann slashing at=neck @chance=1,100");
    game.play(&"next\n".repeat(9)).play(
        "= Ann: hp 100
        next @bleed=5
        ~ Ann takes 5 (bleeding, 1d6), 100 → 95 hp
        next
        = Ann: hp 95",
    );
}

#[test]
fn magic_first_aid_and_the_gm_stop_a_bleed() {
    for cure in ["heal Ann 1", "first-aid Ann bonus=0 @check=14", "clear Ann bleed"] {
        ward(&format!(
            "injure Ann piercing at=belly-organ @chance=100
            first-aid Ann bonus=0 @check=13
            = Ann: wounds.0.symptoms.0.what bleeding 1d8+2 every hour
            {cure}
            = Ann: wounds -"
        ));
    }
}

#[test]
fn a_long_wait_jumps_from_one_due_thing_to_the_next() {
    let mut game = ward("injure Ann crushing at=upper-left-leg-bone @duration=3,1\nwait 100y");
    let log = game.log();
    let days: Vec<_> =
        log.lines().filter_map(|line| line.split_once(" ends on day ")).map(|it| it.1).collect();
    assert_eq!(days, ["4 (stand-in)", "4", "29 (stand-in)"], "{log}");
    game.play(
        "add Troll hp=900 regeneration=5/fire
        add Ogre hp=900
        injure Troll slashing at=belly-organ
        injure Ogre slashing at=belly-organ
        wait 100y
        = Troll: hp 900
        = Ogre: state dead",
    );
}

#[test]
fn a_brought_creatures_wounds_keep_their_time() {
    let away = ward("wait 10d\ninjure Ann crushing at=upper-left-leg-bone @duration=1,1,1");
    let mut game = crate::support::game("rules physician");
    game.stock.encounters.insert("away".into(), away.encounter);
    game.play("bring away side=party\n= Ann: wounds.0.days_left 14");
}

#[test]
fn the_dead_neither_bleed_nor_sicken() {
    ward(
        "injure Ann slashing at=belly-organ @chance=1
        expose Ann infected @save=1
        kill Ann
        wait 1d
        = Ann: illnesses -, wounds.0.symptoms.0.what scarred",
    );
}

#[test]
fn the_example_plays_through_its_recovery() {
    let mut game = crate::support::Game::seeded(1);
    game.encounter = woundbook::store::parse(include_str!("../../saves/physician.ron")).unwrap();
    game.play(
        "medkit Doc professional first-aid by=Doc @check=5
        end
        operate Marrow left-leg kit=bone by=Doc @check=9
        remedy Sixer 15 herbal by=Doc @check=9
        rest fit
        = Marrow: hp 44, speed 30, wounds -
        = Sixer: illnesses absent",
    );
}

#[test]
fn the_recovery_screen_and_the_reference_know_the_chart() {
    let game = ward("injure Ann crushing at=upper-left-leg-bone @duration=1,1");
    let lines = &recovery::patients(&game.encounter)[0].lines;
    let told: Vec<_> =
        lines.iter().map(|it| (&*it.what, it.ends.clock().map(Clock::day))).collect();
    assert_eq!(told[0], ("Upper left leg", Some(15)));
    assert_eq!(told[1], ("· Stand-in: bone injury", Some(15)));
    assert_eq!(told[3], ("· -5 speed", Some(4)));
    let about = reference::about(&game.encounter, game.encounter.creatures.iter().next().unwrap());
    assert_eq!(about[0].name, "humanoid-criticals");
}
