//! Fantasy Statblocks notes and JSON, and the one stat block that every source fills.

use woundbook::import::stat_block::{BlockFigure, BlockLabel, SpecialKind};
use woundbook::import::{read_kept, read_text};
use woundbook::model::Ability;

use crate::{figures, names, one, problems, refusal};

const BLOCK: &str = include_str!("samples/reed-hag.txt");
const NOTE: &str = include_str!("samples/reed-hag.md");
const JSON: &str = include_str!("samples/reed-hag.json");
const ROW: &str = include_str!("samples/reed-hag.csv");

fn fenced(keys: &str) -> String {
    format!("```statblock\n{keys}\n```")
}

#[test]
fn every_source_gives_the_same_sheet_and_the_standard_text() {
    for source in [NOTE, JSON, ROW, &format!("[{JSON}]"), &format!("```json\n{JSON}```\n")] {
        assert_eq!(one(source), one(BLOCK), "{source}");
    }
}

#[test]
fn the_kept_text_reads_back_as_typed_fields() {
    let block = read_kept(&one(NOTE).sheet).unwrap();
    assert_eq!(block.kind.alignment.as_deref(), Some("NE"));
    assert_eq!(block.number(BlockLabel::Sr), Some(15));
    assert_eq!(
        block.figures[&BlockLabel::Cmb],
        BlockFigure { value: Some(6), note: "(+8 grapple)".into() }
    );
    assert_eq!((block.armor_parts[2].bonus, &*block.armor_parts[2].source), (3, "natural"));
    let words = [BlockLabel::Aura, BlockLabel::SaveNotes, BlockLabel::CombatGear]
        .map(|label| block.text(label));
    assert_eq!(words, ["reek (DC 14)", "+2 vs. poison", "potion of blur"]);

    let [prepared, innate] = &block.magic[..] else { panic!("{:?}", block.magic) };
    assert_eq!(
        [&prepared.title, &prepared.casting],
        ["Spells Prepared", "CL 3rd; concentration +5"]
    );
    assert_eq!(prepared.lines[1].spells, ["grease (DC 13)", "shield"]);
    assert_eq!(innate.lines[0].rate, "3/day");
    let reek = &block.specials[1];
    assert_eq!((&*reek.name, reek.kind), ("Reek", Some(SpecialKind::Extraordinary)));
    assert_eq!(reek.paragraph, "It sickens.");
}

#[test]
fn spells_and_specials_survive_any_wrap() {
    let whole = read_kept(&one(BLOCK).sheet).unwrap();
    for width in 30..90 {
        let wrapped = read_kept(&one(&crate::wrapped(BLOCK, width)).sheet).unwrap();
        assert_eq!((&wrapped.magic, &wrapped.specials), (&whole.magic, &whole.specials), "{width}");
    }
}

#[test]
fn a_paragraph_that_breaks_the_yaml_stays_in_its_ability() {
    for line in
        ["Speed: She moves at half speed.", "- a list", " odd: indent", "1: \"first", "[a] b"]
    {
        let sheet = one(&NOTE.replace("Lullaby: All who hear it sleep.", line)).sheet;
        assert!(sheet.text.contains(&format!("DC 15). {}\nReek", line.trim())), "{}", sheet.text);
        assert_eq!(sheet.speeds, one(NOTE).sheet.speeds);
    }
}

#[test]
fn reads_the_plug_ins_other_layouts() {
    let keys = "name: \"[[Toll Man]]\"\nac: 15\nhp: 20 # rolled\nstats: [14, 12, 10, 10, 10, 8]\n\
        saves:\n  - fortitude: 4\n  - dexterity: 3\nactions:\n  - name: Melee\n    desc: club +4 (1d6)\n\
        \x20 - name: Sling\n    desc: \"+3 (1d4)\"";
    let callout = fenced(keys).lines().map(|line| format!("> {line}\n")).collect::<String>();
    let matter = format!("---\nstatblock: true\n{keys}\n---\n");
    let shown = matter.clone() + &fenced("monster: Toll Man");
    let block = "Toll Man\nAC 15\nhp 20\nFort +4\nMelee club +4 (1d6)\nRanged Sling +3 (1d4)\n\
        Str 14, Dex 12, Con 10, Int 10, Wis 10, Cha 8";
    for note in [fenced(keys), callout, matter, shown] {
        assert_eq!(figures(&note), figures(block), "{note}");
    }
}

#[test]
fn a_fence_without_figures_of_this_game_is_left_out() {
    let note = [fenced("monster: Goblin"), fenced("name: Tam\nhp: 4")].join("\n");
    let import = read_text(&note).unwrap();
    assert_eq!(names(&import), ["Tam"]);
    assert_eq!(
        problems(&import),
        ["line 1: it only shows `Goblin`: import the note that has its figures"]
    );
    let modifiers = fenced("name: Tam\nhp: 4\nstats: ['+2', '+4', '+0', '+1', '+4', '+2']");
    assert!(refusal(&modifiers).contains("its scores are modifiers"));
    assert!(refusal(&fenced("hp: 4\nac: 10")).contains("the name is missing"));
}

#[test]
fn an_affliction_is_printed_as_a_block_has_it() {
    let poison = r#""body": "It sickens.", "sections": [{"type": "affliction", "subtype": "poison",
        "name": "Marsh Gas", "contracted": "inhaled", "cure": "1 save", "save": "Fort DC 14. "}]"#;
    let text = one(&JSON.replace(r#""body": "It sickens.""#, poison)).sheet.text;
    assert!(text.contains("It sickens. Marsh Gas: poison—inhaled; save Fort DC 14; cure 1 save."));
}

#[test]
fn reads_nested_json_and_passes_over_what_is_no_creature() {
    let json = r#"{"name": "Tam", "hp": {"value": 3, "max": 20}, "defense": {"ac": {"total": 15, "touch": 12}},
        "abilities": {"str": 14}, "melee": {"bonus": 3, "damage": "1d6"},
        "items": [{"name": "Rope", "type": "item", "hp": 2}]}
        {"name": "Pit", "type": "trap", "hp": 3}"#;
    let sheet = one(json).sheet;
    assert_eq!((sheet.max_hp, sheet.ac, sheet.touch), (20, Some(15), Some(12)));
    assert_eq!(sheet.score(Ability::Str), Some(14));
    assert_eq!(crate::attacks(&sheet), "attack +3 (1d6)");
    assert!(refusal("{\"name\": \"Tam\",\n\"hp\": }").contains("JSON: expected value at line 2"));
}

#[test]
fn no_break_spaces_and_a_terminals_colours_change_nothing() {
    assert_eq!(one(&NOTE.replace(": She has", ":\u{a0}She\u{a0}has")), one(NOTE));
    assert_eq!(one(&JSON.replacen("Reed Hag", r"\u001b[32mReed Hag\u001b[0m", 1)), one(JSON));
}
