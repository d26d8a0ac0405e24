//! Class features, at two levels each.

use woundbook::import;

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
    let mut game = game(PARTY);
    game.stock.sheets.push(import::read_text(block).unwrap().creatures.remove(0).sheet);
    game.play(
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
