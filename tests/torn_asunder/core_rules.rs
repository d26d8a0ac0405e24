//! The parts of Pathfinder that the book's fights lean on: riders, experience and the edges of a turn.

use woundbook::rules::combat::experience::difficulty;

use super::duel;
use crate::support::game;

#[test]
fn riders_damage_abilities_and_start_bleeds() {
    duel(
        r#"set Ria melee="touch +20 (1d4 Wisdom damage) or bite +20 (3 plus 1d2 Con drain and bleed 1d4 and grab)"
        attack Ria Oaf @attack=5 @damage=3
        = Oaf: hp 200, ability_damage wis=3
        attack Ria Oaf with=bite @attack=5 @damage=1
        ~ Ria's grab on Oaf
        = Oaf: ability_drain con=1, bleeding 1d4
        add Shadow
        attack Shadow Oaf @attack=20 @confirm=20 @damage=2,3
        = Oaf: ability_damage.str 5"#,
    );
}

#[test]
fn difficulty_weighs_the_foes_against_the_party() {
    let mut game = game("add Hero count=4 hp=30 side=party");
    assert_eq!(difficulty(&game.encounter), None);
    for (line, expected) in [
        ("add Brute count=2 hp=9 cr=4", "CR 6"),
        ("set hero2 level=4", "CR 6, hard for APL 4"),
        ("set party level=4", "CR 6, hard for APL 4"),
        ("sit-out hero1", "CR 6, epic for APL 3"),
        ("set party level=8", "CR 6, easy for APL 7"),
    ] {
        assert_eq!(difficulty(&game.play(line).encounter).as_deref(), Some(expected));
    }
}

#[test]
fn each_beaten_foe_is_counted_once() {
    game(
        "add Hero count=3 hp=30 side=party\nadd Thug count=5 hp=9 cr=1\nset thug4 xp=50\nstart
        kill thug1\nflee thug2\nsurrender thug3\ncondition thug4 paralyzed\nend
        ~ 1250 XP for 4 foes, 416 each for 3
        start\nend
        !~ XP
        start\nkill thug5\nend
        ~ 400 XP for 1 foe,",
    );
}

#[test]
fn those_who_have_left_neither_act_nor_are_caught_by_a_group() {
    duel(
        "add Imp hp=5\nadd Elk hp=5\ninit Oaf 30\nsit-out Elk\nstart
        = Elk: initiative null
        flee Oaf
        ! delay => out of the fight
        kill Imp\ndamage all 2
        !~ Imp
        = Oaf: hp 200
        = Ria: hp 58
        damage Oaf 2
        = Oaf: hp 198",
    );
}

#[test]
fn a_lost_limbs_share_is_logged_when_it_counts() {
    duel(
        "start\nwound Ria left-arm serious slashing @shock=20\n!~ maximum\nend\n~ maximum hp 60 → 51",
    );
}

#[test]
fn no_bleed_makes_a_wait_endless() {
    game(
        "add Ox hp=1000000 con=1000000
        ! bleed Ox 2d6-11 => at least 1
        buff Ox bears-endurance\ndamage Ox 1000000\nbleed Ox 1\nwait 100y
        = Ox: state dead
        option bleeding con\nadd Cog hp=50 con=30 type=inevitable
        wound Cog left-arm serious piercing @shock=20\nwait 100y
        !~ immune",
    );
}

#[test]
fn small_things_on_a_sheet_count() {
    game(
        "add Zombie\nadd Wolf hp=7 dex=14 ac=12 immune=flat-footed new\ninit Zombie 20\ninit Wolf 1\nstart
        = Zombie: conditions staggered
        = Wolf: ac 12, attacks -
        temp Wolf 5 from=aid\ntemp Wolf 0
        = Wolf: temp_hp 0",
    );
}

#[test]
fn a_condition_with_two_causes_is_listed_once() {
    let game = duel(
        "wound Oaf left-arm serious bludgeoning base=1 @shock=1
        wound Oaf left-leg serious bludgeoning base=1 @shock=1",
    );
    let shown = woundbook::export::plain::encounter(&game.encounter);
    let shocks = shown.lines().filter(|line| line.trim().starts_with("Shock"));
    assert_eq!(shocks.map(str::trim).collect::<Vec<_>>(), ["Shock"]);
}
