//! Partial armour, the book's pieces and qualities, and armour as damage reduction.

use woundbook::model::CreatureId;
use woundbook::rules::combat::attack::called_shots::targets;

use super::duel;

#[test]
fn each_piece_and_suit_covers_its_own_places() {
    for (fields, whole, at, penalty, ac) in [
        ("gear=armored-codpiece", 15, "groin", -6, 19),
        ("gear=full-visor", 15, "eye", -15, 15),
        ("gear=gauntlets", 15, "hand", -8, 22),
        ("gear=leather-gloves", 15, "hand", -8, 17),
        ("gear=helm armor=2", 15, "ear", -11, 20),
        ("gear=mithral-cloak", 19, "head", -8, 19),
        ("gear=mithral-cloak armor=4", 15, "torso", -3, 15),
        ("gear=piecemeal-banded", 19, "knee", -8, 21),
        ("gear=piecemeal-plate", 20, "right-arm", -5, 23),
        ("gear=piecemeal-plate", 20, "left-arm", -5, 15),
        ("gear=piecemeal-plate-left", 20, "left-arm", -5, 23),
        ("gear=warcasters-armor", 19, "torso", -3, 15),
        ("gear=cloak-of-the-kyton", 22, "head", -8, 22),
        ("gear=wilderness-armor", 20, "head", -8, 15),
        ("gear=wilderness-half-plate", 25, "torso", -3, 25),
        ("armor=5 covers=torso,arm", 10, "torso", -3, 15),
        ("armor=5 covers=torso,arm,head", 15, "left-leg", -5, 10),
    ] {
        let game = duel(&format!("set Oaf {fields}\n= Oaf: ac {whole}"));
        let listed = targets(&game.encounter, None, CreatureId(2));
        let found = listed.iter().find(|it| it.name == *at).map(|it| (it.penalty, it.ac));
        assert_eq!(found, Some((penalty, ac)), "{fields} {at}");
    }
    duel(
        "set Oaf gear=full-visor\n= Oaf: init -2, skill_modifiers.perception -2\n! set Oaf gear=hat => no armour\n! set Oaf covers=wing => no part",
    );
}

#[test]
fn a_covered_part_of_a_partial_suit_has_to_come_up_twice() {
    duel(
        "set Oaf armor=5 covers=torso,arm,head
        crit Oaf total=20 damage=1 type=bludgeoning @location=5,3,2
        crit Oaf total=20 damage=1 type=bludgeoning @location=5,3,5
        = Oaf: wounds.0.location left-leg, wounds.1.location torso",
    );
}

#[test]
fn as_damage_reduction_armor_counts_by_part_and_yields_to_greater_magic() {
    duel(
        "option armor-as-dr on
        set Oaf armor=3 dr=2/magic
        damage Oaf 10 type=slashing
        = Oaf: hp 195, ac 12
        damage Oaf 10 type=fire
        = Oaf: hp 185
        hit Oaf total=40 damage=10 type=slashing material=magic at=ear
        = Oaf: hp 175
        buff Oaf mage-armor
        damage Oaf 10 type=slashing material=magic
        = Oaf: hp 165, ac 16",
    );
}

#[test]
fn bracing_stops_a_crushing_critical_until_it_breaks() {
    duel(
        "set Ria gear=armor-bracing\nset Oaf str=18
        attack Oaf Ria @attack=20 @confirm=20 @contest=19
        = Ria: hp 60
        attack Oaf Ria @attack=20 @confirm=20 @contest=20 @damage=1,1 @location=1
        ~ armor-bracing is used up
        = Ria: hp 56, wounds.0.severity mild",
    );
}

#[test]
fn dulling_narrows_the_threat_range_of_a_weapon_that_misses() {
    duel(
        "set Oaf gear=dulling
        attack Ria Oaf @attack=2 @save=13
        = Ria: conditions -
        attack Ria Oaf @attack=2 @save=12
        attack Ria Oaf @attack=19 @confirm=20 @damage=1
        = Oaf: hp 197",
    );
}

#[test]
fn mobility_armor_suspends_a_wounds_penalties() {
    duel(
        "wound Oaf left-leg moderate bludgeoning
        set Oaf gear=mobility-armor
        = Oaf: speed 20, ac 24, skill_modifiers.climb -5
        set Oaf gear=none
        = Oaf: speed 15",
    );
}
