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
    assert_eq!(lines[..2], ["AC 4, THAC0 18, HD 3, hp 24", "MV 12, Init +2"]);
}

#[test]
fn a_hit_needs_thac0_less_the_ac() {
    after(
        OLD_SCHOOL,
        "attack Ria Oaf @attack=10
        ~ misses Oaf (longsword): 10+1 = 11 vs AC 6, needing 12
        hit Oaf total=12 damage=3 by=Ria
        = Oaf: hp 37
        ! hit Oaf total=12 damage=3 => `by=` names the attacker
        add Goblin
        = Goblin: ac 4",
    );
}

#[test]
fn rounds_are_minutes_and_the_lowest_goes_first() {
    after(
        OLD_SCHOOL,
        "set Oaf init=3
        ! start @initiative=11 => a d10 cannot show 11
        start @initiative=6,4
        = order Ria|Oaf
        condition Oaf shaken for=2
        next
        next
        = clock 60
        = Oaf: conditions shaken, initiative 7
        next
        next
        = Oaf: conditions -",
    );
}

#[test]
fn a_slip_costs_its_place_for_one_round() {
    after(
        OLD_SCHOOL,
        "init Ria 3
        init Oaf 5
        start
        attack Ria Oaf @attack=1 @fumble=4
        next
        next
        = active Oaf, order Oaf|Ria
        next
        next
        = round 3, active Ria
        = Ria: initiative 3",
    );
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
fn a_maiming_outlasts_healing_until_it_is_regenerated() {
    after(
        OLD_SCHOOL,
        "damage Oaf 9 at=left-eye @chance=9
        heal Oaf 9
        = Oaf: strikes.0.permanent true, attacks.0.bonus -2
        cast regenerate Oaf cl=13
        = Oaf: strikes -",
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

#[test]
fn called_shots_that_wound() {
    after(
        OLD_SCHOOL,
        "attack Ria Oaf at=left-leg @attack=14
        ~ misses
        attack Ria Oaf at=left-leg @attack=15 @damage=3 @chance=50
        = Oaf: hp 36, mv 3
        attack Ria Oaf at=critical @attack=19 @chart=6 @damage=3
        = Oaf: hp 28",
    );
}

#[test]
fn called_shots_that_wrestle() {
    after(
        OLD_SCHOOL,
        "attack Ria Oaf at=disarm @attack=15 @save=12
        = Oaf: conditions -
        attack Ria Oaf at=disarm @attack=15 @save=13 @chance=3,4
        ~ lands 7 ft. away
        attack Ria Oaf at=pin @attack=15
        = Oaf: hp 40, conditions disarmed|weapon-pinned
        wait 1
        attack Ria Oaf at=shield-rush @attack=11 @damage=2 @save=13
        = Oaf: hp 37, conditions disarmed|prone
        attack Ria Oaf at=grab @attack=2
        riposte Oaf @damage=4
        = Ria: hp 20",
    );
}

#[test]
fn a_feint_gives_the_next_attack_4() {
    after(
        OLD_SCHOOL,
        "feint Ria Oaf @save=9
        attack Ria Oaf @attack=2
        ~ 2+5 = 7
        feint Ria Oaf @save=8
        attack Ria Oaf @attack=2
        ~ 2+1 = 3",
    );
}

#[test]
fn the_texts_examples_of_a_specific_parry() {
    after(
        OLD_SCHOOL,
        "add Priest hp=8 ac=10 thac0=20
        set Oaf thac0=20
        parry Priest
        attack Oaf Priest @attack=15 @defense=10
        ~ vs AC 10, made
        set Oaf thac0=18
        parry Priest
        attack Oaf Priest @attack=15 @defense=11 @damage=2
        ~ vs AC 8, failed
        attack Oaf Priest @attack=15 @defense=19 @damage=2
        = Priest: hp 4",
    );
}

#[test]
fn a_general_parry_and_a_riposte() {
    after(
        OLD_SCHOOL,
        "general-parry Oaf
        = Oaf: ac 4, speed 15
        ! riposte-parry Ria => lacks the proficiency
        set Ria features=riposte
        ! riposte-parry Ria => no fencing weapon
        wield Ria longsword material=fencing
        riposte-parry Ria
        attack Oaf Ria @attack=15 @defense=19 @save=14
        riposte Ria @attack=13 @damage=1
        = Oaf: hp 38
        = Ria: hp 24",
    );
}
