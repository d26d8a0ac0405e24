//! Waiting and resting.

use crate::support::game;

const HURT: &str = "add Noor hp=200 current=10 level=3 con=14 side=party";

#[test]
fn rest_heals_by_level_and_waiting_does_not() {
    for (line, hp, damage) in [
        ("wait 3d", 10, 9),
        ("rest 7h", 10, 9),
        ("rest 8h", 13, 8),
        ("rest 8h bed", 13, 8),
        ("rest 1d", 13, 8),
        ("rest 1d8h", 16, 7),
        ("rest 1d bed", 16, 7),
        ("rest 4d bed", 34, 1),
    ] {
        game(HURT).play(&format!(
            "ability Noor wis 9\n{line}\n= Noor: hp {hp}, ability_damage.wis {damage}"
        ));
    }
}

#[test]
fn wounds_close_in_three_weeks_six_weeks_or_never() {
    game(HURT).play(
        "wound Noor left-arm mild bludgeoning
        wound Noor left-leg moderate bludgeoning
        wound Noor right-arm serious bludgeoning @shock=20
        = Noor: wounds.0.days_left 21, wounds.1.days_left 42, wounds.2.days_left null
        wait 20d23h
        = Noor: wounds.0.days_left 1
        wait 1h
        ~ left arm has healed (day 22)
        start
        end
        rest 20d
        = Noor: wounds.0.location left-leg, wounds.0.days_left 1, speed 15
        rest 100y
        = Noor: wounds.0.location right-arm, wounds.1 absent, speed 30, hp 200",
    );
}

#[test]
fn worsening_restarts_the_timer_and_the_gm_can_correct_it() {
    game(HURT).play(
        "wound Noor torso mild bludgeoning
        wait 2w
        wound Noor torso mild bludgeoning
        = Noor: wounds.0.days_left 42
        timer Noor torso heals=3d
        wait 3d
        = Noor: wounds -",
    );
}

#[test]
fn time_does_not_pass_by_accident_over_a_character_in_peril() {
    for (harm, peril) in [
        ("bleed Noor 1", "bleeding"),
        ("damage Noor 23", "dying"),
        ("wound Noor head serious bludgeoning", "mortally wounded"),
    ] {
        game(HURT).play(&format!(
            "{harm}
            ! wait 1 => Noor is {peril}
            ! rest 8h => Noor is {peril}
            wait 1h anyway @stabilize=2
            = Noor: state dead"
        ));
    }
}

#[test]
fn foes_take_their_course() {
    game(
        "add Raider hp=20
        add Hulk hp=50 current=-30 regeneration=2/fire
        wound Raider torso moderate slashing
        wait 10m
        = Raider: state dead
        = Hulk: hp 50, state ok
        = clock 600",
    );
}

#[test]
fn time_is_refused_in_a_fight_and_beyond_a_century() {
    game(HURT).play(
        "! wait 101y => 100 years\n! rest 0 => not a time\nstart\n! rest 8h => `end` finishes it",
    );
}

#[test]
fn the_stable_check_hourly_to_wake_and_lose_ground_only_untended() {
    let felled = "add Noor hp=10 con=14 side=party
        damage Noor 13
        wait 1 anyway @stabilize=20";
    game(felled).play(
        "wait 2h @stabilize=2,2
        = Noor: hp -5, state stable
        wait 1h @stabilize=13
        = Noor: hp -5, state disabled",
    );
    game(felled)
        .play("add Friend hp=5 side=party\nwait 2h @stabilize=2,2\n= Noor: hp -3, state stable");
}

#[test]
fn rest_lifts_exhaustion_by_stages() {
    game(HURT).play(
        "condition Noor exhausted
        wait 1d
        = Noor: conditions exhausted
        rest 1h
        = Noor: conditions fatigued
        rest 8h
        = Noor: conditions -",
    );
}

#[test]
fn a_time_needs_no_quotes() {
    game(
        "rest 3 weeks bed
        wait 1 month
        = clock 4406400
        ! wait 1 2 => is not a time",
    );
}

#[test]
fn a_long_wait_tells_each_thing_once() {
    let pox = game(
        "add G hp=5
        afflict all pox dc=100 every=1d condition=sickened for=1h failed
        wait 10y",
    );
    let saves = pox.log().matches("save against pox").count();
    assert!(saves == 30 && pox.events.len() < saves + 6, "{}", pox.log());
    let herbs = game(
        "rules old-school
        add Doc hp=5 features=herbalism herbs=100000
        add Ann hp=1000000 current=1
        tend Ann by=Doc
        rest 1y
        ~ Doc: 100000 → 99635 doses",
    );
    assert!(herbs.events.len() < 6, "{}", herbs.log());
    game(
        "rules opposed
        add Ann hp=300 level=1
        damage Ann 50 at=torso
        tend Ann bonus=0
        rest 60d
        ~ torso: 100 → 150 hp",
    );
}

#[test]
fn a_rest_gives_only_the_state_that_it_ends_in() {
    game(
        "add Ann hp=10 con=30 level=1 side=party
        add Bo hp=10 side=party
        damage Ann 12
        ! rest 1d => `first-aid` stops that
        rest 20d anyway @stabilize=20
        ~ Ann is up again
        !~ is stable
        !~ is disabled",
    );
}

#[test]
fn one_who_cannot_act_as_a_rest_begins_is_up_by_its_end() {
    crate::support::game(
        "add Ann hp=9 side=party\ncondition Ann prone\ncondition Ann stunned for=3
        rest 8h\n= Ann: conditions -",
    );
}
