//! What a stat block's brackets and feats change about its magic.

use woundbook::model::Slug;

use super::stocked;

const ANN: &str = "rules pathfinder
    add Ann hp=90 level=5 side=party ac=10 touch=10 ref=0 resist=cold:5 cl=5 concentration=0
    weapon Ann \"club +0 (1d6)\"\nweapon Ann \"sling +0 (1d4)\" kind=ranged";

const RIME: &str = "Rime CR 5\nCE Medium fey\nAC 5\nhp 50 (6d6+12)\n\
    DR 10/magic (ranged attacks only)\n\
    Spell-Like Abilities (CL 5th; concentration +8)\n\
    At will—lightning bolt (cold, DC 16), shocking grasp, hold person (DC 15)\n\
    Str 8, Dex 18, Con 14, Int 10, Wis 10, Cha 16\nBase Atk +3; CMB +2; CMD 16\nFeats Weapon Finesse";

#[test]
fn an_energy_in_brackets_is_the_one_that_the_spell_deals() {
    stocked(ANN, &[RIME]).play(
        "add rime\ncast lightning-bolt Ann by=rime @damage=4,4,4,4,4 @save=2
        ~ 15 cold
        = Ann: hp 75",
    );
}

#[test]
fn weapon_finesse_guides_a_touch() {
    stocked(ANN, &[RIME]).play("add rime\ncast shocking-grasp Ann by=rime @attack=3\n~ 3+7");
}

#[test]
fn damage_reduction_against_missiles_does_not_stop_a_club() {
    stocked(ANN, &[RIME]).play(
        "add rime\nattack Ann rime with=club @attack=15 @damage=4
        attack Ann rime with=sling @attack=15 @damage=4
        = Rime: hp 46",
    );
}

#[test]
fn the_log_says_why_a_spell_passes_a_creature_over() {
    stocked(ANN, &[RIME]).play("add rime\ncast hold-person rime by=Ann dc=15\n~ (not humanoid)");
}

#[test]
fn concentrating_in_tentacles_goes_by_their_cmb() {
    stocked(ANN, &[RIME]).play(
        "add rime\ncast black-tentacles Ann by=rime cl=9 @maneuver=19
        cast magic-missile rime by=Ann @concentration=19
        ~ DC 25",
    );
}

#[test]
fn a_blind_caster_picks_no_target_but_can_fill_an_area() {
    let mut game = stocked(ANN, &[RIME]);
    game.play("add rime\ncondition rime blinded");
    assert!(game.refusal("cast hold-person Ann by=rime").contains("must see the target"));
    game.play("cast lightning-bolt Ann by=rime @damage=4,4,4,4,4 @save=2\n= Ann: hp 75");
}

#[test]
fn darkness_blinds_one_who_cannot_see_in_it() {
    stocked(ANN, &[RIME]).play("add rime\ncast darkness Ann by=rime cl=3 choice=dark\n= Ann: ac 8");
}

#[test]
fn a_ward_meets_spell_resistance_by_its_casters_check() {
    stocked(ANN, &[]).play(
        "add Cora hp=50 side=party cl=15\nadd Imp hp=50 sr=20 alignment=LE
        weapon Imp \"claw +30 (1d4)\"\ncast holy-aura Ann by=Cora dc=22
        attack Imp Ann @attack=10
        ~ Cora's caster level check",
    );
}

#[test]
fn a_grab_that_no_attack_names_goes_with_the_first_and_snatch_adds_none() {
    let block = |melee: &str, rest: &str| {
        format!(
            "Maw CR 3\nN Large plant\nAC 12\nhp 30 (4d8+12)\nMelee {melee}\nSpecial Attacks grab\nBase Atk +3; CMB +9; CMD 19\n{rest}"
        )
    };
    for block in [block("bite +7 (1d8)", ""), block("bite +7 (1d8 plus grab)", "Feats Snatch")] {
        let mut game = stocked(ANN, &[&block]);
        game.play("set Ann cmd=40\nadd maw\nattack maw Ann @attack=15 @damage=1");
        assert_eq!(game.log().matches("vs CMD").count(), 1, "{}", game.log());
    }
}

#[test]
fn an_elf_does_not_sleep() {
    stocked(ANN, &[]).play("add Lia hp=5 level=1 type=elf\ncast sleep Lia by=Ann dc=30\n~ immune");
}

#[test]
fn freedom_of_movement_leaves_no_tentacles_to_escape() {
    let mut game = stocked(ANN, &[RIME]);
    game.play("add rime\ncast black-tentacles Ann by=rime cl=9 @maneuver=19\nbuff Ann freedom-of-movement");
    assert!(game.refusal("escape Ann").contains("Ann"));
}

#[test]
fn a_plus_sign_in_a_bracket_brings_the_special_after_it() {
    let block = "Maw CR 3\nAC 12\nhp 30\nSpecial Attacks Paralysis (DC 18), Swallow Whole (2d6 acid + paralysis, AC 16, 7 HP)";
    let game = stocked(ANN, &[block]);
    assert_eq!(
        game.stock.sheets.last().unwrap().special("paralysis").unwrap().rides,
        [Slug::new("swallow-whole")]
    );
}
