//! Open-ended attacks, Vitality and Wound Points.

use super::{VITALITY, after, marks};

#[test]
fn a_threat_adds_a_die_for_each_step_of_the_multiplier() {
    let game = after(
        VITALITY,
        "attack Ria Oaf @attack=14 @damage=1
        !~ threat
        attack Ria Oaf @attack=15 @threat=0,0,0 @damage=1
        ~ 3d05
        = Oaf: hp 24, wound_points 0
        attack Ria Oaf @attack=15 @threat=0,0,1 @damage=3
        = Oaf: hp 24, wound_points 5, bleeding 1",
    );
    assert_eq!(marks(&game, "Oaf"), ["vitality some lost", "wounds some lost"]);
}

#[test]
fn the_grid_marks_and_clears_each_track() {
    let game = after(
        VITALITY,
        "wound Oaf vitality half lost
        wound Oaf wounds all lost
        = Oaf: hp 15, wound_points 12, state ok
        mend Oaf wounds
        = Oaf: wound_points 0, bleeding null",
    );
    assert_eq!(marks(&game, "Oaf"), ["vitality half lost"]);
}
