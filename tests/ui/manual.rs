//! The parts of the manual that come from the program. `UPDATE_DOCS=1 cargo test` rewrites them.

use std::fmt::Write;
use std::sync::Arc;

use itertools::Itertools;
use strum::VariantNames;
use woundbook::command::fields::FIELDS;
use woundbook::command::groups;
use woundbook::model::Label;
use woundbook::rules::systems::presets::OPTIONS;
use woundbook::ui::{KeyAction, Keymap, Screen};

#[path = "../manual/generated.rs"]
mod generated;
use generated::{check, table};

#[test]
fn the_readme_shows_the_real_screen() {
    check(
        "README.md",
        &[("screen", format!("```\n{}```\n", super::screens::at_ash_hollow().screen()))],
    );
}

/// A row for each default that is described, with all the keys that do it on that screen.
fn key_table(keymap: &Arc<Keymap>, screen: Screen) -> String {
    let rows_of_screen = &keymap.section(screen).unwrap().1.keys;
    let rows =
        rows_of_screen.iter().filter(|it| !it.doc.is_empty() || !it.key.is_empty()).enumerate();
    let place = |key: &str, index| {
        let same = rows_of_screen.iter().position(|it| it.key == key);
        if screen == Screen::Main { same.unwrap() } else { index }
    };
    let rows = rows.sorted_by_key(|&(index, it)| place(&it.key, index)).map(|(_, row)| {
        let keys = keymap.keys(screen, row.holds(true));
        let it = keys.shortcuts().iter().find(|it| it.does == row.does).unwrap();
        let only = match (row.holds(true), row.holds(false)) {
            (true, false) => "in a fight",
            (false, true) => "between fights",
            _ => "",
        };
        let action =
            if it.does == KeyAction::Fixed { "".into() } else { format!("`{:?}`", it.does) };
        let only = if screen == Screen::Main { format!(" {only} |") } else { "".into() };
        format!("`{}` | {} |{only} {action}", it.keys.join("` `"), keys.fill(&it.doc))
    });
    table(
        if screen == Screen::Main { "Key | Does | Only | Action" } else { "Key | Does | Action" },
        rows,
    )
}

#[test]
fn the_key_reference_is_the_keymap() {
    let keymap = Arc::new(Keymap::default());
    let mut others = String::new();
    for (screen, section) in keymap.all_sections().filter(|it| it.0 != Screen::Main) {
        let within = section.within.map(|it| format!(", which also has the keys of `{it:?}`"));
        let (title, table) = (&section.title, key_table(&keymap, screen));
        let name = format!("`{:?}`{}", screen, within.unwrap_or_default());
        write!(others, "### {title}\n\nIn the settings this is {name}.\n\n{table}\n").unwrap();
    }
    check("docs/keys.md", &[("keys", key_table(&keymap, Screen::Main)), ("screens", others)]);
    check("docs/library.md", &[("keys", key_table(&keymap, Screen::Import))]);
}

#[test]
fn the_command_reference_is_the_command_table() {
    let mut verbs = String::new();
    for (group, members) in groups() {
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
