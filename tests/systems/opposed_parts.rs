//! Hit points by the part.

use super::{OPPOSED, after, marks};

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
