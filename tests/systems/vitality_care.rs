//! Recovery under the vitality rules.

use super::{VITALITY, after};
use crate::support::game;

#[test]
fn the_texts_example_of_rest() {
    after(
        VITALITY,
        "set Ria current=1 wound-points=9
        rest 2h
        wait 1m
        rest 2h
        = Ria: hp 1
        start
        end
        rest 6h
        = Ria: hp 13, wound_points 6
        ~ Ria: 9 → 6 WP",
    );
}

#[test]
fn light_activity_heals_more_slowly() {
    after(
        VITALITY,
        "set Ria current=1 wound-points=9
        wait 6h
        = Ria: hp 7, wound_points 9
        wait 1d
        = Ria: hp 20, wound_points 8",
    );
}

#[test]
fn a_con_penalty_leaves_a_point() {
    after(
        VITALITY,
        "set Oaf con=4 current=1 wound-points=3
        rest 6h
        = Oaf: hp 3, wound_points 2",
    );
}

#[test]
fn magic_heals_a_point_a_die() {
    after(
        VITALITY,
        "set Ria wound-points=14
        cast cure-serious-wounds Ria cl=5
        = Ria: wound_points 9
        heal Ria 2d8
        = Ria: wound_points 5
        heal Ria 7
        = Ria: wound_points 2",
    );
}

#[test]
fn a_healer_treats_fresh_harm_or_a_rested_patient_once_a_day() {
    after(
        VITALITY,
        "set Ria current=5 wound-points=6
        ! care Ria bonus=9 => rest 6h
        damage Ria 2
        care Ria bonus=16 @check=10 @healing=8
        = Ria: hp 5, wound_points 6
        ! care Ria bonus=9 => within the last day
        wait 18h
        rest 6h
        = Ria: wound_points 3
        care Ria bonus=12 @check=10
        = Ria: wound_points 3",
    );
}

#[test]
fn a_tended_patient_is_treated_each_day() {
    after(
        VITALITY,
        "set Ria con=10 wound-points=10
        tend Ria bonus=40
        rest 1d
        = Ria: wound_points 5
        rest fit
        = Ria: wound_points 0",
    );
}

#[test]
fn melee_with_wounds_costs_a_save_when_the_fight_ends() {
    after(
        VITALITY,
        "set Ria wound-points=3
        set Oaf wound-points=3
        start
        attack Ria Oaf @attack=2
        end @save=14
        = Ria: wound_points 4, bleeding null
        = Oaf: wound_points 3
        ! exert Ria => within six hours
        exert Oaf @save=13
        = Oaf: wound_points 4, bleeding 1",
    );
}

#[test]
fn the_texts_example_of_resuscitation() {
    after(
        VITALITY,
        "set Oaf con=20 wound-points=12
        condition Oaf paralyzed
        attack Ria Oaf coup @damage=1 @shock=12
        = Oaf: state dead, wound_points 15
        wait 3
        resuscitate Oaf bonus=0 @check=20
        ~ 20+2 = 22 vs DC 25, failed
        resuscitate Oaf bonus=3 @check=20
        = Oaf: state unconscious, hp 0, wound_points 15",
    );
}

#[test]
fn one_killed_by_wounds_comes_back_at_its_limit() {
    after(
        VITALITY,
        "damage Oaf 45
        ! resuscitate Ria bonus=9 => is alive
        resuscitate Oaf bonus=18 @check=10
        = Oaf: state unconscious, wound_points 12
        rest 3h
        = Oaf: state ok",
    );
}

#[test]
fn the_prognosis_dates_wound_points() {
    let game = after(VITALITY, "set Ria wound-points=7");
    let line = &woundbook::text::recovery::patients(&game.encounter)[0].lines[0];
    assert_eq!(
        (&*line.what, line.ends.clock().map(|it| it.0 / 3_600)),
        ("7 Wound Points", Some(18))
    );
}

#[test]
fn the_rolls_that_wound_points_bring_are_named() {
    use woundbook::rules::Question;
    use woundbook::text::log::roll_name;
    let mut game = game(
        "rules vitality
        add Ann hp=20 fort=0 con=14 side=party wound-points=6
        exert Ann @save=20
        ~ save against exertion is at -6 for its Wound Points
        bleed Ann 1
        init Ann 5",
    );
    let Question::Roll { label, .. } = game.question("start", &[]) else { unreachable!() };
    assert_eq!(roll_name(label), "save against bleeding");
}

#[test]
fn any_enhancement_that_a_save_can_hold_is_safe_to_add() {
    let mut game = game("rules vitality\nadd Goblin count=2");
    for id in game.encounter.ids() {
        game.encounter[id].sheet_mut().attacks[0].enhancement = i32::MAX;
    }
    game.play("feint goblin1 goblin2");
}
