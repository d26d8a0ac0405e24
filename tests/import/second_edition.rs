//! AD&D 2nd edition's monster tables and module entries.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use std::path::Path;
use woundbook::dice::Generator;
use woundbook::rules::engine::validate::check_sheet;

use itertools::Itertools;
use woundbook::import::{read_bytes, read_text};
use woundbook::model::{Ability, Movement, Peril, Sheet, Side, Size, flip_ac, movement_rate};

use super::{WARDEN, attacks, figures, names, one, refusal, wrapped};

const STALKER: &str = include_str!("samples/reed-stalker.txt");
const LINE: &str = "Toll Keeper: Int Very; AL LE; AC 4; MV 9; HD 3+3; hp 18; THAC0 17; #AT 2; \
                    Dmg 1d6+1 (spear); SA trip on a 19; SZ M; ML 13; XP 1,400.";

/// Hit points, AC, THAC0 and movement rate.
fn main_figures(sheet: &Sheet) -> (i32, i32, i32, i32) {
    let rate = sheet.speeds.get(&Movement::Land).map_or(0, |&feet| movement_rate(feet));
    (sheet.max_hp, flip_ac(sheet.ac.unwrap()), sheet.thac0.unwrap(), rate)
}

fn entry(figures: &str) -> Sheet {
    one(&format!("Thing: AC 7; MV 12; {figures}")).sheet
}

#[test]
fn a_table_gives_its_figures_and_keeps_its_prose() {
    let read = one(STALKER);
    let sheet = &read.sheet;
    assert_eq!((&*sheet.name, main_figures(sheet)), ("Reed Stalker", (24, -1, 15, 6)));
    assert_eq!(movement_rate(sheet.speeds[&Movement::Fly]), 21);
    assert_eq!(attacks(sheet), "2 claws +0 (1d3), bite +0 (2d4)");
    assert_eq!((sheet.size, sheet.xp, sheet.level), (Size::Large, Some(650), Some(5)));
    assert_eq!(sheet.scores[&Ability::Int], Some(3));
    assert_eq!(sheet.notes, "Special attacks: Drags under.");
    assert!(sheet.text.starts_with("REED STALKER") && sheet.text.ends_with("second night."));
    let doubts =
        ["Hit points are the average of 5d8+2.", "The kind of damage is a guess for: claws, bite."];
    assert_eq!(read.doubts, doubts);
}

#[test]
fn a_table_reads_alike_however_it_was_copied() {
    let rows = |change: &dyn Fn(&str, &str) -> String| {
        let row = |line: &str| match line.split_once(": ").filter(|it| it.0 != "Combat") {
            Some((label, value)) => change(label, value),
            None => line.to_owned(),
        };
        STALKER.lines().map(row).join("\n")
    };
    let cells = rows(&|label, value| format!("<tr><th>{label}:</th><td>{value}</td></tr>"));
    let copies = [
        rows(&|label, value| format!("{label}:\t{value}")),
        rows(&|label, value| format!("{label}:\n{value}")),
        rows(&|label, value| format!("{label} {value}")),
        rows(&|label, value| format!("{}: {value}\n", label.to_lowercase())),
        rows(&|label, value| format!("- **{label}:** {value}")),
        format!("<html><body><h1>{}</table>", cells.replacen('\n', "</h1><table>", 1)),
        STALKER.replace('-', "–").replace("THAC0", "THACO").replace('\n', "\r\n"),
        STALKER.replace("\nMOVEMENT", " MOVEMENT").replace("\nTHAC0", " THAC0"),
    ];
    for copy in copies {
        assert_eq!(figures(&copy), figures(STALKER), "{copy}");
    }
}

