//! Creatures that 0.2.0 imported from a spreadsheet, and the same rows imported again.

use std::fs;

use tempfile::{TempDir, tempdir};
use woundbook::store::Library;

use crate::one;

const ROWS: &str = "Name,CR,HP,AC,Weaknesses,SpecialAttacks,SpellsPrepared,Notes\n\
    Bog Witch,3,30,14,light blindness,\"stench (DC 13), trip\",Spells Prepared (CL 3rd) 1st-sleep (DC 14),Owes a debt";

/// As 0.2.0 stored that row, after the GM had raised its hit points and taken its stench away.
const STORED: &str = r#"(name: "Bog Witch", max_hp: 44, cr: "3", ac: 14, features: ["trip"], text: "Bog Witch
CR 3
AC 14
hp 30
Weaknesses light blindness
Special Attacks stench (DC 13), trip

SpellsPrepared: Spells Prepared (CL 3rd) 1st-sleep (DC 14)
Notes: Owes a debt")"#;

fn library(name: &str, stored: &str) -> (TempDir, Library) {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join(format!("{name}.ron")), stored).unwrap();
    let library = Library::new(folder.path().into());
    (folder, library)
}

#[test]
fn it_gains_its_spells_and_weaknesses_and_keeps_the_gms_edits() {
    let (_folder, library) = library("Bog Witch", STORED);
    let witch = library.entry("Bog Witch").unwrap().sheet().unwrap();
    assert_eq!(witch.spell_lists, one(ROWS).sheet.spell_lists);
    assert_eq!((witch.max_hp, witch.spell_lists[0].spells[0].dc), (44, Some(14)));
    assert!(witch.has("light-blindness") && witch.special("trip").is_some());
    assert!(!witch.has("stench") && witch.special("stench").is_none());
}

#[test]
fn a_thin_namesake_gains_the_built_in_specials() {
    let stored = r#"(name: "Lion", max_hp: 32, text: "Lion\nCR 3\nAC 15\nhp 32 (5d8+10)")"#;
    let (_folder, library) = library("Lion", stored);
    assert!(library.entry("Lion").unwrap().sheet().unwrap().special("rake").is_some());
}

#[test]
fn the_same_row_is_already_there_and_a_changed_one_is_not() {
    let placed = |rows: &str| {
        let (_folder, mut library) = library("Bog Witch", STORED);
        library.import(one(rows).sheet).unwrap().name
    };
    assert_eq!(placed(ROWS), "Bog Witch");
    for (old, new) in [(",30,", ",31,"), ("DC 14", "DC 15"), ("a debt", "a favour")] {
        assert_eq!(placed(&ROWS.replace(old, new)), "Bog Witch (2)");
    }
}
