//! The three kinds of sparring.

use super::{VITALITY, after};

#[test]
fn full_contact_staggers_and_then_knocks_out() {
    after(
        VITALITY,
        "option sparring full
        crit Oaf total=30 damage=30
        = Oaf: hp 0, wound_points 0, conditions staggered
        damage Oaf 3
        wait 2
        = Oaf: state unconscious, wound_points 0
        wait 1
        = Oaf: state ok",
    );
}

#[test]
fn only_a_deliberate_blow_wounds_a_partner() {
    after(
        VITALITY,
        "option sparring full
        ! attack Ria Oaf follow-through => is not helpless
        damage Oaf 39
        attack Ria Oaf follow-through @attack=10 @threat=0,0,0 @damage=1
        = Oaf: wound_points 3
        attack Ria Oaf coup @damage=2
        = Oaf: hp 0, wound_points 7",
    );
}

#[test]
fn medium_contact_does_a_d4_and_only_staggers() {
    after(
        VITALITY,
        "option sparring medium
        set Oaf current=3
        attack Ria Oaf @attack=9 @damage=4
        ~ (1d4)
        = Oaf: hp 0, state ok, conditions staggered
        wait 2
        = Oaf: hp 1, conditions -",
    );
}

#[test]
fn advantage_builds_to_a_touch_and_is_no_damage() {
    after(
        VITALITY,
        "option sparring touch
        attack Ria Oaf @attack=9 @damage=8
        = Oaf: hp 22
        breathe Oaf
        = Oaf: hp 25
        init Oaf 9
        init Ria 1
        start
        = Oaf: hp 26
        damage Oaf 26
        ~ A touch is scored on Oaf
        = Oaf: hp 30
        crit Ria total=40 damage=1
        ~ A touch is scored on Ria
        damage Ria 5
        end
        = Ria: hp 20, wound_points 0
        ! breathe Ria => nobody has any advantage",
    );
}

#[test]
fn one_that_is_always_staggered_still_catches_its_breath() {
    after(
        VITALITY,
        "option sparring medium
        set Oaf con=none
        condition Oaf staggered
        damage Oaf 30
        wait 100y
        = Oaf: hp 1",
    );
}
