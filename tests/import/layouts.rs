//! The same block, as books, sites and programs lay it out.

use itertools::Itertools;
use woundbook::import::read_text;
use woundbook::rules::engine::attack_notation;

use crate::{WARDEN, figures, names, one, problems, wrapped};

fn with_labels(mark: impl Fn(&str) -> String) -> String {
    let labels = ["XP", "Init", "AC", "hp", "Fort", "Speed", "Melee", "Str", "Feats", "Skills"];
    labels.iter().fold(WARDEN.to_owned(), |text, label| {
        text.replace(&format!("\n{label} "), &format!("\n{}", mark(label)))
    })
}

#[test]
fn wraps_at_any_width_change_nothing() {
    for width in 24..90 {
        assert_eq!(figures(&wrapped(WARDEN, width)), figures(WARDEN), "{}", wrapped(WARDEN, width));
    }
}

#[test]
fn the_source_of_a_block_changes_nothing() {
    let linked = with_labels(|label| format!("**{label}** "))
        .replace("ferocity", "_[[rules/Ferocity|ferocity]]_")
        .replace("darkvision", "[darkvision](../senses#_dark)");
    let page = with_labels(|label| format!("<b>{label}</b> "))
        .replace("WillB", "Will<sup>B</sup>")
        .replace('\n', "<br>");
    for text in [
        WARDEN.replace('\n', "\r"),
        WARDEN.replace('\n', "\r\n\r\n"),
        WARDEN.replace('\n', " "),
        WARDEN.replace('–', "−").replace(' ', "\u{a0}"),
        WARDEN.replace("fl", "ﬂ").replace("ff", "ﬀ").replace("-footed", "-\nfooted"),
        WARDEN.replace("Fen Warden ", "FEN WARDEN\t").replace("Defense\n", "---\nDEFENSE\n---\n"),
        WARDEN.replace("Defense\n", "").replace("Offense\n", "").replace("\nStatistics", ""),
        WARDEN.replace(" or 2 claws", "\n\n41\n\npaizo.com #1, A. Buyer\nor 2 claws"),
        WARDEN.replace(" CR 6\n", "\nA hulk rises from the reeds.\nSource Fens pg. 3\n"),
        format!("Bogkin, Warden\nA hulk rises from the reeds.\n{WARDEN}"),
        with_labels(|label| format!("{label}:\t")),
        with_labels(|label| format!("- **{label}:** ")),
        format!("---\ntitle: Warden\nAC: 3\nhp: 3\n---\n# Bogkin\n\n{linked}"),
        format!("<html><style>p {{ hp: 3 }}</style><p>{page}</p></html>"),
        format!(
            "<html><title>AC 3</title><script>a<b; hp 3</script><svg><g/><text>hp 3</text></svg>{page}"
        ),
        format!(
            "{}{}",
            "<div><b>".repeat(2_000),
            page.replacen("hp ", "hp <s>3</s><sup>B</sup> ", 1)
        ),
        format!("<pre>{WARDEN}</pre>"),
    ] {
        assert_eq!(figures(&text), figures(WARDEN), "{text}");
    }
}

#[test]
fn finds_the_name() {
    for (head, name) in [
        ("HOUND OF THE MOOR-KING II\tCR 1", "Hound of the Moor-King II"),
        ("Speed Demon (CR 1/2)", "Speed Demon"),
        ("Will-o'-Fen CR 3/MR 1", "Will-o'-Fen"),
        ("old tam\nMale human expert 2\nN Medium humanoid (human)", "old tam"),
        ("Soot\nCat\nN Tiny magical beast", "Soot"),
        ("Hounds\nAll of them bite.\nHound, Moor\nMedium Animal", "Hound, Moor"),
        ("# Moor Hound\nA grey shape lopes through\nthe mist\n**XP** 400", "Moor Hound"),
        ("name: Guard 2", "Guard 2"),
        ("# Monster 12", "Monster 12"),
        ("Foe CR 1", "Foe"),
        ("# On'gar Redhand", "On'gar Redhand"),
        ("Krell: Male half-orc Bbn3; CR 3; Medium humanoid (orc)", "Krell"),
    ] {
        assert_eq!(one(&format!("{head}\nAC 12\nhp 5")).sheet.name, name);
    }
}

