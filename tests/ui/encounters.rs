//! The picker, and what carries over from one run to the next.

use std::fs;

use woundbook::app::examples::EXAMPLES;

use super::gm::{Gm, SKIRMISH};

#[test]
fn every_example_opens_as_a_copy() {
    for (index, example) in EXAMPLES.iter().enumerate() {
        let mut gm = Gm::arriving();
        gm.keys(&"j".repeat(index)).keys("⏎").sees(example.name);
        assert_eq!(gm.view.latest_command(), example.opening.last().copied());
        assert!(!example.opening.is_empty(), "{} has no log", example.name);
        gm.keys(&"u".repeat(example.opening.len()));
        assert_eq!(gm.encounter(), &example.encounter().unwrap());
    }
}

#[test]
fn the_last_encounter_is_resumed_with_its_undo() {
    let mut gm = Gm::arriving();
    gm.keys("nCellar⏎pAnn Lee 20⏎Wolf 12 ac=14⏎⏎1d5⏎");
    let mut gm = gm.returning();
    assert_eq!(gm.sees("Cellar").creature("Ann Lee")["hp"], 15);
    assert_eq!(gm.keys("u").creature("Ann Lee")["hp"], 20);
    assert_eq!(gm.creature("Wolf")["body"], "humanoid", "a character is no library creature");
}

#[test]
fn an_open_encounter_is_renamed_with_its_history_and_duplicated() {
    let mut gm = Gm::arriving();
    gm.keys("nA⏎pAnn 20⏎⏎d5⏎or/B⏎").sees("A/B").keys("d⏎").sees("A/B copy");
    gm.keys("d⏎").sees("already exists").keys("⎋⎋u");
    assert_eq!(gm.creature("Ann")["hp"], 20);
    assert_eq!(gm.keys("oj⏎").sees("A/B copy").creature("Ann")["hp"], 15);
}

#[test]
fn a_saved_party_is_brought_into_another_encounter() {
    let mut gm = Gm::after(&format!("{SKIRMISH}wound Mira left-leg moderate bludgeoning"));
    gm.keys("os⏎nNext⏎ojp");
    assert_eq!(gm.encounter().creatures.len(), 2);
    assert_eq!(gm.creature("Mira")["wounds"][0]["days_left"], 42);
    gm.keys("ojp").sees("cannot exist twice");
}

#[test]
fn an_edit_made_while_open_is_taken_in_and_a_mistake_stays_on_screen() {
    let mut gm = Gm::after(SKIRMISH);
    let file = gm.folder.path().join("fight.ron");
    let text = fs::read_to_string(&file).unwrap();
    fs::write(&file, text.replace("ac: 18", "ac: eighteen")).unwrap();
    gm.waits();
    gm.keys("nn").sees("NOT SAVED").sees("column");

    fs::write(&file, text.replace("ac: 18", "ac: 28")).unwrap();
    gm.waits();
    assert_eq!(gm.creature("Idol")["ac"], 28);
    assert_eq!(gm.keys("u").state()["active"], "Tobin");
}
