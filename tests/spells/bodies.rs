//! Spells that change a body or a mind, where a row of figures cannot set the scene.

use woundbook::model::{KnownSpell, Ongoing, SpellList};

use super::load_rows;
use crate::support::{Game, game};

fn mage() -> Game {
    load_rows();
    game(r#"add Mage hp=50 level=12 ac=10 will=0 int=16 side=party melee="club +0 (1d6)""#)
}

fn wizard() -> Game {
    let mut game = mage();
    let (id, name) = (game.encounter.ids()[0], "slow".into());
    let spells = vec![KnownSpell { name, level: Some(3), dc: Some(16), ..KnownSpell::default() }];
    let list = SpellList { name: "wizard".into(), cl: Some(12), spells, ..SpellList::default() };
    game.encounter[id].sheet_mut().spell_lists.push(list);
    game
}

#[test]
fn a_buff_from_a_format_1_save_keeps_its_figures_at_any_level() {
    for (name, figures) in [
        ("barkskin", "ac 12"),
        ("shield-of-faith", "ac 12"),
        ("inspire-courage", "attacks.0.bonus 1"),
        ("rage", "abilities.str 14, will 2"),
        ("haste", "ac 11, speed 60"),
        ("prayer", "will 1"),
        ("slow", "speed 15, conditions slow|staggered"),
    ] {
        let mut game = mage();
        let id = game.encounter.ids()[0];
        game.encounter[id].status.ongoing.push(Ongoing::named(name.into()));
        game.play(&format!("= Mage: {figures}"));
        mage().play(&format!("buff Mage {name} level=1\n= Mage: {figures}"));
    }
}

#[test]
fn a_change_of_shape_heals_only_under_torn_asunder() {
    let cast = "damage Mage 40\ncast beast-shape Mage cl=5 @healing=1";
    mage().play(&format!("{cast}\n= Mage: hp 34, conditions beast-shape-i|medium-animal"));
    mage().play("cast polymorph Mage cl=9\n!~ healed");
    mage().play(&format!("rules pathfinder\n{cast}\n= Mage: hp 10"));
}

#[test]
fn an_arcane_caster_saves_at_minus_4_against_feeblemind() {
    let cast = "cast feeblemind Mage cl=9 dc=15 @save=18";
    mage().play(&format!("{cast}\n= Mage: abilities.int 16"));
    wizard().play(&format!("{cast}\n= Mage: abilities.int 1"));
}

#[test]
fn a_blocks_dcs_follow_the_ability_that_it_casts_by() {
    wizard().play(
        "buff Mage owls-wisdom
        = Mage: spells.slow.dc 16
        buff Mage foxs-cunning
        = Mage: spells.slow.dc 18
        add Foe hp=9 will=0
        cast slow Foe by=Mage @save=17
        = Foe: speed 15",
    );
}