#[test]
fn each_of_several_blocks_keeps_its_own_text() {
    let text = format!(
        "{WARDEN}\nStray CR 1\nXP 400\nAC 11\n\nHound, Moor\nIt lopes.\nMoor Hound CR 1\nAC 14\n\
         hp 13\nIt hunts by night.\nTam\nAC 10, hp 4"
    );
    let import = read_text(&text).unwrap();
    assert_eq!(names(&import), ["Fen Warden", "Moor Hound", "Tam"]);
    assert_eq!(problems(&import), ["line 34: Stray: no hit points were found, such as `hp 22`"]);
    assert_eq!(
        import.creatures[1].sheet.text,
        "Hound, Moor\nIt lopes.\nMoor Hound CR 1\nAC 14\nhp 13\nIt hunts by night."
    );
}

#[test]
fn a_templates_rules_below_a_block_are_not_its_fields() {
    let text = WARDEN.replace("Ranged javelin +9 (1d8+4)\n", "");
    let template = "Ecology\nA spiny creature gains this.\nRanged: spine +2 (1d4)";
    assert_eq!(figures(&format!("{text}{template}")), figures(&text));
}

#[test]
fn reads_a_table_of_the_older_edition_column_by_column() {
    let table = "\tMoor Pup\tMoor Knight\n\
        \tSmall Animal\tMedium Fey (Cold)\n\
        Hit Dice:\t1/2 d8 (2 hp)\t2d6+4 plus 1d10 (16 hp)\n\
        Armor Class:\t11 (+1 size), touch 11\t15 (+5 chainmail), touch 10\n\
        Attack:\tBite +1 melee (1d3)\tSling +2 ranged (1d4)\n\
        Full Attack:\t—\tSling +2 ranged (1d4) or 2 claws +3 melee* (1d4+1)\n\
        Challenge Rating:\t¼\t2";
    let summary = read_text(table).unwrap().creatures.into_iter().map(|creature| {
        let s = creature.sheet;
        let (cr, attacks) = (s.cr.unwrap(), attack_notation::line(&s.attacks));
        format!("{}, {} CR {cr}, hp {}, armor {}: {attacks}", s.name, s.size, s.max_hp, s.armor)
    });
    assert_eq!(
        summary.collect_vec(),
        [
            "Moor Pup, small CR 1/4, hp 2, armor 0: Bite +1 (1d3)",
            "Moor Knight, medium CR 2, hp 16, armor 5: 2 claws +3 (1d4+1), Sling +2 (1d4)",
        ]
    );
}

#[test]
fn reads_a_notes_tables() {
    let note = "# Tam\n\n|AC|15 (touch 12)|\n|-|-|\n|HP|20|\n\n|Str|Dex|\n|-|-|\n|9 (-1)|14|";
    assert_eq!(figures(note), figures("Tam\nAC 15, touch 12\nhp 20\nStr 9, Dex 14"));
}

#[test]
fn reads_each_column_of_a_web_table() {
    let rows = [
        ["", "Fen Newt", "Great Fen Newt"],
        ["Size/Type:", "Small Animal", "Large Animal"],
        ["Hit Dice:", "1d8+1 (5 hp)", "4d8+8 (26 hp)"],
        ["Initiative:", "+1", "+0"],
        ["Armor Class:", "13, touch 12, flat-footed 12", "15, touch 9, flat-footed 15"],
    ];
    let rows = rows.map(|cells| format!("<tr>\n<th>{}</td></tr>", cells.join("</td>\n<td>")));
    let import =
        woundbook::import::read_text(&format!("<table>{}</table>", rows.concat())).unwrap();
    let read = import.creatures.iter().map(|it| (&*it.sheet.name, it.sheet.max_hp, it.sheet.ac));
    assert_eq!(
        read.collect::<Vec<_>>(),
        [("Fen Newt", 5, Some(13)), ("Great Fen Newt", 26, Some(15))]
    );
}

#[test]
fn a_long_note_reads_like_a_short_one() {
    let prose = "It waits in the reeds.\n".repeat(20);
    let entry = format!("# [Imp][1] CR 1\n\n**AC** 12\n\n```\nhp 5\n\n{prose}```\n\n");
    let import = read_text(&(entry.repeat(400) + "[1]: imp.md\n\n# Pup CR 1\nAC 9\nhp 0")).unwrap();
    let sheets = import.creatures.iter().map(|it| it.sheet.clone()).collect_vec();
    assert_eq!(sheets, vec![one(&(entry.clone() + "[1]: imp.md")).sheet; 400]);
    assert_eq!(import.problems[0].place.line, Some(400 * entry.lines().count() + 3));
}

#[test]
fn a_terminals_colours_do_not_hide_markdown() {
    let note = "# Pup\n\n**AC** 12\n\n**hp** 5\n\n**Str** 14, **Dex** 8";
    let coloured = note.replace("**Str**", "\u{1b}[31m**Str**") + "\u{1b}[0m";
    assert_eq!(crate::figures(&coloured), crate::figures(note));
}
