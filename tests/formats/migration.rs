//! The syntax tree on which format 1 is migrated.

use std::collections::BTreeMap;

use woundbook::store::format1::{Node, migrated};
use woundbook::store::{self, Mistake};

#[track_caller]
fn becomes(source: &str, hook: fn(&mut Node), wanted: &str) {
    assert_eq!(
        migrated(source, hook).unwrap().text().replace(", )", ")").replace(", ]", "]"),
        wanted
    );
}

#[test]
fn fields_are_renamed_and_made() {
    becomes("(a: 1, b: 2)", |it| it.rename("a", "c"), "(c: 1, b: 2)");

    becomes("(a: 1)", |it| it.insert("a", Node::build("[]", [])), "(a: [])");
}

#[test]
fn variants_are_renamed_and_rebuilt_wherever_a_path_leads() {
    let rebuild = |it: &mut Node| {
        it.map("all.*.1", |it| *it = Node::build("Harm(by: Roll(_), of: _)", it.take_members()));
        it.map("one", |it| *it = Node::build("Many([_])", it.take_members()));
        it.map("last", |it| it.set_name("Slay"));
    };
    let wanted = r#"(all: [(1, Harm(by: Roll("d4"), of: Fire))], one: Many([2]), last: Slay)"#;
    becomes(r#"(all: [(1, Hurt("d4", Fire))], one: One(2), last: Die)"#, rebuild, wanted);
}

#[test]
fn whatever_ron_allows_by_hand_passes_through() {
    let source = r####"#![enable(implicit_some)] // (
        /* [ /* " */ */ { "a\"(" : ( '\'' , r##"x"#,"## , -0x1_F , Some( None ) , ) , } "####;
    type Odd = BTreeMap<String, (char, String, i32, Option<Option<u8>>)>;
    let read: Odd = migrated(source, |_| {}).unwrap().read(source).unwrap();
    assert_eq!(read, store::text::parse_str(source).unwrap());
}

#[test]
fn a_mistake_in_a_field_that_has_moved_is_placed_where_it_was_typed() {
    #[derive(Debug, serde::Deserialize)]
    struct Today {
        #[serde(rename = "inner")]
        _inner: (Vec<u8>, u8),
    }
    let source = "(\n  // é\n  old: [1, /* é */ many],\n)";
    let hook = |it: &mut Node| {
        let old = it.take("old");
        it.insert("inner", Node::build("(_, 0)", old));
    };
    let mistake = migrated(source, hook).unwrap().read::<Today>(source).unwrap_err();
    assert_eq!((mistake.line, mistake.column), (3, 20));
}

#[test]
fn a_mistake_in_a_save_of_format_1_has_its_line_and_column() {
    let kept = include_str!("../saves/1/opposed.ron");
    // What is typed, and the text at which the message must point.
    for (from, to, culprit) in [
        ("max_hp:", "max_hq:", "max_hq"),
        ("max_hp: ", "max_hp: many", "many"),
        ("max_hp: ", "max_hp: ?", "?"),
        ("max_hp: ", "max_hp: -", "max_hp: -"),
        ("max_hp: ", "max_hp: 9 9", "9 9"),
        ("side: Party", "side: Parti", "Parti"),
        ("side: Party", "side: [Party)", "Party)"),
    ] {
        let text = kept.replacen(from, to, 1);
        let mut lines = text.lines().zip(1..);
        let (start, at) = lines.find_map(|(it, n)| Some((it.find(culprit)? + 1, n))).unwrap();
        let Mistake { line, column, message } = store::parse(&text).unwrap_err();
        let is_there = line == at && (start..start + culprit.len()).contains(&column);
        assert!(is_there, "{to}: line {line}, column {column}: {message}");
    }
}
