//! Class features, at two levels each.

use woundbook::model::Answer;
use woundbook::rules::engine::Question;

use super::stocked;
use crate::support::game;

const PARTY: &str = "add Ann hp=90 side=party cha=14\nadd Husk hp=90 type=undead con=none will=0";

#[test]
fn a_players_channel_goes_by_its_level() {
    game(PARTY).play(
        "damage Ann 80
        set Ann level=2
        use channel-positive-energy Ann by=Ann @healing=3,3,3,3
        = Ann: hp 13
        set Ann level=7
        use channel-positive-energy Ann by=Ann @healing=3,3,3,3,3
        = Ann: hp 25
        use channel-positive-energy Husk by=Ann @damage=3,3,3,3 @save=14
        = Husk: hp 78
        use channel-positive-energy Husk by=Ann @damage=3,3,3,3 @save=15
        = Husk: hp 72",
    );
}

#[test]
fn laying_on_hands_heals_the_living_and_burns_the_undead() {
    game(PARTY).play(
        "damage Ann 80
        set Ann level=3
        use lay-on-hands by=Ann @healing=4,4,4
        = Ann: hp 14
        set Ann level=6
        use lay-on-hands Husk by=Ann @attack=15 @damage=4,4,4,4
        = Husk: hp 78",
    );
}

#[test]
fn a_favoured_enemy_counts_by_itself_and_only_once() {
    let block = "Ranger\nAC 14\nhp 40\nMelee axe +5 (1d6)\n\
        Special Attacks favored enemy (humanoids [elf] +2, undead +4)";
    stocked(PARTY, &[block]).play(
        "add Ranger
        attack Ranger Husk @attack=2 @damage=1
        = Husk: hp 85
        attack Ranger Ann @attack=10 @damage=1
        = Ann: hp 89
        set Ann subtypes=elf
        attack Ranger Ann @attack=10 @damage=1
        = Ann: hp 86
        buff Ranger favored-enemy level=10 vs=Husk
        attack Ranger Husk @attack=10 @damage=1
        = Husk: hp 78",
    );
}

const WARDEN: &str = "Warden CR 6\nHuman paladin 4/fighter 3\nLG Medium humanoid (human)\nAC 18\nhp 60 (7d10+14)\n\
    Melee mace +9 (1d8+2)\nSpecial Attacks smite evil 2/day\nStr 14, Dex 10, Con 14, Int 10, Wis 10, Cha 14";
const REAVER: &str = "Reaver CR 1\nOrc barbarian 2\nCE Medium humanoid (orc)\nAC 14\nhp 24 (2d12+6)\n\
    Special Attacks rage (3 rounds/day)\nStr 16, Dex 10, Con 14, Int 10, Wis 10, Cha 10";
const PIPER: &str = "Piper CR 4\nGnome bard 5\nCN Small humanoid (gnome)\nAC 14\nhp 30 (5d8+5)\n\
    Special Attacks bardic performance 2 rounds/day (fascinate, inspire courage +2)";

#[test]
fn a_blocks_smite_goes_by_its_class_level_and_is_counted() {
    for smite in ["use smite-evil Imp by=Warden", "buff Warden smite-evil vs=Imp"] {
        stocked("add Imp new hp=50 ac=10 alignment=LE", &[WARDEN]).play(&format!(
            "add Warden\n{smite}
            attack Warden Imp @attack=2 @damage=1
            = Imp: hp 43
            = Warden: specials.smite-evil.left 1
            {smite}
            ! {smite} => no use
            {smite} anyway
            ! use smite-evil by=Warden => needs one foe"
        ));
    }
}

#[test]
fn a_rage_takes_a_round_each_turn_and_ends_with_the_last() {
    stocked(PARTY, &[REAVER]).play(
        "add Reaver\nremove Husk\ninit Reaver 20\ninit Ann 5\nstart
        use rage
        = Reaver: ac 12, abilities.str 20, specials.rage.left 2
        next\nnext\nnext\nnext
        = Reaver: conditions rage, specials.rage.left 0
        next\nnext
        = Reaver: conditions fatigued
        clear Reaver fatigued
        ! use rage => no use",
    );
}

#[test]
fn a_performance_is_paid_for_once_however_many_hear_it() {
    for sing in ["use inspire-courage Ann,Bo by=Piper", "buff Ann,Bo inspire-courage"] {
        let party = "add Ann hp=9 side=party melee=\"club +0 (1d6)\"\nadd Bo hp=9 side=party";
        stocked(party, &[PIPER]).play(&format!(
            "add Piper side=party\ninit Piper 20\ninit Ann 9\ninit Bo 5\nstart\n{sing}
            = Ann: attacks.0.bonus 2
            next\nnext\nnext
            = Piper: specials.bardic-performance.left 0
            = Bo: conditions inspire-courage
            next\nnext\nnext
            = Bo: conditions -"
        ));
    }
}

#[test]
fn an_unnamed_bards_level_is_kept_on_nobodys_sheet() {
    let mut game = game("add Ann hp=9 side=party melee=\"club +0 (1d6)\"\nadd Bo hp=9 side=party");
    game.answer("buff party inspire-courage", &[Answer::Number(11)])
        .play("= Ann: attacks.0.bonus 3");
    assert!(game.encounter.creatures.iter().all(|it| it.sheet.level.is_none()));
}

#[test]
fn a_channel_on_both_kinds_heals_or_harms() {
    let mut game = game(PARTY);
    let channel = "use channel-positive-energy Ann,Husk by=Ann @healing=4 @damage=4 @save=1";
    game.play("damage Ann 20\nset Ann level=1");
    assert!(
        matches!(game.question(channel, &[]), Question::Choice { choices, .. } if choices == ["heal", "harm"])
    );
    game.play(&format!(
        "{channel} choice=heal\n= Ann: hp 74\n= Husk: hp 90
        {channel} choice=harm\n= Ann: hp 74\n= Husk: hp 86
        ! use channel-positive-energy Husk by=Ann choice=heal => none of them"
    ));
}

#[test]
fn a_channel_without_a_user_asks_for_the_level() {
    let mut game = game(PARTY);
    game.play("damage Ann 80");
    game.answer("use channel-positive-energy Ann @healing=2,2,2", &[Answer::Number(5)]);
    game.play(
        "= Ann: hp 16
        set Ann cl=9\ninit Ann 20\ninit Husk 1\nstart
        use channel-positive-energy Ann @healing=2,2,2,2,2
        = Ann: hp 26",
    );
}

#[test]
fn a_new_performance_ends_the_last() {
    game(PARTY).play(
        "set Ann level=15
        buff Ann inspire-courage by=Ann
        buff Ann inspire-heroics by=Ann
        = Ann: conditions inspire-heroics",
    );
}

#[test]
fn anybody_can_rouse_a_sleeper() {
    game(PARTY).play(
        "add Bo hp=9 side=party level=1 will=0
        cast sleep Bo cl=3 dc=15 @save=2
        = Bo: conditions.0 sleep
        use rouse Bo by=Ann
        = Bo: conditions -",
    );
}
