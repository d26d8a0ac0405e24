//! Defence rolls, criticals and called shots.

use super::{OPPOSED, after, headline};
use crate::support::game;

#[test]
fn the_texts_example_of_a_defence_roll() {
    let game = after(
        OPPOSED,
        "add Redrick hp=8 size=small dex=18 ac=16 flat-footed=11
        attack Oaf Redrick @attack=2 @defense=10
        ~ 10+6 = 16
        attack Oaf Redrick flat-footed @attack=2 @defense=10
        ~ 10+1 = 11
        attack Oaf Redrick touch @attack=2 @defense=10
        ~ 10-2 = 8",
    );
    assert!(headline(&game, "Oaf").starts_with("Defence +2, AR 4, "));
}

#[test]
fn a_20_on_defence_earns_one_riposte() {
    after(
        OPPOSED,
        "! riposte Oaf => no opening
        attack Ria Oaf @attack=19 @defense=20
        ~ may `riposte`
        riposte Oaf @attack=15 @defense=2 @damage=3 @location=5
        = Ria: hp 26
        ! riposte Oaf => no opening
        attack Ria Oaf with=longbow @attack=19 @defense=20
        !~ riposte",
    );
}

#[test]
fn two_20s_are_rolled_again() {
    after(
        OPPOSED,
        "attack Ria Oaf @attack=20,3 @defense=20,15
        ~ Two 20s
        = Oaf: hp 60",
    );
}

#[test]
fn a_threat_is_confirmed_against_the_same_defence_roll() {
    after(
        OPPOSED,
        "attack Ria Oaf @attack=19 @defense=15 @confirm=8 @location=5
        ~ 8+8 = 16 vs 17
        = Oaf: hp 54
        attack Ria Oaf @attack=19 @defense=15 @confirm=9 @damage=6,6 @location=5
        = Oaf: hp 42
        attack Ria Oaf @attack=19 @defense=15 @confirm=9 @damage=1,1 @location=5
        = Oaf: hp 36",
    );
}

#[test]
fn a_blunt_critical_multiplies_once_more() {
    after(
        OPPOSED,
        "attack Oaf Ria @attack=20 @defense=5 @confirm=15 @damage=2,2,2 @location=5
        = Ria: hp 21",
    );
}

#[test]
fn a_player_announces_against_a_rolled_defence() {
    after(
        OPPOSED,
        "hit Oaf total=12 damage=9 type=slashing @defense=11
        ~ misses
        hit Oaf total=12 damage=9 type=slashing @defense=10 @location=5
        = Oaf: hp 55
        hit Oaf total=25 damage=5 type=slashing confirm=10 @defense=10 @location=5
        = Oaf: hp 49
        hit Oaf total=3 damage=3 type=slashing by=Ria @defense=1 @location=5
        = Oaf: hp 43
        crit Oaf total=25 damage=14 type=slashing at=left-leg @defense=20
        = Oaf: hp 33, parts.left-leg 10",
    );
}

#[test]
fn the_texts_example_of_keen_with_improved_critical() {
    after(
        OPPOSED,
        r#"set Ria features=improved-critical-longsword melee="keen longsword +6 (1d8+2/19-20)"
        attack Ria Oaf @attack=16 @defense=2 @damage=1
        !~ confirmed
        attack Ria Oaf @attack=17 @defense=2 @confirm=5 @location=5
        ~ 5+10 = 15"#,
    );
}

#[test]
fn a_basic_shot_is_priced_by_place_and_weapon() {
    after(
        OPPOSED,
        "attack Ria Oaf at=head @attack=2 @defense=19
        ~ head (-8)
        attack Oaf Ria at=torso @attack=2 @defense=19
        ~ torso (-6)
        attack Ria Oaf with=longbow at=left-hand @attack=15 @defense=2 @damage=5
        ~ left hand (-6)
        = Oaf: parts.left-arm 15
        attack Ria Oaf at=item @attack=15 @defense=2
        = Oaf: hp 55",
    );
}

#[test]
fn the_texts_example_of_a_weak_point() {
    after(
        OPPOSED,
        "set Oaf ac=17 armor=5
        attack Ria Oaf at=left-arm weak-point @attack=14
        ~ 20 vs DC 21
        attack Ria Oaf at=head weak-point @attack=18 @damage=1
        ~ 24 vs DC 24
        = Oaf: parts.head 17
        ! attack Ria Oaf weak-point => name the part",
    );
}

#[test]
fn maiming_does_twice_the_most_through_no_armour() {
    after(
        OPPOSED,
        "attack Ria Oaf at=left-leg maim @attack=11 @defense=10
        ~ misses
        attack Ria Oaf at=left-leg maim @attack=12 @defense=10
        = Oaf: hp 40, parts.left-leg 0, speed 15",
    );
}

#[test]
fn aim_builds_for_three_rounds_and_is_spent() {
    after(
        OPPOSED,
        "aim Ria
        aim Ria
        aim Ria
        aim Ria
        attack Ria Oaf with=longbow @attack=5 @defense=5 @damage=1 @location=5
        ~ 5+10 = 15
        = Oaf: hp 57
        aim Ria
        wait 2
        attack Ria Oaf with=longbow @attack=5 @defense=19
        ~ 5+4 = 9",
    );
}

#[test]
fn a_vorpal_edge_severs_unless_the_save_is_made() {
    after(
        OPPOSED,
        r#"set Oaf hp=300
        set Ria melee="vorpal longsword +6 (1d8+2/19-20)"
        attack Ria Oaf @attack=20 @defense=2 @confirm=15 @save=12
        ~ vs DC 12
        = Oaf: parts.head 89, state ok
        attack Ria Oaf at=left-arm @attack=19 @defense=2 @confirm=15 @save=11
        = Oaf: missing left-arm
        attack Ria Oaf @attack=19 @defense=2 @confirm=15 @save=11
        = Oaf: state dead"#,
    );
}

#[test]
fn abilities_add_more_to_damage_than_a_stat_block_has() {
    after(
        OPPOSED,
        r#"set Ria str=16 dex=18 melee="greatsword +7 (2d6+4), longsword +7 (1d8+3)"
        wield Ria longsword hands=2
        = Ria: attacks.0.damage 2d6+6, attacks.1.damage 1d8+4, attacks.2.damage 1d8+4
        set Ria features=weapon-finesse melee="rapier +8 (1d6+3)"
        = Ria: attacks.0.damage 1d6+4"#,
    );
}

#[test]
fn a_settled_critical_has_no_defence_roll() {
    game(
        "rules opposed
        add Post hp=90 ac=15
        hit Post total=20 damage=3 type=slashing @defense=10
        ~ 20 vs defence 15
        crit Post total=20 damage=3 type=slashing
        ~ Critical
        !~ defence
        !~ AC",
    );
}
