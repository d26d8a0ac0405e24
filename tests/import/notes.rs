//! Notes that have a character's figures somewhere in them.

use std::path::Path;

use woundbook::import::{read_bytes, read_kept, read_text};
use woundbook::model::{Ability, Save, Sheet};

use crate::{attacks, figures, names, one, refusal, with};

#[test]
fn reads_figures_wherever_they_are() {
    let import = read_text(include_str!("samples/character.md")).unwrap();
    assert_eq!(names(&import), ["Wenna Thorn", "Burr"]);
    let wenna = &import.creatures[0].sheet;
    assert_eq!((wenna.max_hp, wenna.level, wenna.cr), (31, Some(4), None));
    assert_eq!([wenna.ac, wenna.touch, wenna.flat_footed], [17, 13, 14].map(Some));
    assert_eq!(wenna.saves, [(Save::Fort, 4), (Save::Ref, 8), (Save::Will, -1)].into());
    assert_eq!(wenna.scores, [(Ability::Str, Some(14)), (Ability::Dex, Some(17))].into());
    assert_eq!(attacks(wenna), "Rapier +5 (1d6+2/18-20), Longbow +6 (1d8/x3)");
    assert!(wenna.has("rapid-shot"));
    assert!(
        wenna.text.contains("Spells (CL 1st)\n1st—entangle (DC 12)\nStatistics"),
        "{}",
        wenna.text
    );
    assert!(wenna.text.contains("on a bad day") && wenna.text.contains("HP: 39"));

    let again = read_kept(wenna).unwrap().into_sheet().unwrap();
    assert_eq!(Sheet { text: wenna.text.clone(), ..again }, *wenna);
}

#[test]
fn each_ac_goes_with_its_own_label() {
    for line in [
        "AC: 17 total; 15 flat-footed; 13 touch",
        "AC 17 total 15 flat-footed 13 touch",
        "AC 17 flat-footed 15 touch 13",
        "AC 17 (13 T/15 F)",
        "AC 17 (19 with shield, touch 14), touch 13, flat-footed 15",
        "AC: 17 | Touch: 13 | FF: 15",
        "AC/FF/Touch: 17/15/13",
        "Flat-footed: 15\nTouch AC: 13\nAC: 17",
    ] {
        let sheet = one(&format!("# Tam\nHP: 9\n{line}")).sheet;
        assert_eq!([sheet.ac, sheet.touch, sheet.flat_footed], [17, 13, 15].map(Some), "{line}");
    }
    let unlabelled = one("# Tam\nHP: 9\nAC: 17/15/13");
    assert_eq!((unlabelled.sheet.ac, unlabelled.sheet.touch), (Some(17), None));
}

#[test]
fn a_sub_heading_is_never_the_name() {
    for head in [
        "# Tam\n## Level 4 Attack and Defense",
        "# Tam's Character Sheet\n## Numbers",
        "# NPC: Tam\n# Stats",
        "# Tam\n## Scores\nStr 12\n## Nitty Gritty",
        "# Tam\n## Contacts\n- Name: Sue\n- Name: Joe\n## In a Scrap",
        "# The Party\n## Tam\nChaotic Good",
        "---\nname: Tam\n---\n## Combat",
        "Tam\nRace: Elf\nCombat",
    ] {
        assert_eq!(one(&format!("{head}\nHP: 9\nAC: 12")).sheet.name, "Tam", "{head}");
    }
    let nameless = "## Combat Stats\nHP: 9\nAC: 12";
    assert!(refusal(nameless).contains("has no name"));
    assert_eq!(names(&read_bytes(nameless.into(), Path::new("Tam.md")).unwrap()), ["Tam"]);
    assert!(read_bytes(nameless.into(), Path::new("Untitled.md")).is_err());
}

