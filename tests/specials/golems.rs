//! The exceptions to an immunity to magic.

use crate::support::Game;

fn golem() -> Game {
    crate::against(
        "Special Abilities\nImmunity to Magic (Ex) A brute is immune to every spell that allows spell resistance, \
        except those with the sonic descriptor. A magical attack that deals cold or acid damage slows it for 2 rounds. \
        A magical attack that deals fire damage ends any slow effect on it and heals 1 point of damage for every 3 points it would deal, \
        and it gains any excess as temporary hit points. \
        A disintegrate or shatter spell deals 1d8 points of damage to it and dazes it for 1 round. \
        A hold monster spell stuns it for 1 round unless it makes a DC 15 Will save.",
    )
}

#[test]
fn a_kind_of_damage_slows_or_heals_it_with_no_save() {
    golem().play(
        "damage Brute 20
        cast cone-of-cold Brute by=Tam cl=9 dc=15
        = Brute: hp 40, conditions slow|staggered
        cast fireball Brute by=Tam cl=5 dc=15 @damage=4,4,4,4,4 @save=20
        = Brute: hp 46, conditions -
        damage Brute 6 type=fire
        = Brute: hp 40",
    );
}

#[test]
fn a_named_spell_does_what_the_paragraph_says_and_no_more() {
    golem()
        .play("cast shatter Brute by=Tam cl=9 dc=15 @damage=5\n= Brute: hp 55, conditions dazed");
}

#[test]
fn an_excepted_descriptor_works_as_usual() {
    golem().play("cast sound-burst Brute by=Tam cl=5 dc=2 @damage=7 @save=20\n= Brute: hp 53");
}

#[test]
fn any_other_spell_shows_the_paragraph() {
    golem().play(
        "cast hold-monster Brute by=Tam cl=9 dc=30
        ~ immune to magic
        ~ unless it makes a DC 15 Will save
        = Brute: conditions -",
    );
}

#[test]
fn healing_beyond_its_hit_points_is_temporary() {
    golem().play(
        "damage Brute 2
        cast fireball Brute by=Tam cl=5 dc=15 @damage=4,4,4,4,4
        = Brute: hp 60, temp_hp 4",
    );
}