#[test]
fn each_column_is_a_creature() {
    let text = "Heron\n\tGrey\tGiant Heron\nDiet:\tFish\nArmor Class:\t7\t5\nMovement:\t3, Fl 18\t6, Fl 24\n\
                Hit Dice:\t1-1\t4\nTHAC0:\t20\t17\nNo. of Attacks:\t1\t1\nDamage/Attack:\t1-2\t2-12";
    let import = read_text(text).unwrap();
    assert_eq!(names(&import), ["Heron, Grey", "Giant Heron"]);
    let all = import.creatures.iter().map(|it| main_figures(&it.sheet)).collect_vec();
    assert_eq!(all, [(3, 7, 20, 3), (18, 5, 17, 6)]);
    assert_eq!(attacks(&import.creatures[1].sheet), "attack +0 (2d6)");
}

#[test]
fn a_modules_entry_reads_alike_at_any_width() {
    let sheet = figures(LINE);
    assert_eq!((&*sheet.name, main_figures(&sheet)), ("Toll Keeper", (18, 4, 17, 9)));
    assert_eq!((attacks(&sheet), sheet.xp), ("2 spear +0 (1d6+1)".into(), Some(1400)));
    for width in 20..70 {
        assert_eq!(figures(&wrapped(LINE, width)), sheet, "{}", wrapped(LINE, width));
    }
    assert_eq!(figures(&LINE.replace(';', ",")), sheet);
}

#[test]
fn entries_are_found_in_a_modules_prose_and_beside_later_blocks() {
    let text = format!(
        "7. Boathouse. Under the nets sleep 4 river rats (AC 7; MV 12; HD 1/2; hp 3, 2, 2, 1; #AT 1; D 1-3).\n\n\
         Wreckers (6): AC 8; MV 12; HD 1; hp 5 each; THAC0 19; #AT 1; Dmg 1-6\n{LINE}\n\
         Brother Odo, C3: AC 5; MV 9; hp 14; THAC0 20; #AT 1; Dmg 2-7 (mace); Str 14, Con 15\n\n{WARDEN}"
    );
    let import = read_text(&text).unwrap();
    assert_eq!(
        names(&import),
        ["River Rats", "Wreckers", "Toll Keeper", "Brother Odo", "Fen Warden"]
    );
    let [rats, wreckers, keeper, odo, warden] = &import.creatures[..] else { panic!() };
    assert_eq!(main_figures(&rats.sheet), (3, 7, 20, 12));
    assert_eq!(rats.doubts[0], "hp is `3, 2, 2, 1`: 3 was taken.");
    assert_eq!(wreckers.sheet.scores.get(&Ability::Int), None);
    assert_eq!(keeper.sheet.scores[&Ability::Int], Some(11));
    assert_eq!(odo.sheet.scores[&Ability::Con], Some(15));
    assert_eq!(Sheet { text: String::new(), ..warden.sheet.clone() }, figures(WARDEN));
}

#[test]
fn hit_dice_are_d8s_and_give_a_thac0() {
    let rows = [
        ("1/2", "1d4", 2, 20),
        ("1-4 hp", "1d4", 2, 20),
        ("1-1", "1d8-1", 3, 20),
        ("1", "1d8", 4, 19),
        ("4 + 1", "4d8+1", 19, 17),
        ("6+3", "6d8+3", 30, 13),
        ("7-10", "7d8", 31, 13),
        ("9 (60 hp)", "9d8", 60, 11),
        ("20", "20d8", 90, 5),
    ];
    for (printed, dice, hp, thac0) in rows {
        let sheet = entry(&format!("HD {printed}; #AT 1; Dmg 1-4"));
        let read = (sheet.hit_dice.unwrap().to_string(), sheet.max_hp, sheet.thac0);
        assert_eq!(read, (dice.into(), hp, Some(thac0)), "{printed}");
    }
    assert_eq!(entry("HD 7-10; THAC0 7-8 HD: 13, 9-10 HD: 11; Dmg 1-4").thac0, Some(13));
}

