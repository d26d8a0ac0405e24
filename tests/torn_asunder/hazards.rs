//! Criticals from spells and traps.

use super::duel;

#[test]
fn a_badly_failed_reflex_save_costs_more_for_each_die() {
    duel("damage Oaf 3d6 type=fire save=ref dc=20 @damage=2,2,2 @save=2\n= Oaf: hp 194");
    for (face, hp) in [(20, 197), (16, 194), (15, 191), (10, 188), (5, 185), (1, 185)] {
        duel(&format!(
            "option spell-crits on\ndamage Oaf 3d6 type=fire save=ref dc=20 @damage=2,2,2 @save={face}\n= Oaf: hp {hp}"
        ));
    }
    duel(
        "option spell-crits on
        damage Oaf 10 dice=4 save=ref dc=20 @save=15
        damage Oaf 10 dice=4 save=fort dc=20 @save=15
        damage Oaf 10 dice=4 save=ref dc=20 trap @save=15
        = Oaf: hp 166
        damage Oaf 10 save=ref dc=20 @save=15
        ~ dice= counts them",
    );
}

#[test]
fn a_natural_one_against_a_trap_costs_half_again() {
    duel(
        "damage Oaf 10 trap save=ref dc=15 @save=1
        option trap-crits on
        damage Oaf 10 trap save=ref dc=15 @save=2
        damage Oaf 10 trap save=ref dc=15 @save=1
        = Oaf: hp 165
        damage Oaf 10 pit save=ref dc=15 @save=15
        damage Oaf 10 pit save=ref dc=15 @save=1,15 @damage=4
        = Oaf: hp 151, wounds -",
    );
}

#[test]
fn a_botched_fall_breaks_something() {
    for (face, expected) in [
        (1, "wounds.0.location left-leg, speed 15"),
        (2, "wounds.0.location right-leg"),
        (3, "wounds.0.location left-arm, attacks.0.bonus 0"),
        (4, "wounds.0.location right-arm, attacks.0.bonus -8"),
        (5, "wounds -, state unconscious"),
        (6, "wounds.0.location ribs, attacks.0.bonus -5, speed 20"),
    ] {
        duel(&format!(
            "option trap-crits on\ndamage Oaf 10 pit save=ref dc=15 @save=1,2 @shock=16 @location={face}\n= Oaf: {expected}"
        ));
    }
}
