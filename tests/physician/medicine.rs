//! Kits and surgery, with the handbook's two worked examples.

use super::ward;

const MUTANT: &str = "set Ann subtypes=mutant\ncondition Ann unconscious";

#[test]
fn the_example_of_a_healer_without_medical_ranks() {
    ward(&format!(
        "{MUTANT}
        add Villager hp=8 heal=0 features=general-simple
        medkit Ann personal revive by=Villager tech=2 familiar @contest=13
        = Ann: state unconscious
        medkit Ann personal revive by=Villager tech=2 familiar @contest=15 @check=14 @save=14
        ~ Use Object check, for Ann: 15+0 = 15 vs DC 14, made
        ~ revive Ann: 14+2 = 16
        ~ susceptibility check
        = Ann: state ok"
    ));
}

#[test]
fn the_example_of_a_healer_with_medical_ranks() {
    ward(&format!(
        "{MUTANT}
        add Villager hp=8 heal=1
        medkit Ann personal revive by=Villager @check=19 @save=13
        !~ Use Object
        = Ann: state unconscious, hp 100
        set Ann subtypes=human
        medkit Ann personal revive by=Villager @check=11
        !~ susceptibility
        = Ann: state ok"
    ));
}

#[test]
fn a_kit_heals_half_on_a_failed_check_and_breaks_on_a_one() {
    ward(
        "damage Ann 90
        ! medkit Ann first-aid heal bonus=0 => not for `heal`
        medkit Ann personal heal bonus=0 @check=12 @healing=5
        = Ann: hp 25
        medkit Ann professional heal bonus=0 @check=9 @healing=5
        = Ann: hp 37
        medkit Ann professional heal bonus=30 @check=1
        ~ broken
        = Ann: hp 37",
    );
}

#[test]
fn a_professional_kit_stabilises_without_a_check() {
    ward(
        "damage Ann 103
        medkit Ann first-aid first-aid bonus=0 @check=11
        = Ann: state dying
        medkit Ann professional first-aid bonus=0 @check=2
        = Ann: state stable",
    );
}

#[test]
fn only_its_own_kit_repairs_an_android() {
    ward(
        "add Unit hp=60 subtypes=android
        damage Unit 50
        ! medkit Unit personal heal bonus=9 => android kit
        ! medkit Ann android heal => no working android
        medkit Unit android heal @healing=7 @save=18
        ~ quirk point: 18+0 = 18 vs DC 18, made
        = Unit: hp 37",
    );
}

#[test]
fn bone_takes_the_bone_kit_by_either_kind_of_surgery() {
    ward(
        "injure Ann piercing at=upper-back-bone @chance=31
        = Ann: speed 0
        ! operate Ann torso facility bonus=9 => needs kit=bone, and modern surgery with kit=spinal
        operate Ann torso primitive kit=bone bonus=0 @check=13
        !~ ends
        operate Ann torso primitive kit=bone bonus=0 @check=14
        ~ bone injury ends
        ! operate Ann torso primitive kit=spinal bonus=9 => modern surgery with kit=spinal
        operate Ann torso kit=spinal bonus=0 @check=14
        = Ann: speed 30, wounds -",
    );
}

#[test]
fn one_check_treats_one_wound_and_a_facility_eases_it() {
    ward(
        "injure Ann piercing at=face-bone @chance=1,1
        injure Ann slashing at=skull @chance=1
        add Doc hp=9 heal=0
        ! operate Ann head facility by=Doc => lacks modern-surgery
        set Doc features=modern-surgery
        ! operate Ann head by=Doc => needs `facility`
        operate Ann head facility by=Doc @check=14
        = Ann: conditions deafened, abilities.cha 10
        start
        ! operate Ann head facility by=Doc => during a fight",
    );
}
