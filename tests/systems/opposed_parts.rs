//! Hit points by the part.

use super::{OPPOSED, after, marks};

#[test]
fn the_texts_example_of_a_head_follows_its_formula() {
    after(
        OPPOSED,
        "set Oaf hp=100
        = Oaf: parts.head 33, parts.torso 50
        damage Oaf 15 at=head
        damage Oaf 15 at=head
        = Oaf: hp 70, state ok
        damage Oaf 3 at=head
        = Oaf: state dead",
    );
}

#[test]
fn a_second_head_keeps_it_alive() {
    after(
        OPPOSED,
        "set Oaf parts=second-head
        damage Oaf 20 at=head
        = Oaf: state ok
        damage Oaf 20 at=second-head
        = Oaf: state dead",
    );
}

#[test]
fn a_limb_is_disabled_at_0_and_healed_first() {
    let game = after(
        OPPOSED,
        "damage Oaf 5 at=torso
        damage Oaf 29 at=right-arm
        ! attack Oaf Ria => right arm is useless
        heal Oaf 10
        = Oaf: parts.right-arm 1, parts.torso 25, missing -
        attack Oaf Ria @attack=2 @defense=19",
    );
    assert_eq!(marks(&game, "Oaf"), ["right-arm hurt heavy", "torso hurt light"]);
}

#[test]
fn a_healer_mends_a_limb_and_rest_does_the_remainder() {
    after(
        OPPOSED,
        "damage Oaf 24 at=left-leg
        splint Oaf bonus=0 @check=19
        = Oaf: speed 15
        splint Oaf bonus=0 @check=20
        = Oaf: parts.left-leg 1, hp 36, speed 30
        ! splint Oaf bonus=0 => no such disabled limb
        set Oaf current=60
        rest 7d
        = Oaf: parts.left-leg 20",
    );
}

#[test]
fn a_severed_limb_can_be_tried_every_six_hours() {
    after(
        OPPOSED,
        "damage Oaf 30 at=left-arm
        heal Oaf 30
        = Oaf: missing left-arm
        reattach Oaf bonus=2 @check=19
        ! reattach Oaf bonus=2 => once in six hours
        wait 6h
        reattach Oaf bonus=2 @check=20
        = Oaf: missing -, parts.left-arm 1",
    );
}

#[test]
fn ice_keeps_a_limb_twelve_hours_past_the_con() {
    after(
        OPPOSED,
        "wound Oaf left-arm lost severed
        wound Oaf left-leg lost severed
        ice Oaf part=left-leg
        wait 10h
        ! reattach Oaf part=left-arm bonus=30 => turned black
        wait 11h
        reattach Oaf bonus=30
        = Oaf: missing left-arm
        cast regenerate Oaf cl=13
        = Oaf: missing -",
    );
}

#[test]
fn the_grid_marks_and_clears_a_part() {
    let game = after(
        OPPOSED,
        "wound Oaf left-leg disabled broken
        wound Oaf head hurt light
        mend Oaf head
        = Oaf: hp 60, speed 15",
    );
    assert_eq!(marks(&game, "Oaf"), ["left-leg disabled broken"]);
}
