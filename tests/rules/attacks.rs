//! Attack rolls, full attacks, and what bears on one attack only.

use woundbook::model::{Fact, ToHit};

use crate::support::{Game, game};

const YARD: &str = "add Orla hp=30 ac=15 melee=\"battleaxe +9/+4 (1d8+3/x3)\" \
        ranged=\"longbow +6 (1d8/x3)\"
    add Target hp=100 ac=18 touch=12 flat-footed=16";

/// The bonus of each attack roll that the last command made.
fn bonuses(game: &Game) -> Vec<i32> {
    let rolls = game.events.iter().filter_map(|event| match event.what {
        Fact::Attacked { roll: ToHit::Rolled(roll), .. } => Some(roll.bonus),
        _ => None,
    });
    rolls.collect()
}

#[test]
fn meeting_the_ac_hits_and_a_twenty_always_does() {
    game(YARD).play(
        "attack Orla Target @attack=8
        = Target: hp 100
        attack Orla Target @attack=9 @damage=5
        = Target: hp 92
        set Target ac=50
        attack Orla Target @attack=20 @confirm=19 @damage=2
        = Target: hp 87",
    );
}

#[test]
fn a_roll_in_the_threat_range_must_still_hit() {
    game(YARD).play(
        "weapon Orla \"kukri -2 (1d4/18-20)\"
        attack Orla Target with=kukri @attack=19 @confirm=20
        ~ misses
        = Target: hp 100",
    );
}

#[test]
fn a_critical_multiplies_the_weapon_and_not_the_extra_dice() {
    game(YARD).play(
        "rules pathfinder
        set Orla melee=\"battleaxe +9 (1d8+3/x3 plus 1d6 fire)\"
        attack Orla Target extra=2d6 @attack=20 @confirm=9 @damage=2,3,4,5,5,6
        = Target: hp 66",
    );
}

#[test]
fn damage_penalised_below_one_is_one_nonlethal() {
    game(YARD).play(
        "weapon Orla \"dagger +9 (1d4-3)\"
        attack Orla Target with=dagger @attack=12 @damage=2
        = Target: hp 100, nonlethal 1",
    );
}

#[test]
fn a_full_attack_makes_every_roll_of_one_routine() {
    for (melee, expected) in [
        ("battleaxe +9/+4 (1d8)", &[9, 4][..]),
        ("bite +7 (1d6), 2 claws +5 (1d4)", &[7, 5, 5]),
        ("club +3 (1d6) or 2 slams +6 (1d4)", &[3]),
    ] {
        let mut game = game(YARD);
        game.play(&format!("set Orla melee=\"{melee}\"\nattack Orla Target full @attack=2,2,2"));
        assert_eq!(bonuses(&game), expected, "{melee}");
    }
}

#[test]
fn each_claw_suffers_for_its_own_arm() {
    let mut game = game(YARD);
    game.play(
        "set Orla melee=\"2 claws +5 (1d4)\"
        wound Orla left-arm mild bludgeoning
        attack Orla Target full @attack=2,2",
    );
    assert_eq!(bonuses(&game), [5, 3]);
    game.play(
        "wound Orla right-arm serious bludgeoning @shock=20\nattack Orla Target full @attack=2",
    );
    assert_eq!(bonuses(&game), [3]);
}

#[test]
fn a_full_attack_stops_when_its_target_falls() {
    game(YARD).play(
        "set Target current=3
        attack Orla Target full @attack=15,15 @damage=4,4
        ~ 1 more for another target
        = Target: hp -4",
    );
}

#[test]
fn a_situation_bears_on_that_attack_alone() {
    let mut game = game(YARD);
    for (flags, roll) in [
        ("flanking", "2+11 = 13 vs AC 18"),
        ("flanking with=longbow", "2+6 = 8 vs AC 18"),
        ("into-melee with=longbow", "2+2 = 4 vs AC 18"),
        ("cover", "2+9 = 11 vs AC 22"),
        ("partial-cover", "2+9 = 11 vs AC 20"),
        ("cover improved-cover", "2+9 = 11 vs AC 26"),
        ("touch", "2+9 = 11 vs AC 12"),
        ("flat-footed bonus=-3", "2+6 = 8 vs AC 16"),
        ("", "2+9 = 11 vs AC 18"),
    ] {
        game.play(&format!("attack Orla Target {flags} @attack=2\n~ {roll}"));
    }
    game.play(
        "buff Target cover
        set Target type=ooze
        attack Orla Target flanking cover @attack=2
        ~ 2+9 = 11 vs AC 22",
    );
}

#[test]
fn a_charge_costs_ac_until_the_next_turn() {
    game(YARD).play(
        "init Orla 12
        init Target 4
        start
        attack Orla Target charge @attack=2
        ~ 2+11
        next
        = Orla: ac 13
        next
        = Orla: ac 15",
    );
}

#[test]
fn miss_chances_follow_a_hit_and_do_not_stack() {
    game(YARD).play(
        "attack Orla Target concealment @attack=15 @chance=20
        = Target: hp 100
        buff Target blur
        attack Orla Target concealment @attack=15 @chance=21 @damage=2
        = Target: hp 95
        condition Orla blinded
        attack Orla Target @attack=15 @chance=50
        = Target: hp 95",
    );
}

#[test]
fn a_weapons_make_counts_against_damage_reduction() {
    game(YARD).play(
        "set Target dr=5/silver
        attack Orla Target @attack=15 @damage=4
        = Target: hp 98
        wield Orla battleaxe material=silver
        attack Orla Target @attack=15 @damage=4
        = Target: hp 91
        weapon Orla \"+3 spear +9 (1d8+3)\"
        attack Orla Target with=spear @attack=15 @damage=4
        = Target: hp 84",
    );
}

#[test]
fn a_players_totals_meet_the_ac_and_the_defences() {
    game(YARD).play(
        "set Target dr=4/-
        hit Target total=17 damage=10 type=slashing
        = Target: hp 100
        hit Target total=18 damage=10 type=slashing
        = Target: hp 94
        ! crit Target total=30 damage=10 type=fire => needs its type
        ! attack Orla Orla => itself
        ! attack Target Orla => has no attack
        ! attack Orla Target @attack=21 => a d20 cannot show 21
        ! attack Orla Target @atack=5 => did you mean `attack`",
    );
}

#[test]
fn each_type_of_a_players_damage_meets_its_own_defence() {
    game(
        "add Imp hp=100 ac=10 dr=5/silver resist=fire:3 vulnerable=cold
        hit Imp total=12 damage=9 type=slashing plus=4:fire
        = Imp: hp 95
        crit Imp total=12 damage=18 type=slashing plus=4:fire,1d6:cold @damage=2
        = Imp: hp 78
        hit Imp total=2 damage=9 type=slashing plus=4:cold
        = Imp: hp 78
        ! hit Imp total=12 damage=9 plus=4 => such as 4:fire",
    );
}
