//! The parts of the manual that come from the program. `UPDATE_DOCS=1 cargo test` rewrites them.

use std::fmt::Write;
use std::fs;

use itertools::Itertools;
use strum::VariantNames;
use woundbook::command::GROUPS;
use woundbook::command::fields::FIELDS;
use woundbook::model::Label;
use woundbook::rules::systems::presets::OPTIONS;
use woundbook::ui::Keymap;

/// Checks what stands between `<!-- name -->` and `<!-- end -->`.
fn check(page: &str, sections: &[(&str, String)]) {
    let path = format!("{}/{page}", env!("CARGO_MANIFEST_DIR"));
    let written = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let mut wanted = written.clone();
    for (name, text) in sections {
        let mark = format!("<!-- {name} -->\n");
        let start = wanted.find(&mark).unwrap() + mark.len();
        wanted.replace_range(start..start + wanted[start..].find("<!-- end -->").unwrap(), text);
    }
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(path, wanted).unwrap();
    } else {
        assert!(written == wanted, "{page} is out of date: run UPDATE_DOCS=1 cargo test");
    }
}

fn table(head: &str, rows: impl Iterator<Item = String>) -> String {
    let rule = "|---".repeat(head.split('|').count());
    rows.fold(format!("| {head} |\n{rule}|\n"), |table, row| table + &format!("| {row} |\n"))
}

#[test]
fn the_readme_shows_the_real_screen() {
    check(
        "README.md",
        &[("screen", format!("```\n{}```\n", super::screens::at_the_mill().screen()))],
    );
}

#[test]
fn the_key_reference_is_the_keymap() {
    let keymap = Keymap::default();
    let keys = keymap.all().filter(|it| !it.doc.is_empty());
    let rows = keys.sorted_by_key(|it| keymap.all().position(|first| first.key == it.key));
    let rows = rows.map(|it| format!("`{}` | {} | {}", it.key, it.doc, it.occasion()));
    check("docs/keys.md", &[("keys", table("Key | Does | Only", rows))]);
}

#[test]
fn the_command_reference_is_the_command_table() {
    let mut verbs = String::new();
    for (group, members) in GROUPS {
        let rows = members.iter().map(|verb| format!("`{}` | {}", verb.usage(), verb.doc));
        write!(verbs, "### {group}\n\n{}\n", table("Command | Does", rows)).unwrap();
    }
    let alike = FIELDS.iter().chunk_by(|field| field.doc);
    let fields = alike.into_iter().map(|(doc, mut fields)| {
        format!("`{}` | {doc}", fields.by_ref().map(|it| it.name).join("` `"))
    });
    let options =
        OPTIONS.iter().map(|it| format!("`{}` | {} | {}", it.name, it.values.join(", "), it.doc));
    let sections = [
        ("verbs", verbs),
        ("fields", table("Field | Holds", fields)),
        ("options", table("Option | Values | Does", options)),
        ("labels", format!("`{}`\n", Label::VARIANTS.join("` `"))),
    ];
    check("docs/commands.md", &sections);
}
