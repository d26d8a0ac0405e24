//! The built-in creatures' own abilities.

use woundbook::command::quote;
use woundbook::rules::combat::powers::Power;
use woundbook::store::BUILT_IN;

use crate::TAM;
use crate::support::game;

#[test]
fn every_special_and_spell_of_every_built_in_creature_can_be_used() {
    for sheet in &*BUILT_IN {
        let name = quote(&sheet.name);
        let ready = game(&format!("{TAM}\nadd {name}"));
        for special in &sheet.specials {
            let mut game = ready.clone();
            if special.name == *"swallow-whole" {
                game.play(&format!("set Tam size=fine\nmaneuver {name} Tam grapple total=99"));
            }
            game.play(&format!("use {} Tam by={name} anyway", special.name));
            let power = Power::of_special(special);
            let is_in_attack = ["pounce", "sneak-attack"].contains(&&*special.name);
            assert!(
                power.is_played() || power.is_scripted() || is_in_attack,
                "{name}: {}",
                special.name
            );
        }
        for spell in sheet.spell_lists.iter().flat_map(|it| &it.spells) {
            ready.clone().play(&format!("cast {} Tam by={name}", spell.name));
        }
    }
}

#[test]
fn a_shadow_kills_when_its_damage_reaches_the_score() {
    game(TAM).play(
        "add Shadow
        attack Shadow Tam @attack=15 @damage=6
        attack Shadow Tam @attack=15 @damage=3
        = Tam: state ok, ability_damage str=9
        attack Shadow Tam @attack=15 @damage=1
        = Tam: state dead",
    );
}

#[test]
fn a_ghoul_sickens_and_paralyses_and_a_dragon_breathes() {
    game(TAM).play(
        "add Ghoul
        add \"Young Red Dragon\"
        use breath-weapon Tam by=Young @damage=1,2,3,4,5,6 @save=19
        = Tam: hp 90
        attack Ghoul Tam @attack=15 @save=12,12
        = Tam: afflictions ghoul-fever
        ~ paralyzed",
    );
}

#[test]
fn each_elemental_comes_in_six_sizes() {
    for element in ["Air", "Earth", "Fire", "Water"] {
        let all = BUILT_IN.iter().filter(|it| it.name.ends_with(&format!("{element} Elemental")));
        let mut levels: Vec<_> = all.filter_map(|it| it.level).collect();
        levels.sort_unstable();
        assert_eq!(levels, [2, 4, 8, 10, 13, 16]);
    }
}
