//! Potions, scrolls and wands.

use woundbook::import;

use crate::support::{Game, game};

fn with_gear(gear: &str) -> Game {
    let block = format!("Thief\nAC 14\nhp 40\nFort +1, Ref +1, Will +1\nCombat Gear {gear}");
    let mut game = game("add Ann hp=40 side=party ref=0\nadd Bo hp=30 side=party");
    game.stock.sheets.push(import::read_text(&block).unwrap().creatures.remove(0).sheet);
    game.play("add Thief");
    game
}

#[test]
fn a_potion_is_its_spell_at_the_least_level_and_is_used_up() {
    with_gear("potions of cure moderate wounds (2), potion of resist energy (cold)").play(
        "damage Thief 30
        use potion-of-cure by=Thief @healing=2,3
        = Thief: hp 18
        use potion-of-cure Thief @healing=1,1
        = Thief: hp 23
        ! use potion-of-cure by=Thief => used up
        use potion-of-resist by=Thief
        damage Thief 12 type=cold
        = Thief: hp 21
        uses Thief potion-of-cure 1
        use potion-of-cure by=Thief @healing=8,8
        = Thief: hp 40",
    );
}

#[test]
fn a_wand_has_its_own_level_and_the_least_dc() {
    with_gear("wand of fireball (CL 6th, 2 charges)").play(
        "use wand Ann,Bo by=Thief @damage=2,2,2,2,2,2 @save=14,13
        = Ann: hp 34
        = Bo: hp 18
        ~ 1 left
        rest 1d
        use wand Ann by=Thief
        ! use wand Ann by=Thief => used up",
    );
}

#[test]
fn a_wand_is_used_until_all_are_healed_and_says_what_that_took() {
    with_gear("rope").play(
        "uses Ann wand-of-cure-light-wounds 50
        damage Ann 9
        damage Bo 11
        use wand party until-healed @healing=4,4,4,4,4,4,4
        ~ takes 5 charges
        ~ 45 left
        = Ann: hp 40
        = Bo: hp 30
        ! use wand party until-healed => none of them
        uses Ann wand 2
        damage Bo 20
        damage Ann 5
        use wand by=Ann until-healed @healing=1,1,1
        = Bo: hp 14
        = Ann: hp 35
        ! use wand party until-healed => used up
        ! use wand-of-sleep party until-healed => heals nobody",
    );
}

#[test]
fn an_item_that_is_on_no_sheet_can_be_used_all_the_same() {
    with_gear("rope").play(
        "damage Ann 20
        use potion-of-cure-light-wounds Ann @healing=5
        = Ann: hp 26
        use potion-of-cure-light-wounds Ann cl=5 @healing=5
        = Ann: hp 36",
    );
}

#[test]
fn an_antimagic_field_takes_the_magic_out_of_gear_and_a_flask_is_counted() {
    let block = "Warden CR 9\nLN Medium humanoid\nAC 28, touch 13, flat-footed 28 (+12 armor, +3 deflection, +3 natural)\nhp 90
        Fort +9, Ref +5, Will +9\nMelee +2 mace +12 (1d8+5)\nCombat Gear thunderstones (2)
        Other Gear +3 full plate, +2 mace, amulet of natural armor +3, cloak of resistance +2, ring of protection +3";
    super::stocked("add Ann hp=50 ac=10 side=party", &[block]).play(
        "add Warden
        cast antimagic-field Warden cl=11
        = Warden: ac 19, fort 7
        attack Warden Ann @attack=10 @damage=1
        ~ 10+11
        = Ann: hp 46
        use thunderstone Ann by=Warden
        use thunderstone Ann by=Warden
        ! use thunderstone Ann by=Warden => no thunderstone left",
    );
}

#[test]
fn a_blocks_boots_and_fortified_armour_work_and_its_ring_counts_once() {
    let block = "Herald CR 9\nCE Medium humanoid\nAC 23, touch 11, flat-footed 23 (+12 armor, +1 deflection)\nhp 90
        Other Gear +3 light fortification full plate, boots of speed, ring of protection +1";
    super::stocked("add Ann hp=50 side=party", &[block]).play(
        "add Herald
        buff Herald shield-of-faith level=1
        = Herald: ac 24
        wait 1m
        use boots by=Herald
        = Herald: conditions haste
        crit Herald by=Ann total=40 damage=20 type=slashing @chance=25
        = Herald: hp 80",
    );
}
