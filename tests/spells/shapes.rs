//! The attacks that come and go with a shape.

use crate::support::game;

const DRUID: &str = "add Ivy hp=60 side=party bab=6 str=14 cl=8 melee=\"club +8/+3 (1d6+2)\"
    add Foe hp=200 ac=10 cmd=50";

#[test]
fn a_shapes_attacks_take_the_place_of_melded_weapons_until_it_ends() {
    game(DRUID).play(
        "cast wild-shape by=Ivy choice=dire-tiger-shape
        = Ivy: attacks.0.name claws, attacks.0.bonus 9, attacks.0.damage 2d4+4, attacks.1.damage 2d6+4
        attack Ivy Foe full no-riders @attack=10,10,10 @damage=1,1,1,1,1,1
        = Foe: hp 182
        ! attack Ivy Foe with=club => cannot use the club
        wait 8h
        = Ivy: attacks.0.name club, attacks.0.damage 1d6+2",
    );
}

#[test]
fn a_lone_attack_has_half_its_strength_again_and_a_secondary_one_half() {
    game(DRUID).play(
        "cast beast-shape-ii by=Ivy choice=dire-wolf-shape
        = Ivy: attacks.0.bonus 9, attacks.0.damage 1d8+6, attacks.1.name club
        cast form-of-the-dragon-i by=Ivy dc=20
        = Ivy: attacks.0.damage 1d8+4, attacks.2.bonus 5, attacks.2.damage 1d4+2, attacks.3.name club",
    );
}

#[test]
fn a_giant_keeps_its_weapon_beside_its_slams() {
    game(DRUID).play(
        "cast giant-form-i by=Ivy
        = Ivy: attacks.0.name slams, attacks.0.damage 1d8+5
        attack Ivy Foe with=club @attack=10 @damage=1
        = Foe: hp 194",
    );
}
