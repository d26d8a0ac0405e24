//! The GM's own spells, from a spreadsheet.

use std::io::Write;

use flate2::write::GzEncoder;
use woundbook::import::read_text;

use super::desk::Desk;

const SHEET: &str = "\
Name;Description;School;Range;Duration;Saving Throw;Spell Resistance;Wizard;[fear]
\"Moth Dread, Greater\";Moths gather. They stay.;necromancy;close;1 round/level (D);Will negates;yes;4;1
Tin Hat;A hat of tin.;abjuration;personal;10 min./level;;;1;
Fireball;A house edition of it.;evocation;long;instantaneous;Reflex half;yes;3;
";

#[test]
fn an_imported_spell_is_cast_by_its_save_its_resistance_and_its_duration() {
    let mut packed = GzEncoder::new(Vec::new(), Default::default());
    packed.write_all(SHEET.as_bytes()).unwrap();
    for bytes in [SHEET.into(), packed.finish().unwrap()] {
        let desk = Desk::new();
        assert!(
            desk.write("spells.csv", &bytes).ok("import spells.csv", "").starts_with("3 spells")
        );
        desk.ok("run a.ron", "add Ogre hp=90 sr=15 will=0 ref=0\nadd Ann hp=9 cl=7 side=party");
        let cast =
            |rest| desk.ok("run a.ron", &format!("cast greater-moth Ogre by=Ann dc=16 {rest}"));
        cast("@resistance=7");
        cast("@resistance=8 @save=16");
        assert_eq!(desk.first_creature()["conditions"], serde_json::json!([]));
        let log = cast("@resistance=8 @save=15");
        assert!(log.contains("for 7 rounds") && log.contains("Moths gather."), "{log}");
        assert!(
            desk.ok("run a.ron", "cast tin-hat by=Ann").contains("Ann: tin-hat for 70 minutes")
        );
        desk.ok(
            "run a.ron",
            "cast fireball Ogre by=Ann dc=30 @resistance=20 @save=2 @damage=1,1,1,1,1,1,1",
        );
        assert_eq!(desk.first_creature()["hp"], 83, "a built-in spell keeps its effects");
        desk.ok("run a.ron", "set Ogre immune=fear");
        assert!(cast("@resistance=20").contains("immune to fear"));
    }
}

#[test]
fn the_spreadsheet_reads_alike_however_it_was_saved() {
    let spells = |text: &str| read_text(text).unwrap().spells;
    let clean = spells(SHEET);
    for text in [
        format!("\u{feff}My spells\n\n{SHEET}\n;;\n").replace('\n', "\r\n"),
        SHEET.replace(';', ","),
        SHEET.replace(';', "\t").replace("Saving Throw", "SAVING_THROW"),
    ] {
        assert_eq!(spells(&text), clean, "{text}");
    }
    let import = read_text(&format!("{SHEET};no name;;;1 round\n")).unwrap();
    assert_eq!((import.spells.len(), import.problems[0].place.line), (3, Some(5)));
}

#[test]
fn a_duration_is_the_first_time_that_is_printed() {
    for (printed, lasts) in [
        ("instantaneous", "none"),
        ("see text", "none"),
        ("permanent until discharged", "permanent"),
        ("concentration", "permanent"),
        ("24 hours or until discharged", "24 hours"),
        ("concentration, up to 1 minute/level", "1 minute per level"),
        ("1 round/2 levels", "1 round per 2 levels"),
        ("1 round + 1 round/level", "1 + 1 round per level"),
        ("1 round/level, up to 1 minute", "1 round per level"),
        ("1d4+1 rounds (see text)", "1d4+1 rounds"),
    ] {
        let sheet = format!("name;school;duration\nHum;universal;{printed}");
        assert_eq!(read_text(&sheet).unwrap().spells[0].lasts, lasts.parse().ok(), "{printed}");
    }
}