#[test]
fn damage_and_the_number_of_attacks_make_routines() {
    let rows = [
        ("4", "1-4", "4 attack +0 (1d4)"),
        ("2", "1-6/2-8", "attack +0 (1d6), second attack +0 (2d4)"),
        ("7", "1-4 (x6)/2-12", "6 attack +0 (1d4), second attack +0 (2d6)"),
        (
            "3 or 1",
            "1-2/1-2/1-6 or 1-10 (spear)",
            "2 claws +0 (1d2), bite +0 (1d6) or spear +0 (1d10)",
        ),
        ("1", "1-4 + poison", "attack +0 (1d4 plus poison)"),
        ("1", "1d8+1 (long sword +1)", "+1 long sword +0 (1d8+1)"),
        ("1", "1-6 (club) or 1-4 (sling)", "club +0 (1d6), sling +0 (1d4)"),
        ("3/2", "d8 (battle axe)", "battle axe +0 (1d8)"),
        ("1", "by weapon", ""),
    ];
    for (number, damage, line) in rows {
        assert_eq!(attacks(&entry(&format!("HD 2; #AT {number}; Dmg {damage}"))), line, "{damage}");
    }
}

#[test]
fn a_partys_spreadsheet_and_a_characters_note_descend_too() {
    let csv = "Character,Player,HP,AC,THAC0,MV,Saves\nIlse,Jo,31,-2,16,9,11/13/12/13/14\n";
    let read = read_bytes(csv.into(), Path::new("table.csv")).unwrap();
    let sheet = &read.creatures[0].sheet;
    assert_eq!((main_figures(sheet), sheet.side), ((31, -2, 16, 9), Side::Party));
    assert_eq!(sheet.throws[&Peril::Spell], 14);

    for mark in [";", "\t"] {
        let other = read_bytes(csv.replace(',', mark).into(), Path::new("table.csv")).unwrap();
        assert_eq!(other, read, "{mark:?}");
    }

    let tale = "She was born on a barge and has never slept well on land. ".repeat(9);
    let note =
        format!("# Ilse\n\n- HP: 31\n- AC: 3\n\n{tale}\n\n## Combat\n\n- THAC0: 16\n- Move: 9\n");
    assert_eq!(main_figures(&one(&note).sheet), (31, 3, 16, 9));
}

#[test]
fn an_entry_without_a_name_or_hit_dice_is_refused() {
    assert!(refusal("AC 6; MV 9; HD 1; THAC0 19").contains("has no name"));
    assert!(refusal("Shade: AC 6; MV 9; HD varies; THAC0 19").contains("no Hit Dice"));
}

#[test]
fn any_jumble_of_an_entry_is_read_or_refused() {
    let odd = "½ é ( ) / - + ; : | \t \n\n 0 999999 99999999999 d x, or".split(' ');
    let words = STALKER.split_inclusive([' ', '\n', '-']).chain(LINE.split_inclusive([' ', ';']));
    let (words, odd) = (words.collect_vec(), odd.collect_vec());
    let mut dice = Generator::seed_from_u64(1);
    for _ in 0..3_000 {
        let mut jumble = words.clone();
        for _ in 0..dice.random_range(1..30) {
            let from = if dice.random() { &words } else { &odd };
            jumble[dice.random_range(0..words.len())] = from.choose(&mut dice).unwrap();
        }
        for creature in read_text(&jumble.concat()).into_iter().flat_map(|it| it.creatures) {
            assert!(check_sheet(&creature.sheet).is_ok());
        }
    }
}

#[test]
fn a_bracket_can_hold_another_choice_of_damage_or_an_exact_score() {
    let brute = crate::one(
        "Brute\nINTELLIGENCE: Low (7)\nARMOR CLASS: 5\nHIT DICE: 3\nTHAC0: 17\nNO. OF ATTACKS: 1\nDAMAGE/ATTACK: 1-8 (or by weapon +2)",
    )
    .sheet;
    assert_eq!(crate::attacks(&brute), "attack +0 (1d8)");
    assert_eq!(brute.score(woundbook::model::Ability::Int), Some(7));
}
