//! Aiming at a part or a specific target.

use woundbook::model::CreatureId;
use woundbook::rules::combat::attack::called_shots::targets;

use super::duel;
use crate::support::Game;

fn chart(game: &Game) -> String {
    let listed = targets(&game.encounter, Some(CreatureId(1)), CreatureId(2));
    listed.iter().map(|it| format!("{} {} {};", it.name, it.penalty, it.ac)).collect()
}

#[test]
fn each_target_has_its_penalty_and_its_own_ac() {
    let mut game = duel("set Oaf armor=3");
    assert_eq!(
        chart(&game),
        "right-leg -5 15;left-leg -5 15;right-arm -5 15;left-arm -5 15;torso -3 15;head -8 12;\
         ear -11 12;eye -11 12;groin -6 15;hamstring -8 15;hand -8 15;knee -8 15;mouth -11 12;\
         throat -11 12;"
    );
    game.play("set Oaf body=abomination\nset Ria features=called-strike-2");
    assert_eq!(
        chart(&game),
        "sensory-organ -6 12;mouth -4 12;torso -1 15;appendage -3 15;groin -4 15;hand -6 15;"
    );
    game.play("rules pathfinder\n! attack Ria Oaf at=torso => no called shots\n! fumble Ria => no fumbles");
    assert_eq!(chart(&game), "");
}

#[test]
fn the_aim_comes_first_and_weapon_focus_eases_it() {
    duel(
        "attack Ria Oaf at=torso @aim=19 @attack=20
        ~ 24 vs DC 25, failed
        = Oaf: hp 200
        set Ria features=weapon-focus-dagger
        attack Ria Oaf at=torso @aim=15 @attack=20
        = Oaf: hp 200
        set Ria features=weapon-focus-longsword
        attack Ria Oaf at=torso @aim=15 @attack=18 @damage=3,4
        = Oaf: hp 189, wounds.0.location torso, wounds.0.severity moderate
        ! attack Ria Oaf at=torso full => standard action",
    );
}

#[test]
fn a_near_miss_glances_and_a_wide_one_misses() {
    duel(
        "attack Ria Oaf at=left-arm aimed @attack=19 @damage=3
        ~ glancing
        = Oaf: hp 195, wounds -
        attack Ria Oaf at=left-arm aimed moved @attack=15 @damage=3
        ~ (-10)
        = Oaf: hp 190
        attack Ria Oaf at=left-arm aimed @attack=14
        = Oaf: hp 190",
    );
}

#[test]
fn a_player_announces_the_total_before_the_penalty_and_a_normal_hits_damage() {
    duel(
        "hit Oaf total=19 damage=6 type=slashing at=left-leg
        = Oaf: hp 194, wounds -
        hit Oaf total=20 damage=6 type=bludgeoning at=left-leg times=3
        = Oaf: hp 176, wounds.0.severity moderate, speed 15
        hit Oaf total=30 damage=6 at=torso by=Ria with=longsword @aim=20
        = Oaf: hp 164, wounds.1.type slashing
        hit Oaf total=30 damage=6 type=slashing at=head by=Ria @aim=2
        = Oaf: hp 164
        ! hit Oaf total=30 damage=6 at=head => needs its type",
    );
}

#[test]
fn each_specific_target_has_its_own_effect() {
    for (at, damage_type, expected) in [
        ("ear", "slashing", "hp 195, skill_modifiers.stealth -5, abilities.cha 8"),
        ("eye", "bludgeoning", "hp 195, skill_modifiers.spellcraft -5, abilities.cha 8"),
        ("eye", "piercing", "hp 188, conditions shock"),
        ("groin", "bludgeoning", "conditions dazed|winded, ref -2, attacks.0.bonus -2"),
        ("hamstring", "bludgeoning", "speed 30, skill_modifiers -"),
        ("hamstring", "piercing", "speed 15, skill_modifiers -, bleeding 1d6"),
        ("hamstring", "slashing", "speed 20, skill_modifiers.swim -5"),
        (
            "hand",
            "bludgeoning",
            "attacks.0.bonus -5, skill_modifiers.ride -5, wounds.0.location right-hand",
        ),
        ("left-hand", "bludgeoning", "attacks.0.bonus 0"),
        ("knee", "bludgeoning", "speed 15, skill_modifiers.climb -8, wounds.0.days_left 42"),
        (
            "mouth",
            "slashing",
            "attacks.0.bonus -5, skill_modifiers.linguistics -5, abilities.cha 8",
        ),
    ] {
        duel(&format!(
            "hit Oaf total=40 damage=5 base=7 type={damage_type} at={at} @shock=2\n= Oaf: {expected}"
        ));
    }
}

#[test]
fn a_specific_targets_wound_is_its_own_and_goes_with_its_limb() {
    duel(
        "hit Oaf total=40 damage=1 type=bludgeoning at=knee
        hit Oaf total=40 damage=1 type=bludgeoning at=knee
        wound Oaf left-leg mild bludgeoning
        = Oaf: wounds.0.location right-knee, wounds.1.location left-knee, wounds.2.severity mild
        mend Oaf left-knee
        wound Oaf right-leg serious slashing @shock=20
        = Oaf: wounds.0.location left-leg, wounds.1.location right-leg, wounds.2 absent
        ! hit Oaf total=40 damage=1 type=slashing at=right-leg => no part",
    );
}

#[test]
fn the_immune_take_a_wound_only_by_the_option_and_never_its_damage() {
    duel(
        "set Oaf immune=crit
        hit Oaf total=40 damage=5 type=slashing at=left-leg
        = Oaf: hp 195, wounds -
        option wound-the-immune on
        start
        attack Ria Oaf bonus=10 @attack=20 @confirm=20 @damage=3 @location=3 @shock=2
        = Oaf: hp 190, missing right-arm",
    );
}
