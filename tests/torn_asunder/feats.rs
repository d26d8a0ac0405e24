//! Feats and the marksman's features.

use super::duel;

/// The roll threatens and the one below it does not, and the damage is multiplied so often.
#[track_caller]
pub fn assert_critical(setup: &str, threat: i32, times: i32) {
    let attack =
        |face| format!("attack Ria Oaf bonus={} @attack={face} @confirm=20 @location=1", 15 - face);
    duel(&format!(
        "{setup}\n{}\n~ Critical\n~ ({times}d\n{}\n!~ Critical",
        attack(threat),
        attack(threat - 1)
    ));
}

#[test]
fn threat_ranges_and_multipliers_build_on_the_plain_weapon() {
    for (fields, threat, times) in [
        ("features=improved-critical-longsword", 17, 2),
        ("features=improved-critical-rapier", 19, 2),
        ("features=greater-critical-longsword,improved-critical-longsword", 15, 2),
        ("features=enhanced-critical-longsword", 19, 3),
        ("features=greater-enhanced-critical,enhanced-critical,greater-critical", 13, 4),
        ("features=greater-critical,weapon-of-choice-rapier", 19, 2),
        (
            r#"features=greater-critical,enhanced-critical melee="longsword +0 (1d8/15-20/x3)""#,
            15,
            3,
        ),
    ] {
        assert_critical(&format!("set Ria {fields}"), threat, times);
    }
}

#[test]
fn critical_focus_helps_to_confirm() {
    duel(
        "set Ria features=critical-focus\nattack Ria Oaf @attack=19 @confirm=11\n~ confirmed by 11+4",
    );
}

#[test]
fn called_strike_eases_the_penalty() {
    for (feature, penalty) in
        [("", -7), ("-2", -6), ("-3", -5), ("-4", -4), ("-5,called-strike", -3)]
    {
        duel(&format!(
            "set Ria features=called-strike{feature}\nattack Ria Oaf at=head @aim=1\n~ ({penalty})"
        ));
    }
}

#[test]
fn the_critically_lucky_save_against_half_the_attackers_level() {
    duel(
        "set Oaf features=critically-lucky
        attack Ria Oaf @attack=20 @confirm=20 @save=13 @damage=4
        = Oaf: hp 194, wounds -
        crit Oaf total=30 damage=14 type=slashing by=Ria @save=13
        = Oaf: hp 187, wounds -
        attack Ria Oaf @attack=20 @confirm=20 @save=12 @damage=4,4 @location=1
        = Oaf: hp 175, wounds.0.severity mild",
    );
}

#[test]
fn a_sneak_attack_can_hamstring() {
    duel(
        "set Ria features=hamstring
        attack Ria Oaf @attack=16 @save=2
        = Oaf: conditions -
        attack Ria Oaf extra=2d6 @attack=16 @save=13
        = Oaf: conditions -
        hit Oaf total=16 damage=9 sneak by=Ria @save=12
        = Oaf: conditions hobbled, speed 15, abilities.dex 4",
    );
}

#[test]
fn an_unexpected_attack_finds_no_dex() {
    duel(
        "attack Oaf Ria opportunity @attack=2
        ~ vs AC 15
        set Oaf features=unexpected-attack
        attack Oaf Ria opportunity @attack=2
        ~ vs AC 10",
    );
}

#[test]
fn a_shot_that_fells_may_pierce() {
    for feat in ["pierce", "great-pierce"] {
        duel(&format!(
            "set Ria features={feat}
            hit Oaf total=20 damage=100 by=Ria ranged
            !~ goes on
            hit Oaf total=20 damage=101 by=Ria ranged
            ~ the shot goes on"
        ));
    }
}
