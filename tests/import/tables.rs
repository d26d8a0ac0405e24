//! Spreadsheets and XML.

use woundbook::import::read_text;
use woundbook::model::{Ability, Sheet, Side};

use crate::{figures, names, one, problems, refusal};

const SHEET: &str = "Name,CR,Size,Type,subtype1,AC,AC_Touch,HP,HD,Ref,Melee,Dex,Con,Fly,Lair\n\
    \"Hound, Moor\",0.50,Medium,undead,cold,14,12,13,2d8+4,-1,bite +2 (1d6),15,-,0,a barrow\n";

fn hound() -> Sheet {
    figures(
        "Hound, Moor CR 1/2\nMedium undead (cold)\nAC 14, touch 12\nhp 13 (2d8+4)\nRef -1\n\
         Melee bite +2 (1d6)\nDex 15, Con —",
    )
}

#[test]
fn a_row_reads_like_its_block_however_it_was_saved() {
    let (header, row) = SHEET.split_once('\n').unwrap();
    for text in [
        SHEET.to_owned(),
        SHEET.replace(',', "\t").replace("Hound\t", "Hound,"),
        SHEET.replace(',', ";").replace("Hound;", "Hound,").replace("0.50", "0,5"),
        SHEET.replace(",13,", ", 13.0 ,").replace('\n', "\r\n"),
        SHEET.replace(",13,", ",1.3E+01,").replace(",-1,", ",(1),"),
        SHEET.replace(",-1,", ",1-,").replace("Medium", "\u{1b}[32mMedium\u{1b}[0m"),
        format!("\u{feff}My monsters,,\n\n{}\n,,,\n{row}\n", header.to_uppercase()),
    ] {
        assert_eq!(figures(&text), hound(), "{text}");
    }
    assert!(one(SHEET).sheet.text.ends_with("Dex 15, Con —\nDescription\nLair: a barrow"));
}

#[test]
fn thousands_are_read_however_they_are_parted() {
    for points in ["1,200", "1.200", "1 200", "1'200"] {
        assert_eq!(one(&format!("Name;HP\nOak;{points}")).sheet.max_hp, 1200, "{points}");
    }
}

#[test]
fn a_bad_row_is_reported_and_the_others_import() {
    let text = "Name,HP,AC\nAsh,5,10\n\nBirch,lots,10\n,5,10\nElm,5,1-\nFir, tall,5,10\n\
                Name,HP,AC\nOak,\"1,200\"\nTotal,1215,30\n\"Yew,5,10\nZed,5,10";
    let import = read_text(text).unwrap();
    assert_eq!(names(&import), ["Ash", "Oak"]);
    assert_eq!(import.creatures[1].sheet.max_hp, 1200);
    assert!(import.creatures[1].doubts.last().unwrap().contains("the row has 2 cells"));
    assert_eq!(
        problems(&import),
        [
            "line 4: Birch: hp is `lots`, which is not a number",
            "line 5: the name is missing",
            "line 6: Elm: AC is `1-`, which is not a number",
            "line 7: the row has 4 cells and the header 3: put quotes round a cell that holds `,`",
            "line 10: `Total` is taken for a sum of the rows, not a creature",
            "line 11: a quote is never closed, and takes in the rows below it",
        ]
    );
}

#[test]
fn a_rating_that_became_a_date_is_read() {
    let rating = |date| one(&SHEET.replace("0.50", date)).sheet.cr.map(|cr| cr.to_string());
    for date in ["2-Jan", "Jan-02", "01-Feb", "1/2/2024", "01.02.2024", "2024-01-02"] {
        assert_eq!(rating(date).as_deref(), Some("1/2"), "{date}");
    }
    assert_eq!(rating("8-Jan").as_deref(), Some("1/8"));
    assert_eq!([rating("5-Mar"), rating("45293")], [None, None]);
}

