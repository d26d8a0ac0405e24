//! Imports that have a built-in creature's name, or a catalogue's.

use tempfile::tempdir;
use woundbook::model::{Sheet, short_name};
use woundbook::store::Library;

use crate::{attacks, one};

/// What the library then has under that name, and what it said.
fn stored(text: &str) -> (Sheet, String) {
    let folder = tempdir().unwrap();
    let mut library = Library::new(folder.path().into());
    let stored = library.import(one(text).sheet).unwrap();
    let sheet = library.entry(&stored.name).unwrap().sheet().unwrap();
    (Sheet::clone(&sheet), stored.remark.unwrap_or_default())
}

#[test]
fn a_thinner_copy_keeps_the_built_in_abilities() {
    let (ghoul, remark) =
        stored("Name,HP,HD,AC,Melee\nGhoul,15,2d8+4,14,bite +4 (1d6+1 plus disease)");
    assert_eq!((ghoul.max_hp, ghoul.cmd), (15, Some(14)));
    assert_eq!(attacks(&ghoul), "bite +4 (1d6+1 plus disease and paralysis)");
    assert!(ghoul.has("channel-resistance") && ghoul.special("paralysis").unwrap().dc == Some(13));
    assert!(remark.starts_with("Kept from the built-in Ghoul: paralysis"), "{remark}");
}

#[test]
fn ability_damage_is_not_dealt_twice() {
    let (shadow, _) =
        stored("Shadow\nAC 15\nhp 19\nMelee incorporeal touch +4 (1d6 Strength damage)");
    assert_eq!(shadow.attacks[0].damage, None);
    assert_eq!(shadow.attacks[0].riders, ["1d6 Strength damage"]);
}

#[test]
fn a_different_creature_gains_nothing_and_says_what_it_hides() {
    let (ghoul, remark) = stored("Ghoul\nAC 19\nhp 60");
    assert_eq!((ghoul.attacks.len(), ghoul.features.len()), (0, 0));
    assert!(
        remark.starts_with("It hides the built-in Ghoul") && remark.contains("paralysis"),
        "{remark}"
    );
}

#[test]
fn a_catalogue_name_has_a_short_one() {
    for (name, short) in [
        ("Dragon (Red), Adult Red Dragon", "Adult Red Dragon"),
        ("Dragon (Outer, Lunar), Young Lunar Dragon", "Young Lunar Dragon"),
        ("Kobold, Kobold Sniper 2", "Kobold Sniper 2"),
        ("Golem, Iron 3", "Iron Golem 3"),
        ("Tam, the Bold", "Tam, the Bold"),
        ("Horse (heavy, barded)", "Horse (heavy, barded)"),
    ] {
        assert_eq!(short_name(name), short);
    }
}

#[test]
fn a_different_creature_borrows_what_it_only_names() {
    let (vrock, remark) =
        stored("Vrock\nAC 30\nhp 200\nSpecial Attacks spell-like abilities, spores");
    let spores = vrock.special("spores").unwrap();
    assert!(spores.guessed && spores.has_effect() && !vrock.spell_lists.is_empty());
    assert!(vrock.special("stunning-screech").is_none());
    assert!(remark.starts_with("Kept from the built-in Vrock: its spells. It hides"), "{remark}");

    let (beast, remark) = stored("Ankylosaurus\nAC 30\nhp 200\nSpecial Attacks stun");
    assert!(beast.special("stun").is_some_and(|it| it.guessed && it.has_effect()));
    assert!(remark.starts_with("Kept from the built-in Ankylosaurus: stun. It hides"), "{remark}");
}

#[test]
fn a_paragraph_of_which_nothing_is_read_keeps_the_built_in_figures() {
    let (vrock, _) = stored("Vrock\nAC 22\nhp 112\nSpecial Abilities\nSpores (Ex) As in the book.");
    let spores = vrock.special("spores").unwrap();
    assert_eq!((spores.has_effect(), &*spores.text), (true, "As in the book."));
}
