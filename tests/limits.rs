//! Input past each limit, or made to be costly, under the memory cap of a `Desk`.
#![cfg(test)]
#![cfg(unix)]

#[path = "cli/desk.rs"]
#[allow(dead_code)]
mod desk;
#[path = "import/zipped.rs"]
mod zipped;

use std::fs::{self, File};

use desk::Desk;
use woundbook::command::LONGEST_LINE;
use woundbook::import::{
    LARGEST_FILE, LONGEST_TEXT, MOST_COLUMNS, MOST_CREATURES, MOST_FILES, MOST_TAGS,
};
use zipped::zipped;

const TAM: &str = "Tam CR 1\nAC 10\nhp 4\n";
const DEEP: usize = 50_000;

#[track_caller]
fn says(message: &str, wanted: &str) {
    assert!(message.contains(wanted), "no `{wanted}` in: {message:.300}");
}

#[track_caller]
fn import_is_refused(contents: impl AsRef<[u8]>, cause: &str) {
    says(&Desk::new().write("in", contents).refused("import in --json", ""), cause);
}

#[track_caller]
fn import_finds_tam(text: String) -> String {
    let out = Desk::new().write("in", text).ok("import in --json", "");
    says(&out, r#""name":"Tam""#);
    out
}

#[test]
fn a_command_past_a_limit_is_refused() {
    for (line, cause) in [
        ("roll 1001d6".into(), "at most 1000 dice"),
        (format!("roll 1{}", "+d4".repeat(9_000)), "at most 1000 dice"),
        (format!("roll {}1{}", "(".repeat(9_000), ")".repeat(9_000)), "not a number or dice"),
        ("add Imp hp=1 count=10001".into(), "10000"),
        ("add Imp hp=1000001".into(), "1000000"),
        ("wait 36526d".into(), "100 years"),
        (format!("add {} hp=1", "a".repeat(201)), "200 characters"),
        ("a".repeat(LONGEST_LINE + 1), "at most 100000 bytes"),
    ] {
        says(&Desk::new().refused("run a.ron", &line), cause);
    }
}

#[test]
fn a_file_that_is_too_large_is_refused() {
    for (path, megabytes, call) in
        [("in", 32, "import in"), ("a.ron", 256, "show a.ron"), ("a.ron", 256, "run a.ron")]
    {
        let desk = Desk::new();
        File::create(desk.0.path().join(path)).unwrap().set_len((megabytes << 20) + 1).unwrap();
        says(&desk.refused(call, ""), "larger than the limit");
    }
}

#[test]
fn a_file_without_an_end_is_refused() {
    says(&Desk::new().refused("import /dev/zero", ""), "larger than the limit of 32 MB");
    says(&Desk::new().refused("run a.ron /dev/zero", ""), "at most 100000 bytes");
    says(&Desk::new().refused("show /dev/zero", ""), "not an ordinary file");
}

#[test]
fn an_import_past_a_limit_is_refused() {
    import_is_refused(format!("Name,HP\n{}", ",1\n".repeat(MOST_CREATURES + 1)), "20000 creatures");
    import_is_refused(format!("Name,HP{}", ",".repeat(MOST_COLUMNS)), "16384 columns");
    import_is_refused(format!("Name,HP\nA,1{}", ",".repeat(5 << 20)), "a row of more than 4 MB");
    import_is_refused(format!("<all>{}</all>", "<a/>".repeat(MOST_TAGS)), "500000 tags or keys");
    import_is_refused(format!("{{\"a\":[{}0]}}", "0,".repeat(MOST_TAGS)), "500000 tags or keys");
    import_is_refused(format!("```statblock\n{}```", "a: b\n".repeat(60_000)), "than 256 KB");
    import_is_refused(format!("Name,HP\n{},1", "a".repeat(201)), "longer than 200 characters");
    import_is_refused(TAM.replace("hp 4", "hp 1000001"), "1000000");
}

#[test]
fn a_block_past_a_limit_is_read_with_a_doubt() {
    says(&import_finds_tam(TAM.to_owned() + &"x".repeat(LONGEST_TEXT)), "first 50000 bytes");
    says(&import_finds_tam(format!("{TAM}Melee {}", "bite +1, ".repeat(500))), "4000");
    says(&import_finds_tam(format!("{TAM}Melee {}", "bite +1, ".repeat(101))), "first 100 attacks");
}

#[test]
fn a_folder_of_too_many_files_is_refused() {
    let desk = Desk::new();
    // Links are quicker to make than files, and some file systems allow a file only 1,000 or so.
    for number in 0..=MOST_FILES {
        let path = |number: usize| desk.0.path().join(number.to_string());
        match number % 1_000 {
            0 => fs::write(path(number), "").unwrap(),
            _ => fs::hard_link(path(number - 1), path(number)).unwrap(),
        }
    }
    says(&desk.refused("import .", ""), "more than 50000 files");
}

#[test]
fn a_zip_bomb_is_refused() {
    let index = br#"<statblock format="text" folder="text" filename="1.txt"/>"#;
    let bomb = zipped(&[("index.xml", index), ("text/1.txt", &vec![b' '; LARGEST_FILE + 1])]);
    import_is_refused(bomb, "larger than the limit of 32 MB");
}

#[test]
fn xml_entities_are_not_expanded() {
    import_is_refused(r#"<?xml version="1.0"?><!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>"#, "DTD");
}

#[test]
fn deep_nesting_is_read() {
    import_finds_tam(format!("{}<pre>{TAM}", "<div><b>".repeat(DEEP)));
    let record = "<Name>Tam</Name><HP>4</HP>";
    import_finds_tam(format!("{}{record}{}", "<a>".repeat(DEEP), "</a>".repeat(DEEP)));
    import_is_refused(
        format!("{}1", r#"{"a":"#.repeat(DEEP)) + &"}".repeat(DEEP),
        "recursion limit",
    );
    import_finds_tam(format!("```statblock\nname: Tam\nhp: 4\nodd: {}\n```", "[".repeat(DEEP)));
    for mark in [">", "* ", "[", "*_", "!["] {
        import_finds_tam(format!("# {TAM}\n{}x", mark.repeat(DEEP / 2)));
    }
}

#[test]
fn a_deeply_nested_save_is_refused() {
    let effects = format!("{}{}", "If(Living, [".repeat(DEEP), "])".repeat(DEEP));
    let status = format!(r#"(hp: 1, ongoing: [(name: "a", effects: [{effects}])])"#);
    let save = format!("(version: 1, encounter: (creatures: [(id: 1, status: {status})]))");
    says(&Desk::new().write("a.ron", save).refused("show a.ron", ""), "recursion limit");
    let save = format!("(version: 1, encounter: {}", "(".repeat(DEEP));
    says(&Desk::new().write("a.ron", save).refused("show a.ron", ""), "line 1");
}

#[test]
fn millions_of_lines_are_read() {
    import_finds_tam(TAM.to_owned() + &"\n".repeat(2_500_000));
}

#[test]
fn a_page_of_millions_of_errors_is_read() {
    import_finds_tam(format!("<pre>{TAM}{}", "\u{1}".repeat(2_500_000)));
}

#[test]
fn a_note_of_millions_of_empty_cells_is_read() {
    let table = format!("{}\n{}\n{}\n", "|a".repeat(512), "|-".repeat(512), "a\n".repeat(512));
    let prose = "word ".repeat(4_000);
    import_finds_tam(format!("# {TAM}\n{}", format!("{table}{prose}\n\n").repeat(18)));
}