#[test]
fn each_of_several_has_its_own_figures() {
    for note in [
        "# The Mill\n## Tam\nAC 12, hp 9\n### Tactics\nWill flee at 3 hp.\n## Sue\nHP: 20\nAC: 15",
        "# The Mill\n\n**Tam**\nAC 12\nhp 9\n\n**Sue**\nAC 15\nhp 20",
        "Name: Tam\nHP: 9\nAC: 12\nName: Sue\nHP: 20\nAC: 15",
    ] {
        let import = read_text(note).unwrap();
        let read =
            import.creatures.iter().map(|it| (&*it.sheet.name, it.sheet.max_hp, it.sheet.ac));
        assert_eq!(
            read.collect::<Vec<_>>(),
            [("Tam", 9, Some(12)), ("Sue", 20, Some(15))],
            "{note}"
        );
    }
}

#[test]
fn refuses_figures_that_cannot_be_told_apart() {
    let sheet = "<table><tr><td>Tam<tr><td>HP<td>9<tr><td>AC<td>17<td>15<td>13\
        <tr><td><td>TOTAL<td>FLAT<td>TOUCH</table>";
    for (text, cause) in [
        (
            "# Tam\n## Level 3\nHP: 9\nAC: 12\n## Level 4\nHP: 14\nAC: 12",
            "hp is given as `9` and as `14`",
        ),
        ("Tam\nhp 9\nAC 17 : 15 : 13", "nothing to say which is which"),
        (sheet, "labels under their figures"),
        ("<p>Created using PCGen<p>Hair<p>HP 9<p>AC 10", "export a stat block or XML"),
        ("Tam#['CR 1']#Small\nAC 12\nhp 9", "is no name"),
    ] {
        assert!(refusal(text).contains(cause), "{text}: {}", refusal(text));
    }
    let saves = one("# Tam\n- HP: 9\n- AC: 12\n- Fort: +1\n- Fort: +3");
    assert!(saves.sheet.saves.is_empty());
    assert!(
        saves.doubts.contains(&"Fort is given as `+1` and as `+3`, so neither is taken.".into())
    );
}

#[test]
fn a_bonus_alone_is_no_attack_and_damage_needs_no_brackets() {
    for (line, read) in [
        ("Melee attack bonus: +3", ""),
        ("Melee: +11\nRanged total +7", ""),
        ("Melee ladle +3 1d6+1", "ladle +3 (1d6+1)"),
        ("Melee axe +7/+2, 1d8+3, x3 or club +6 for 1d6", "axe +7/+2 (1d8+3/x3) or club +6 (1d6)"),
        ("Attacks: Bite +3 melee\nDamage: Bite 1d6+1", "Bite +3 (1d6+1)"),
    ] {
        assert_eq!(attacks(&with(line).sheet), read, "{line}");
    }
}

#[test]
fn markup_round_a_block_changes_nothing() {
    let block = "# Tam\n**AC** 16, touch 11\n**hp** 26\n";
    let struck = |mark: &str| block.replace("16", &format!("{mark} 16"));
    for text in [
        struck("~~14~~"),
        struck("<s>14</s>"),
        struck("<del>14</del>"),
        struck("<span style=\"text-decoration: line-through\">14</span>"),
        struck("1\u{336}4\u{336}"),
        format!("```\n{}```", struck("~~14~~")),
        format!("<br>\n{block}"),
        format!("<div align=\"center\"><img src=\"tam.png\"></div>\n\n{block}\n<hr>"),
        "<html><svg><title/></svg><h1>Tam</h1><p>AC 16, touch 11<br>hp 26".into(),
        "<!DOCTYPE all>\n<all><one><Name>Tam</Name><AC>16, touch 11</AC><HP>26</HP></one></all>"
            .into(),
    ] {
        assert_eq!(figures(&text), figures("Tam\nAC 16, touch 11\nhp 26"), "{text}");
    }
}

#[test]
fn the_extension_only_breaks_a_tie() {
    let read = |text: &str, name: &str| read_bytes(text.into(), Path::new(name));
    for name in ["a.csv", "a.json", "a.xml", "a.html", "a.md"] {
        assert_eq!(names(&read("Tam\nAC 12\nhp 9", name).unwrap()), ["Tam"], "{name}");
    }
    let junk = read("Key#Life#Def\nTam#hp 9#AC 12", "a.csv").unwrap_err().to_string();
    assert!(junk.starts_with("no row has the titles"), "{junk}");
}
