//! Death's door and recovery under the old-school rules.

use super::{OLD_SCHOOL, after};

#[test]
fn the_blow_below_0_is_a_strike_and_each_round_costs_a_point() {
    after(
        OLD_SCHOOL,
        "damage Ria 24
        = Ria: state unconscious, strikes -
        damage Ria 8 @location=1 @chance=90
        = Ria: state dying, strikes.0.location left-arm
        wait 1 anyway
        = Ria: hp -9
        wait 1 anyway
        = Ria: state dead",
    );
}

#[test]
fn unskilled_first_aid_slows_the_loss() {
    after(
        OLD_SCHOOL,
        "damage Ria 26 @location=1 @chance=90
        first-aid Ria by=Oaf
        wait 29m anyway
        = Ria: hp -4, state dying
        ! first-aid Ria by=Oaf => healing proficiency",
    );
}

#[test]
fn a_proficient_healer_comes_before_magic() {
    after(
        OLD_SCHOOL,
        "set Oaf wis=14 features=healing
        damage Ria 29 @location=1 @chance=90
        first-aid Ria by=Oaf @check=12
        = Ria: hp 0, state unconscious
        ! first-aid Ria by=Oaf => has had a healer or magic
        heal Ria 6
        = Ria: hp 6, state ok
        start
        first-aid Ria by=Oaf @check=12 @healing=3
        = Ria: hp 7",
    );
}

#[test]
fn herbs_help_a_healing_check() {
    after(
        OLD_SCHOOL,
        "set Oaf wis=14 features=healing,herbalism herbs=1
        damage Ria 9
        first-aid Ria by=Oaf @check=14 @healing=3
        ~ 1 → 0 doses
        = Ria: hp 18",
    );
}

#[test]
fn magic_lifts_the_dying_to_1_and_no_further() {
    after(
        OLD_SCHOOL,
        "damage Ria 30 @location=1 @chance=90
        cast cure-serious-wounds Ria cl=5
        = Ria: hp 1, state unconscious
        heal Ria 4
        = Ria: hp 5, state ok",
    );
}

#[test]
fn the_texts_examples_of_daily_healing() {
    after(
        OLD_SCHOOL,
        "add Tanis hp=50 current=20 level=9
        add John hp=9 current=4 level=1
        rest 1d bed
        = Tanis: hp 38
        = John: hp 6
        rest 1d
        wait 1d
        = Tanis: hp 47
        = John: hp 7",
    );
}

#[test]
fn a_healer_speeds_each_kind_of_day() {
    after(
        OLD_SCHOOL,
        "set Ria current=1
        ! tend Ria by=Oaf => healing or herbalism
        set Oaf features=healing
        tend Ria by=Oaf
        rest 1d bed
        = Ria: hp 10
        rest 1d
        = Ria: hp 16
        wait 2d
        = Ria: hp 18",
    );
}

#[test]
fn an_herbalist_does_the_same_while_the_doses_last() {
    after(
        OLD_SCHOOL,
        "set Ria current=1
        set Oaf features=herbalism
        forage Oaf @chance=2
        tend Ria by=Oaf
        rest 3d
        = Ria: hp 16",
    );
}
