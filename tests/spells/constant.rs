//! Constant spells and worn gear, whose bonuses are in a block's figures already.

use super::stocked;
use crate::support::Game;

fn with(constant: &str) -> Game {
    let block = format!(
        "Shade CR 8\nNE Medium outsider\nAC 18, touch 14, flat-footed 18 (+4 deflection, +4 natural)\nhp 80 (10d10+20)\n\
        Fort +9, Ref +9, Will +9\nSpeed 30 ft., fly 40 ft.\nSpell-Like Abilities (CL 8th)\nConstant—{constant}"
    );
    let mut game = stocked(
        "add Ann hp=50 side=party str=14 fort=0 alignment=NG melee=\"club +10 (1d6)\"",
        &[&block],
    );
    game.play("rules pathfinder\nadd Shade");
    game
}

#[test]
fn a_constant_defence_is_in_force_at_its_lists_level() {
    with("displacement")
        .play("attack Ann Shade @attack=15 @chance=50\n= Shade: hp 80, conditions -");
    with("fire shield (chill)")
        .play("attack Ann Shade @attack=15 @damage=1,2\n~ 10 cold\n= Ann: hp 40");
    with("death ward")
        .play("cast enervation Shade by=Ann cl=9 @attack=19\n= Shade: negative_levels 0");
    with("mind blank")
        .play("cast charm-monster Shade by=Ann cl=9 dc=19 @save=2\n= Shade: will 9, conditions -");
}

#[test]
fn its_printed_bonuses_do_not_count_twice() {
    with("fly, unholy aura (DC 21)").play(
        "= Shade: ac 18, will 9
        attack Ann Shade @attack=8 @damage=1,3 @save=19
        ~ vs DC 21
        = Ann: ability_damage.str 3
        buff Shade resistance
        = Shade: will 9",
    );
}

#[test]
fn a_bonus_against_some_foes_is_not_in_the_printed_ac() {
    let block = "Keeper CR 4\nLG Medium outsider\nAC 17, touch 10, flat-footed 17 (+7 natural; +2 deflection vs. evil)\n\
        hp 40 (6d10+6)\nSpell-Like Abilities (CL 6th)\nConstant—magic circle against evil";
    stocked("add Imp new hp=9 alignment=LE melee=\"club +0 (1d6)\"", &[block]).play(
        "add Keeper
        attack Imp Keeper @attack=18 @damage=1
        = Keeper: hp 40, ac 17
        set Imp alignment=N
        attack Imp Keeper @attack=17 @damage=1
        = Keeper: hp 39",
    );
}

#[test]
fn a_spell_overlaps_worn_gear_of_its_type() {
    let block = "Sentry CR 4\nN Medium humanoid\nAC 15\nhp 40 (5d10+10)\nFort +6, Ref +3, Will +3\n\
        Str 16, Dex 12, Con 14, Int 10, Wis 10, Cha 10\n\
        Other Gear belt of physical might +2 (Str, Con), cloak of resistance +1";
    stocked("", &[block]).play(
        "add Sentry
        buff Sentry bulls-strength\nbuff Sentry cats-grace\nbuff Sentry resistance
        = Sentry: abilities.str 18, abilities.dex 16, will 3",
    );
}

const ADEPT: &str = "Adept CR 5\nNE Medium humanoid\nAC 18, touch 14, flat-footed 18 (+4 armor, +4 deflection)\nhp 40
    Fort +6, Ref +5, Will +9\nMelee mace +5 (1d8)\nSpecial Attacks channel negative energy 2/day (DC 12, 2d6)
    Spell-Like Abilities (CL 5th)\nConstant—unholy aura (DC 20)
    Wizard Spells Prepared (CL 3rd; concentration +5; 15% spell failure)\n1st—burning hands (DC 13)\nFeats Channel Smite";

#[test]
fn a_dispelled_constant_spell_takes_its_bonuses_with_it_until_its_owners_turn() {
    super::stocked("add Ann hp=50 side=party\ninit Ann 20", &[ADEPT]).play(
        "add Adept\ninit Adept 5\nstart\nclear Adept flat-footed
        cast dispel-magic Adept by=Ann cl=10 @resistance=6
        = Adept: ac 14, fort 2
        next
        = Adept: ac 18, fort 6",
    );
}

#[test]
fn a_blocks_spell_failure_and_channel_smite_are_played() {
    super::stocked("add Ann hp=50 ac=10 will=0 side=party", &[ADEPT]).play(
        "add Adept
        cast burning-hands Ann by=Adept @chance=15
        ~ burning hands is lost
        attack Adept Ann channel-smite @attack=10 @damage=1,3,3 @save=2
        = Ann: hp 43
        = Adept: specials.channel-negative-energy.left 1",
    );
}

#[test]
fn metamagic_keeps_the_printed_dc_and_a_new_saves_morale_does_not_stack_with_a_rage() {
    super::stocked("add Ann hp=50 ref=0 will=0 side=party", &[ADEPT]).play(
        "add Adept
        cast enlarged-burning-hands Ann by=Adept @save=2 @damage=1,1,1
        ~ vs DC 13
        cast charm-person Ann by=Adept dc=20 @save=2
        buff Ann rage level=1
        cast protection-from-evil Ann cl=1 @save=10
        ~ 10+4",
    );
}
