//! The body that is proposed for a creature.

use itertools::Itertools;

use crate::one;

#[test]
fn proposes_a_body_from_name_type_speeds_and_attacks() {
    for (name, kind, line, expected) in [
        ("Wolf Shaman", "humanoid (human)", "Speed 30 ft., fly 60 ft.", "humanoid"),
        ("Scale Raider", "humanoid (reptilian)", "", "humanoid tail"),
        ("Centaur Outrider", "monstrous humanoid", "", "humanoid+four-legged"),
        ("Ash Fiend", "outsider", "Speed fly 50 ft.", "humanoid left-wing right-wing"),
        ("Ash Shade", "undead (incorporeal)", "Speed fly 50 ft.", "humanoid"),
        ("Ash Steed", "outsider", "Melee 2 hooves +1 (1d4)", "four-legged"),
        ("Wolf Spider", "vermin", "", "eight-legged"),
        ("Beetle, Tiger", "vermin", "", "six-legged"),
        ("Spider Swarm", "vermin (swarm)", "", "abomination"),
        ("Moor Vipers", "animal", "", "serpentine"),
        ("Moor Owl", "animal", "Speed fly 40 ft.", "bipedal left-wing right-wing"),
        ("Gulper", "animal", "Speed swim 40 ft.", "dibrachium"),
        ("Screecher", "magical beast", "Speed 30 ft., fly 40 ft.", "draconic"),
        ("Lurcher", "aberration", "", "abomination"),
        ("Lurcher", "aberration", "Melee longsword +1 (1d8)", "humanoid"),
    ] {
        let body = one(&format!("{name} CR 1\nN Medium {kind}\nhp 5\n{line}")).sheet.body;
        assert!(body.guessed);
        let parts = body.parts.keys().map(ToString::to_string);
        assert_eq!([body.name()].into_iter().chain(parts).join(" "), expected, "{name}");
    }
}
