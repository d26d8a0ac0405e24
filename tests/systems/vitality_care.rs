//! Recovery under the vitality rules.

use super::{VITALITY, after};
use crate::support::game;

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
