//! The abilities that well-known monsters have without a paragraph.

use std::collections::BTreeMap;

use serde::Deserialize;
use woundbook::command::quote;
use woundbook::import::read_text;
use woundbook::model::{Special, dialect};
use woundbook::rules::combat::powers::Power;

use crate::support::{Game, game};

const PARTY: &str = r#"
    option criticals plain
    add Tam hp=200 ac=12 cmd=15 level=5 str=10 dex=10 con=10 wis=10 cha=10 fort=0 ref=0 will=0 side=party type=humanoid alignment=NE
    weapon Tam "claw +30 (1d4)"
    add Ann hp=200 side=party ac=10 fort=0 ref=0 will=0 level=3 str=14 dex=10 con=14 wis=14 cmd=10 alignment=LG type=humanoid armor=4 melee="longsword +30 (1d8), bite +30 (1d4)"
"#;

fn with(block: &str) -> Game {
    let mut game = game(PARTY);
    game.stock.sheets.push(read_text(block).unwrap().creatures.remove(0).sheet);
    game
}

#[test]
fn each_check_holds() {
    let checks = include_str!("bestiary.txt").split("===\n").skip(1);
    let faults = checks.filter_map(|check| {
        let (block, script) = check.split_once("---\n").unwrap();
        let mut game = with(block);
        game.play(if script.contains("Tam") { "remove Ann" } else { "remove Tam" });
        let lines = script.lines().filter(|it| !it.is_empty());
        let fault = lines.into_iter().find_map(|it| Some((it, game.step(it).err()?)))?;
        Some(format!("{}: {fault:?}\n{}", block.lines().next().unwrap(), game.log()))
    });
    assert_eq!(faults.collect::<Vec<_>>().join("\n"), "");
}

#[test]
fn every_ability_names_an_entry_that_exists_and_can_be_used() {
    #[derive(Deserialize)]
    struct Row {
        hp: i32,
        specials: Vec<Special>,
    }
    let text = include_str!("../../assets/pathfinder/bestiary.ron");
    for (name, row) in dialect().from_str::<BTreeMap<String, Row>>(text).unwrap() {
        let name = name.replace('-', " ");
        let mut ready = with(&format!("{name} CR 5\nN Huge aberration\nAC 12\nhp {}", row.hp));
        let name = quote(&name);
        ready.play(&format!("add {name}"));
        for special in row.specials.iter().filter(|it| it.entry() != "swallow-whole") {
            let power = Power::of_special(special);
            let has_entry =
                power.is_scripted() || power.is_played() || !power.rules.note.is_empty();
            assert!(special.like.is_none() || has_entry, "{name}: {}", special.name);
            ready.clone().play(&format!("use {} Tam by={name} anyway", special.name));
        }
    }
}

const STING: &str = "CR 2\nLE Tiny outsider\nAC 17\nMelee sting +8 (1d4 plus poison)\n";

#[test]
fn a_variant_has_what_it_names_as_a_guess_and_a_stranger_has_nothing() {
    let poison = |block: &str| {
        let sheet = read_text(block).unwrap().creatures.remove(0).sheet;
        sheet.special("poison").map(|it| (it.course.as_ref().unwrap().dc, it.guessed))
    };
    assert_eq!(poison(&format!("Devil, Imp {STING}hp 16")), Some((13, false)));
    assert_eq!(poison(&format!("Elder Imp {STING}hp 40")), Some((13, true)));
    assert_eq!(poison(&format!("Impaler {STING}hp 16")), None);
    let own = "SPECIAL ABILITIES\nPoison (Ex) Sting—injury; save Fort DC 19; frequency 1/round for 4 rounds; effect 1d6 Str; cure 1 save.";
    assert_eq!(poison(&format!("Imp {STING}hp 16\n{own}")), Some((19, false)));
}