#[test]
fn a_party_joins_the_partys_side_however_it_is_laid_out() {
    for text in [
        "Character,Player,HP,AC,Touch\nAnn,Jo,15,14,12\nWill,,9,11,10",
        "Name;Lvl;HP;Max HP;AC/Touch\nAnn;2;3;15;14/12\nWill;2;9;9;11/10",
        "Our heroes,,\n,Ann,Will\nClass,Monk,Bard\nHP,15,9\nAC,14,11\nTouch AC,12,10",
        "# Us\n\n|PC|HP|AC|Touch|\n|-|-|-|-|\n|Ann|3/15|14|12|\n|Will|9|11|10|",
        "<table><tr><th>Name<th>Class<th>HP<th>AC<th>Touch<tr><td>Ann<td>Monk<td>15<td>14<td>12\
         <tr><td>Will<td>Bard<td>9<td>11<td>10</table>",
    ] {
        let import = read_text(text).unwrap();
        let read = import.creatures.iter().map(|it| &it.sheet);
        let read = read.map(|it| format!("{} {} {} {:?}", it.name, it.side, it.max_hp, it.touch));
        assert_eq!(
            read.collect::<Vec<_>>(),
            ["Ann party 15 Some(12)", "Will party 9 Some(10)"],
            "{text}"
        );
    }
    for text in ["Name,HP\nOrc,6", "Name,CR,Class,HP\nOrc,1,Monk,6", "Name,Player,HP\nOrc,GM,6"] {
        assert_eq!(one(text).sheet.side, Side::Foe, "{text}");
    }
}

#[test]
fn what_the_whole_file_lacks_is_said_once() {
    let titles = "Name,CR,Size,Type,HP,AC,Touch,FF,Fort,Ref,Will,Str,Dex,Con,Int,Wis,Cha,Melee";
    let figures = "1,Small,fey,5,12,12,10,0,2,0,9,14,9,9,9,9";
    let import =
        read_text(&format!("{titles}\nAsh,{figures},bite +1 (1d4)\nElm,{figures},")).unwrap();
    assert_eq!(
        import.remarks,
        [
            "Given for none of them: speed.",
            "Initiative is not given: it is worked out from Dex and feats."
        ]
    );
    assert_eq!(import.creatures[0].doubts, [""; 0]);
    assert_eq!(import.creatures[1].doubts, ["Not found: attacks."]);
}

#[test]
fn an_xml_record_reads_like_its_block() {
    let xml = "<?xml version=\"1.0\"?>\n<ArrayOfMonster>\n<Monster><Name>Hound, Moor</Name>\
        <CR>1/2</CR><Size>Medium</Size><Type>undead</Type><SubType>(cold)</SubType>\
        <AC>14, touch 12</AC><HP>13</HP><HD>(2d8+4)</HD><Saves>Ref -1</Saves>\
        <Melee>bite +2 (1d6)</Melee><AbilitiyScores>Dex 15, Con -</AbilitiyScores></Monster>\n\
        <Monster><Name>Husk</Name><HP/></Monster></ArrayOfMonster>";
    let import = read_text(xml).unwrap();
    assert_eq!(Sheet { text: String::new(), ..import.creatures[0].sheet.clone() }, hound());
    assert_eq!(problems(&import), ["line 4: Husk: no hit points were found, such as `hp 22`"]);
}

#[test]
fn refuses_with_the_cause() {
    for (text, cause) in [
        ("Name,HP\n", "it has a header and no rows"),
        ("Notes\nName,AC,Fort,Ref\nAsh,1,2,3", "the header on line 2 has no HP column"),
        ("Name,HP,Hit Points\nAsh,5,6", "hp is given twice, as `5` and as `6`"),
        ("Name,HP\nAsh,x\nElm,y", "(and 1 more refused)"),
        ("<?xml version=\"1.0\"?><Monster><Name>Ash</Monster>", "not well-formed XML"),
        ("<shop><item><name>Rope</name></item></shop>", "no stat block was found"),
        (&format!("Name,HP\n{}", ",1\n".repeat(20_001)), "more than 20000 creatures"),
        (&"<div>".repeat(30_000), "no stat block was found"),
    ] {
        assert!(refusal(text).contains(cause), "{text}: {}", refusal(text));
    }
}

#[test]
fn a_long_title_is_cut_short_in_the_text() {
    let text = one(&format!("Name,HP,{}\nAsh,5,tall", "t".repeat(9_000))).sheet.text;
    assert!(text.ends_with(&format!("\n{}...: tall", "t".repeat(40))), "{text}");
}

#[test]
fn some_scores_are_read_without_the_others() {
    assert_eq!(one(SHEET).sheet.scores, [(Ability::Dex, Some(15)), (Ability::Con, None)].into());
    let sheet = one("Name,HP,Melee,Con\nAsh,5,bite +2 (1d6),14").sheet;
    assert_eq!(sheet.scores, [(Ability::Con, Some(14))].into());
}
