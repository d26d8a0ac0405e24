//! THAC0, the charts, called shots and parries.

use super::{OLD_SCHOOL, after, creature, headline, marks};

#[test]
fn creatures_are_entered_and_shown_in_its_terms() {
    let game = after(
        OLD_SCHOOL,
        "set Ria init=2
        buff Ria ring ac=1
        = Ria: ac 3, thac0 18, init 2",
    );
    assert_eq!(
        headline(&game, "Ria"),
        "AC 3, THAC0 18, MV 12, Longsword +1, Poison 13, Wand 15, Petrify 14, Breath 16, Spell 16"
    );
    let lines = woundbook::text::stat_block::lines(&game.encounter.rules, creature(&game, "Ria"));
    assert_eq!(lines[..2], ["AC 3, THAC0 18, HD 3, hp 24", "MV 12, Init +2"]);
}

#[test]
fn the_critical_chart() {
    let game = after(
        OLD_SCHOOL,
        "attack Ria Oaf @attack=20 @chart=5 @damage=2
        = Oaf: hp 37
        crit Oaf total=20 damage=3 @chart=8
        = Oaf: hp 31
        attack Ria Oaf @attack=20 @chart=9 @damage=1 @save=13 @duration=2
        wait 19m
        = Oaf: hp 29, state unconscious
        wait 1
        = Oaf: state ok
        attack Ria Oaf @attack=20 @chart=10 @location=10 @chance=22
        = Oaf: hp 8
        ! attack Oaf Ria => useless",
    );
    assert_eq!(marks(&game, "Oaf"), ["right-hand hit struck"]);
}

#[test]
fn each_location_has_its_effect() {
    after(
        OLD_SCHOOL,
        "wound Oaf left-leg hit struck
        wound Oaf right-leg hit struck
        wound Oaf left-eye hit struck
        wound Oaf right-eye hit struck
        wound Oaf nose hit struck
        wound Oaf groin hit struck
        wound Oaf chest hit struck
        = Oaf: mv 3, attacks.0.bonus -4, init 3, abilities.con 4, hp 40
        mend Oaf chest
        damage Oaf 1 at=stomach @chance=2 @save=13
        = Oaf: abilities.con 6, conditions festering",
    );
}

#[test]
fn each_kind_of_attack_has_its_miss_chart() {
    after(
        OLD_SCHOOL,
        r#"weapon Oaf "bite +0 (1d4)"
        attack Oaf Ria with=bite @attack=1 @fumble=9
        = Oaf: ac 8
        attack Oaf Ria @attack=1 @fumble=3 @damage=3
        = Oaf: hp 37
        weapon Ria "+2 dagger +2 (1d4+2)"
        attack Ria Oaf with=dagger @attack=1 @fumble=9 @save=5
        = Ria: conditions -
        fumble Ria @fumble=9
        = Ria: conditions weapon-broken"#,
    );
}
