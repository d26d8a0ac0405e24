//! A magus, and the charge of a touch spell that a hit delivers.

use crate::spells::{load_rows, stocked};
use crate::support::Game;

const DUELLIST: &str = "Ilvane CR 8
XP 4,800
Elf magus 9
NE Medium humanoid (elf)
Init +2; Senses Perception +1
DEFENSE
AC 18, touch 12, flat-footed 16 (+6 armor, +2 Dex)
hp 60 (9d8+18)
Fort +7, Ref +5, Will +6
OFFENSE
Speed 30 ft.
Melee +3 pick +12/+7 (1d6+5/x4)
Special Attacks improved spell combat, spell combat (-2 attack, +2 concentration), spellstrike
Magus Spells Prepared (CL 9th; concentration +13)
2nd—frigid touch, intensified shocking grasp
1st—chill touch (DC 15), shield, shocking grasp (2)
STATISTICS
Str 14, Dex 14, Con 12, Int 18, Wis 10, Cha 8
Base Atk +6; CMB +8; CMD 20
SQ arcane pool (2 points, +3), magus arcana (arcane accuracy, pool strike +4d6)";

#[track_caller]
fn fight(script: &str) -> Game {
    load_rows();
    let mut game = stocked("rules pathfinder", &[DUELLIST]);
    game.play(
        "add Ilvane
        add Ann hp=500 level=5 side=party ac=20 touch=10 fort=0 bab=3 str=10 dex=10 con=10
        init Ilvane 20
        init Ann 10
        start
        clear Ann flat-footed",
    )
    .play(script);
    game
}

#[test]
fn a_blocks_magus_delivers_a_touch_with_its_weapon() {
    fight(
        "cast shocking-grasp Ann by=Ilvane @attack=8 @damage=1,2,2,2,2,2
        = Ann: hp 484
        cast shocking-grasp Ann by=Ilvane touch @attack=2 @damage=1,1,1,1,1
        = Ann: hp 479",
    );
}

#[test]
fn a_critical_multiplies_the_weapon_and_only_doubles_the_spell() {
    fight(
        "cast frigid-touch Ann by=Ilvane @attack=20 @confirm=15 @damage=1,1,1,1,1,1,1,1,1,1,1,1
        = Ann: hp 468, conditions staggered",
    );
}

#[test]
fn a_miss_keeps_the_charge_and_its_metamagic_for_the_next_hit() {
    fight(
        "cast intensified-shocking-grasp Ann by=Ilvane @attack=7
        ~ holds the charge
        attack Ilvane Ann full @attack=10,15 @damage=1,1,1,1,1,1,1,1,1,1,1
        = Ann: hp 479
        cast shocking-grasp Ann by=Ilvane @attack=7
        cast shield by=Ilvane
        attack Ilvane Ann @attack=10 @damage=1
        = Ann: hp 473",
    );
}

#[test]
fn each_hit_delivers_one_of_several_touches() {
    fight(
        "cast chill-touch Ann by=Ilvane @attack=7
        attack Ilvane Ann full @attack=10,15 @damage=1,2,1,2 @save=20,20
        ~ 7 left
        = Ann: hp 484
        cast shield by=Ilvane
        = Ilvane: conditions shield",
    );
}

#[test]
fn spell_combat_costs_two_to_hit_until_the_turn_ends() {
    fight(
        "cast shocking-grasp Ann by=Ilvane in-spell-combat defensively @concentration=2 @attack=9
        ~ holds the charge
        = Ilvane: attacks.0.bonus 10
        next
        = Ilvane: attacks.0.bonus 12
        next
        cast spell-combat by=Ilvane choice=3
        = Ilvane: attacks.0.bonus 7
        cast frigid-touch Ann by=Ilvane defensively @concentration=1 @attack=2
        ~ holds the charge",
    );
}

#[test]
fn the_pool_enhances_a_weapon_up_to_five_and_pays_for_arcana() {
    fight(
        "use arcane-pool by=Ilvane
        = Ilvane: attacks.0.bonus 14, specials.arcane-pool.left 1
        cast arcane-pool by=Ilvane choice=keen-flaming
        attack Ilvane Ann @attack=7 @damage=1,3
        = Ann: hp 490
        ! use arcane-accuracy by=Ilvane => no use of arcane-pool
        uses Ilvane arcane-pool 2
        use arcane-accuracy by=Ilvane
        = Ilvane: attacks.0.bonus 17
        use pool-strike Ann by=Ilvane @attack=10 @damage=1,1,1,1
        = Ann: hp 486
        = Ilvane: specials.arcane-pool.left 0",
    );
}

#[test]
fn a_players_hit_delivers_its_spellstrike() {
    fight(
        "cast shocking-grasp by=Ann cl=3 spellstrike
        hit Ilvane by=Ann total=10 damage=7
        = Ilvane: hp 60
        hit Ilvane by=Ann total=25 damage=7 @damage=2,2,2
        = Ilvane: hp 47
        hit Ilvane by=Ann total=25 damage=7
        = Ilvane: hp 40
        ! cast fireball Ilvane by=Ann cl=5 dc=14 spellstrike => touch spell",
    );
}

#[test]
fn anybodys_claw_delivers_a_held_charge_and_no_weapon_does() {
    fight(
        "weapon Ann \"club +20 (1) or claw +20 (1)\"
        cast shocking-grasp Ilvane by=Ann cl=2 @attack=2
        attack Ann Ilvane with=club @attack=5
        = Ilvane: hp 59
        attack Ann Ilvane with=claw @attack=5 @damage=3,3
        = Ilvane: hp 52",
    );
}

#[test]
fn spell_recall_costs_the_spells_level_in_points() {
    fight(
        "! cast spell-recall by=Ilvane => has cast no spell
        cast frigid-touch Ann by=Ilvane
        = Ilvane: spells.frigid-touch.left 0
        cast spell-recall by=Ilvane
        = Ilvane: spells.frigid-touch.left 1, specials.arcane-pool.left 0",
    );
}
