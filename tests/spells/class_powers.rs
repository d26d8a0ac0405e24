//! The powers of domains, schools and bloodlines.

use super::stocked;
use crate::support::game;

const BOTH: &str = "rules pathfinder
    add Ann hp=90 level=8 side=party ac=10 will=0 bab=0 str=10 dex=10 int=18 wis=14 melee=\"club +0 (1d6)\"
    add Foe hp=90 level=5 ac=10 ref=0 will=0 alignment=NE melee=\"club +0 (1d6)\"";

#[test]
fn each_power_goes_by_its_level() {
    let on_foe = [
        ("acid-dart 1", "hp 88"),
        ("fire-bolt 8", "hp 84"),
        ("storm-burst 4", "nonlethal 4, attacks.0.bonus -2"),
        ("force-missile 1", "hp 87"),
        ("force-missile 9", "hp 84"),
        ("heavenly-fire 6", "hp 85"),
        ("hellfire 3", "hp 84"),
        ("elemental-blast 3", "hp 84, conditions elemental-blast"),
        ("dazing-touch 4", "conditions -"),
        ("dazing-touch 5", "conditions dazed"),
        ("blinding-ray 4", "conditions dazzled"),
        ("blinding-ray 5", "conditions blinded"),
        ("touch-of-evil 2", "conditions sickened"),
        ("grave-touch 2", "conditions shaken"),
        ("gentle-rest 1", "conditions staggered"),
        ("vision-of-madness 6", "will -3"),
        ("aura-of-despair 8", "will -2"),
        ("touch-of-good 1", "will 1"),
        ("touch-of-destiny 7", "will 3"),
        ("protective-ward 5", "ac 12"),
        ("battle-rage 4", "attacks.0.damage 1d6+2"),
        ("destructive-aura 9", "attacks.0.damage 1d6+4"),
        ("divine-bond 5", "attacks.0.bonus 1"),
        ("divine-bond 11", "attacks.0.bonus 3"),
        ("dirge-of-doom 8", "conditions shaken"),
        ("rebuke-death 4", "hp 90"),
    ];
    for (power, figures) in on_foe {
        let (name, level) = power.split_once(' ').unwrap();
        game(BOTH).play(&format!("cast {name} Foe by=Ann cl={level} dc=15 @attack=15 @damage=2,2,2 @save=2\n= Foe: {figures}"));
    }
}

#[test]
fn the_powers_that_last_run_their_course() {
    game(BOTH).play(
        "cast bleeding-touch Foe by=Ann cl=4 @attack=15
        ~ for 2 rounds
        cast cure-light-wounds Foe by=Foe cl=1
        = Foe: conditions -
        cast copycat by=Ann cl=3
        attack Foe Ann @attack=15 @chance=2
        = Ann: hp 90, conditions -
        damage Ann 93
        cast rebuke-death Ann by=Foe cl=6 @healing=2
        = Ann: hp 2
        cast hand-of-the-apprentice Foe by=Ann cl=1 @attack=6 @damage=5
        = Foe: hp 85",
    );
}

#[test]
fn a_block_gives_a_powers_level_element_and_uses() {
    let block = "Adept CR 5\nHuman evoker 6\nN Medium humanoid (human)\nAC 12\nhp 30 (6d6+6)\n\
        Special Attacks intense spells (+3 damage), grave touch (4/day)\n\
        Bloodline Spell-Like Abilities (CL 4th; concentration +6)\n5/day—elemental ray (1d6+2 cold)\n\
        Wizard Spells Prepared (CL 6th; concentration +9)\n3rd—fireball (DC 16)\n1st—magic missile\nBase Atk +3";
    stocked(BOTH, &[block]).play(
        "add Adept
        cast elemental-ray Ann by=Adept @attack=15 @damage=1
        ~ 3 cold
        use grave-touch Ann by=Adept @attack=15
        ~ shaken for 3 rounds
        = Adept: spells.elemental-ray.left 4, specials.grave-touch.left 3
        cast magic-missile Ann by=Adept @damage=1,1,1
        = Ann: hp 78
        cast fireball Ann,Foe by=Adept @damage=1,1,1,1,1,1 @save=1,20
        = Ann: hp 69
        = Foe: hp 86",
    );
}

#[test]
fn an_aligned_weapon_hurts_only_its_opposite() {
    let blow = "attack Ann Foe @attack=15 @damage=2,3,3";
    game(BOTH).play(&format!("cast holy-lance by=Ann cl=8\n~ for 4 rounds\n{blow}\n= Foe: hp 82"));
    let blow = "attack Ann Foe @attack=15 @damage=2";
    game(BOTH).play(&format!("cast scythe-of-evil by=Ann cl=8\n{blow}\n= Foe: hp 88"));
}

#[test]
fn a_quarry_is_easier_to_hit_and_heroics_guard_an_ally() {
    game(BOTH).play(
        "buff Ann quarry vs=Foe level=11\nattack Ann Foe @attack=15 @damage=2
        ~ 15+2
        buff Ann inspire-heroics level=15
        = Ann: ac 14, will 4
        damage Ann 20\ncast wholeness-of-body by=Ann cl=8
        = Ann: hp 78",
    );
}
