//! The lists of the summoning spells, and the templates.

use woundbook::rules::combat::callings::Calling;
use woundbook::store::BUILT_IN;

use crate::support::game;

#[test]
fn the_simple_templates_rebuild_every_total() {
    game("add Wolf count=3").play(
        "template wolf1 advanced
        = Wolf 1: max_hp 17, ac 18, touch 14, flat_footed 14, fort 7, ref 7, will 3, init 4, cmd 18
        = Wolf 1: attacks.0.bonus 4, attacks.0.damage 1d6+4, abilities.int 2, abilities.wis 16
        template wolf2 giant
        = Wolf 2: hp 17, ac 15, touch 10, ref 4, cmb 5, cmd 16, attacks.0.bonus 3, attacks.0.damage 1d8+4
        template wolf3 young
        = Wolf 3: hp 9, ac 15, touch 15, fort 3, attacks.0.bonus 1, attacks.0.damage 1d4-1
        ! template wolf2 giant => already",
    );
}

#[test]
fn a_template_moves_the_rating_and_the_dcs() {
    let game = game("add Ghoul count=2\ntemplate ghoul1 advanced\ntemplate ghoul2 young");
    assert_eq!(game.of("Ghoul 1")["specials"]["paralysis"]["dc"], 15);
    let awards: Vec<_> = game.encounter.creatures.iter().map(|it| it.sheet.xp).collect();
    assert_eq!(awards, [Some(600), Some(200)]);
}

#[test]
fn a_summons_calls_more_from_a_lower_list() {
    let count = |spell, name| {
        Calling::of(spell, "").into_iter().find(|it| it.is_of(name)).map(|it| it.count.to_string())
    };
    assert_eq!(count("summon-monster-ii", "Wolf").unwrap(), "1");
    assert_eq!(count("summon-monster-iii", "Wolf").unwrap(), "1d3");
    assert_eq!(count("summon-monster-ix", "Wolf").unwrap(), "1d4+1");
    assert_eq!(count("summon-monster-vi", "Bear, Dire").unwrap(), "1");
    assert_eq!(count("summon-monster-iii", "Demon, Dretch").unwrap(), "1");
    assert_eq!(count("summon-monster-i", "Wolf"), None);
    assert_eq!(count("summon-monster-ii", "Goblin"), None);
    assert_eq!(count("summon-natures-ally-iv", "Hound Archon"), None);
}

#[test]
fn every_list_has_a_built_in_creature_of_its_own_level() {
    for series in ["summon-monster", "summon-natures-ally"] {
        for numeral in ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"] {
            let all = Calling::of(&format!("{series}-{numeral}"), "");
            let mut own = all.iter().filter(|it| it.count.max() == 1);
            assert!(own.any(|it| BUILT_IN.iter().any(|sheet| it.is_of(&sheet.name))), "{numeral}");
        }
    }
}

#[test]
fn a_summoned_animal_takes_after_its_summoner() {
    game("add Ann hp=30 cl=9 side=party alignment=NG\nadd Hag hp=30 cl=9 alignment=CE").play(
        "cast summon-monster-ii by=Ann summons=wolf
        damage celestial 8 type=acid
        = Celestial Wolf: hp 10, sr 6
        use smite-evil Hag by=celestial
        attack celestial Hag no-riders @attack=15 @damage=3
        = Hag: hp 24
        ! buff celestial smite-evil vs=Hag => no use
        set Hag features=augment-summoning
        cast summon-monster-v by=Hag summons=lion count=1
        = Fiendish Lion: max_hp 42, sr 9, abilities.str 25
        damage fiendish 8 type=slashing
        = Fiendish Lion: hp 39
        cast summon-natures-ally-iii by=Ann summons=wolf @chance=2
        = Wolf 2: sr null",
    );
}
