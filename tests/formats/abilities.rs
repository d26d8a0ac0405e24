//! Creatures that 0.2.0 stored gain their specials and spells. `tests/saves/1/abilities` has a
//! library creature, and a save with a copy of it, a copy that the GM edited, and built-in ones.

use std::fs;

use serde_json::json;
use tempfile::TempDir;
use woundbook::app::{Session, Voice};
use woundbook::export::json;
use woundbook::import::read_text;
use woundbook::model::{Maneuver, Sheet, Slug};
use woundbook::store::{Home, Library};

use super::kept::format_1;

fn lair() -> (TempDir, Session) {
    let folder = TempDir::new().unwrap();
    for name in ["lair.ron", "lair.ron.journal"] {
        fs::copy(format_1().join("abilities").join(name), folder.path().join(name)).unwrap();
    }
    let home = Home::under(folder.path());
    let session = Session::open(&folder.path().join("lair.ron"), home, Some(1), || {}).unwrap();
    (folder, session)
}

fn sheet(session: &Session, name: &str) -> Sheet {
    Sheet::clone(&session.encounter().creatures.iter().find(|it| it.name() == name).unwrap().sheet)
}

fn specials(sheet: &Sheet) -> Vec<&str> {
    sheet.specials.iter().map(|it| &*it.name).collect()
}

#[test]
fn an_imported_creature_becomes_what_its_text_gives_today() {
    let library = Library::new(format_1().join("abilities"));
    let kept = library.entry("Mire Drake").unwrap().sheet().unwrap();
    let fresh = read_text(&kept.text).unwrap().creatures.remove(0).sheet;
    assert_eq!(specials(&fresh), ["breath-weapon", "constrict", "poison"]);
    assert_eq!(*kept, fresh);
    assert_eq!(Sheet { name: fresh.name.clone(), ..sheet(&lair().1, "Mire Drake 1") }, fresh);
}

#[test]
fn what_the_gm_changed_stands() {
    let scar = sheet(&lair().1, "Scar");
    assert_eq!(specials(&scar), ["breath-weapon", "poison"]);
    assert_eq!((scar.cmb, scar.cmb_for[&Maneuver::Grapple]), (Some(14), 18));
    assert_eq!(scar.defenses.immune, ["fire", "trip"].map(Slug::new));
}

#[test]
fn a_built_in_creature_gains_its_entrys_abilities_under_any_name() {
    let (_folder, mut session) = lair();
    assert_eq!(
        (sheet(&session, "Gloom").max_hp, sheet(&session, "Wolfram").specials.len()),
        (30, 0)
    );
    assert_eq!(specials(&sheet(&session, "Ghoul")), ["disease", "paralysis"]);
    let mut play = |line: &str| {
        session.run(line, Voice::default()).unwrap();
        let all = json::encounter(session.encounter())["creatures"].take();
        all.as_array().unwrap().iter().find(|it| it["name"] == "Wolfram").unwrap().clone()
    };
    // Its old rider gives the poison, and its new special gives no second dose.
    let stung = play("attack Giant Wolfram with=sting @attack=15 @damage=1,2,2 @save=2,2");
    assert_eq!(
        (&stung["afflictions"], &stung["ability_damage"]),
        (&json!(["scorpion-venom"]), &json!({"str": 2}))
    );
    assert_eq!(play("attack Gloom Wolfram @attack=15 @damage=6")["state"], "ok");
    assert_eq!(play("attack Gloom Wolfram @attack=15 @damage=2")["state"], "dead");
}
