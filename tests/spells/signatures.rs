//! Specials that a block only names: a template's, a spell's, and what is thrown.

use super::stocked;
use crate::support::game;

const ANN: &str = "rules pathfinder\nadd Ann hp=90 level=6 side=party ac=10 fort=0 ref=0 will=0 con=12 bab=0 dex=10 sr=40";

#[test]
fn a_lich_paralyses_and_frightens() {
    let block = "Old King CR 9\nNE Medium undead\nAura fear (60-ft. radius, DC 17)\nAC 18\nhp 70 (9d6+30)\n\
        Melee touch +4 (1d8+4 plus paralyzing touch)\nSpecial Attacks paralyzing touch (DC 17)";
    stocked(ANN, &[block]).play(
        "add \"Old King\"\nadd Page hp=9 level=2 side=party will=0
        use fear Ann,Page by=Old @save=16,16
        = Ann: conditions shaken
        = Page: conditions frightened
        wait 9
        attack Old Ann @attack=15 @damage=1 @save=16
        wait 3d
        = Ann: conditions paralyzed",
    );
}

#[test]
fn a_vampire_dominates_and_drinks() {
    let block = "Count CR 7\nLE Medium undead\nAC 18\nhp 60 (6d8+30)\nMelee slam +8 (1d4+4)\nCMB +8; CMD 20\n\
        Special Attacks blood drain, children of the night, dominate (DC 19)";
    stocked(ANN, &[block]).play(
        "add Count
        use dominate Ann by=Count @save=18
        ~ dominate-person for 12 days
        damage Count 20\ninit Count 20\ninit Ann 1\nstart
        maneuver Count Ann grapple total=40
        next @damage=3
        = Ann: ability_damage.con 3
        = Count: hp 45",
    );
}

#[test]
fn a_special_with_a_spells_name_is_that_spell() {
    let block = "Idol CR 7\nN Medium construct\nAC 18\nhp 60 (8d10)\nSpecial Attacks slow (DC 15), haste, bane\n\
        SPECIAL ABILITIES\nHaste (Su) Once per day the idol can quicken. This lasts 2 rounds, and is otherwise the same as the spell.";
    stocked(ANN, &[block]).play(
        "add Idol
        use slow Ann by=Idol @save=14
        ~ slow for 8 rounds
        use haste by=Idol
        = Idol: ac 19, specials.haste.left 0
        wait 2
        use bane Ann by=Idol @save=1
        = Idol: ac 18
        = Ann: conditions slow|staggered",
    );
}

#[test]
fn a_flask_hits_the_first_and_splashes_the_rest() {
    game(ANN).play(
        "add Rats hp=40 ac=10 subtypes=swarm\nadd Husk hp=40 ac=10 type=undead con=none ref=0 fort=0
        use alchemists-fire Rats,Husk by=Ann @attack=15 @damage=4
        = Rats: hp 34
        = Husk: hp 39
        wait 1 @damage=2
        = Rats: hp 32
        use acid Husk by=Ann @attack=15 @damage=3
        use holy-water Husk,Rats by=Ann @attack=15 @damage=2,2
        = Husk: hp 32
        = Rats: hp 32
        use tanglefoot-bag Husk by=Ann @attack=15 @duration=1,2 @save=14
        = Husk: speed 0
        wait 3
        = Husk: conditions -
        use thunderstone Ann by=Husk @save=14
        = Ann: conditions deafened",
    );
}

#[test]
fn an_alchemist_throws_bombs_and_has_its_flasks() {
    let block = "Brewer CR 2\nHuman alchemist 3\nN Medium humanoid (human)\nAC 14\nhp 20 (3d8+3)\n\
        Special Attacks bomb 6/day (2d6+3 fire, DC 14)\nStr 10, Dex 10, Con 12, Int 16, Wis 10, Cha 10\nBase Atk +2\n\
        Combat Gear 2 flasks of acid, alchemist’s fire (3)";
    let mut game = stocked(ANN, &[block]);
    game.play(
        "add Brewer\nadd Bo hp=30 side=party ref=0
        use bomb Ann,Bo by=Brewer @attack=7 @damage=2,2 @save=13
        = Ann: hp 83
        = Bo: hp 25
        = Brewer: specials.bomb.left 5",
    );
    assert_eq!(
        game.stock.sheets.last().unwrap().gear,
        ["acid".into(), "alchemists-fire".into()] as [woundbook::model::Slug; 2]
    );
}

#[test]
fn a_metallic_dragons_second_breath_goes_by_its_age() {
    let dragon = |name: &str, breath: &str| {
        format!(
            "{name} CR 9\nLG Large dragon\nAC 22\nhp 99 (11d12+33)\n\
            Special Attacks breath weapon (40-ft. cone, DC 19, 6d8 cold), {breath} breath"
        )
    };
    let (silver, gold) =
        (dragon("Young Adult Argent", "paralyzing"), dragon("Old Aurum", "weakening"));
    stocked(ANN, &[&silver, &gold]).play(
        "add Young Adult Argent\nadd Old Aurum
        use weakening-breath Ann by=Old @save=2,20
        = Ann: ability_damage.str 4
        use paralyzing-breath Ann by=Young @save=2 @duration=3
        ~ vs DC 19
        ~ paralyzed for 8 rounds",
    );
}

#[test]
fn a_flask_does_nothing_to_the_incorporeal() {
    game(ANN)
        .play("add Wisp hp=9 subtypes=incorporeal\nuse acid Wisp by=Ann @attack=19\n= Wisp: hp 9");
}

#[test]
fn a_vampire_drains_once_a_round() {
    let block = "Count CR 7\nLE Medium undead\nAC 18\nhp 60 (6d8+30)\nMelee 2 slams +8 (1d4+4 plus energy drain)\n\
        Special Attacks children of the night, energy drain (2 levels, DC 19)";
    stocked(ANN, &[block]).play(
        "add Count\nset Ann level=9\ninit Count 20\ninit Ann 1\nstart
        attack Count Ann full @attack=19,19
        = Ann: negative_levels 2
        next\nnext
        attack Count Ann @attack=19
        = Ann: negative_levels 4",
    );
}
