//! Open-ended attacks, Vitality and Wound Points.

use super::{VITALITY, after, marks};

#[test]
fn the_texts_example_of_exploding_dice() {
    after(
        VITALITY,
        "roll 3d05 @roll=1,2,5,5,3
        ~ rolls 16
        roll 3d05 @roll=3,5,5,0,4
        ~ rolls 17
        ! roll 1d05 @roll=6 => a d05 cannot show 6",
    );
}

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
fn sneak_dice_go_to_the_attack_and_never_to_damage() {
    after(
        VITALITY,
        "attack Ria Oaf extra=2d6 @attack=8 @damage=1,6,6
        = Oaf: hp 27
        attack Ria Oaf extra=1d6 @attack=15 @threat=0,0,0 @damage=4,1
        = Oaf: hp 27, wound_points 3",
    );
}

#[test]
fn a_near_threat_can_reach_any_ac() {
    after(
        VITALITY,
        "set Oaf ac=33
        attack Ria Oaf @attack=20
        ~ misses
        option near-threat on
        attack Ria Oaf @attack=20 @threat=5,2 @damage=1
        = Oaf: hp 27",
    );
}

#[test]
fn a_players_totals_are_followed_up() {
    after(
        VITALITY,
        "hit Oaf total=21 damage=4 by=Ria @threat=1,0,0
        = Oaf: hp 30, wound_points 4
        crit Oaf total=25 damage=3
        = Oaf: hp 30, wound_points 7",
    );
}

#[test]
fn skill_can_save_a_natural_1() {
    after(
        VITALITY,
        "attack Ria Oaf @attack=1 @threat=5,4,2
        ~ only a miss
        attack Ria Oaf @attack=1 @threat=4,4 @fumble=3
        = Ria: conditions prone
        fumble Oaf @threat=4,4,4,1 @fumble=2
        ~ 13 vs AC 14
        = Oaf: conditions disarmed",
    );
}

#[test]
fn weapon_dice_explode_together_through_lighter_armour() {
    after(
        VITALITY,
        r#"weapon Ria "dirk +6 (1d05)"
        weapon Ria "greatsword +6 (3d03+1)"
        weapon Ria "rapier +6 (1d07)"
        set Oaf hp=100 armor=3
        attack Ria Oaf with=dirk @attack=9 @damage=5,5,1
        = Oaf: hp 89
        attack Ria Oaf with=greatsword @attack=9 @damage=3,3,2
        = Oaf: hp 80
        set Oaf armor=4
        attack Ria Oaf with=dirk @attack=9 @damage=5,5
        attack Ria Oaf with=rapier @attack=9 @damage=7,7
        = Oaf: hp 68
        set Oaf armor-category=3
        attack Ria Oaf with=greatsword @attack=9 @damage=3,3,3,0,1,0
        = Oaf: hp 57"#,
    );
}

#[test]
fn a_zero_does_a_point_only_to_the_unarmoured() {
    after(
        VITALITY,
        r#"weapon Ria "arming sword +6 (1d09)"
        attack Ria Oaf with=arming @attack=9 @damage=0
        = Oaf: hp 29
        set Oaf armor=1
        attack Ria Oaf with=arming @attack=9 @damage=0
        = Oaf: hp 29, nonlethal 0"#,
    );
}

#[test]
fn the_texts_example_of_high_lethality() {
    after(
        VITALITY,
        "option high-lethality on
        set Ria con=19
        damage Ria 18
        crit Ria total=30 damage=10
        = Ria: hp 0, wound_points 18, state unconscious",
    );
}

#[test]
fn it_falls_only_past_its_vitality_and_wakes_with_any() {
    after(
        VITALITY,
        "damage Oaf 30
        = Oaf: state ok, bleeding null
        damage Oaf 12
        = Oaf: hp 0, wound_points 12, state unconscious
        heal Oaf 2
        = Oaf: hp 2, wound_points 10, state ok, bleeding null
        damage Oaf 5
        = Oaf: state dead",
    );
}

#[test]
fn a_bleed_ticks_before_its_save() {
    after(
        VITALITY,
        "crit Oaf total=30 damage=2
        damage Oaf 29
        init Oaf 9
        init Ria 1
        start @stabilize=14
        = Oaf: hp 0, wound_points 2, state ok
        next
        next @stabilize=15
        = Oaf: wound_points 3, state unconscious, bleeding null",
    );
}

#[test]
fn last_gasp_saves_hold_off_the_end() {
    after(
        VITALITY,
        "option last-gasp-saves on
        damage Oaf 31 @save=15
        = Oaf: state ok
        damage Oaf 20 @save=15,14
        = Oaf: wound_points 21, state unconscious
        init Oaf 9
        init Ria 1
        start @stabilize=2 @save=14
        = Oaf: state dead",
    );
}

#[test]
fn a_feint_catches_the_target_for_one_attack() {
    after(
        VITALITY,
        "set Oaf ac=15 flat-footed=11
        feint Ria Oaf @attack=11
        ~ 13 vs CMD 14, failed
        attack Ria Oaf feint @attack=12
        attack Ria Oaf @attack=5 @damage=1
        ~ vs AC 11
        attack Ria Oaf @attack=5
        ~ vs AC 15",
    );
}

#[test]
fn the_flat_footed_lose_dex_from_their_cmb() {
    after(
        VITALITY,
        "set Ria cmb=5 dex=16 features=agile-maneuvers
        condition Ria flat-footed
        feint Ria Oaf @attack=10
        ~ 10+2 = 12",
    );
}

#[test]
fn bonuses_of_one_type_stack() {
    after(
        VITALITY,
        "buff Ria ward ac=2 type=luck
        buff Ria charm ac=1 type=luck
        = Ria: ac 17
        option stacking off
        = Ria: ac 16",
    );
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
