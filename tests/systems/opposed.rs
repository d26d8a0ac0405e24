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
