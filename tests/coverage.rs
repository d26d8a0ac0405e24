//! Each rule text, entry by entry: the manual's coverage tables, and the figures behind them.
//!
//! A file in `coverage/` begins with a script that every entry starts from. Then each entry has:
//!
//! ```text
//! ## Its name | how it is played
//! says: words of a reminder in the assets that belong to it
//! reminder: why the GM plays it     or     outside: why the program does not hold it
//! a script, as in `support`
//! ```
//!
//! An entry with no reason is automatic, and its script must expect a figure. Every row of the
//! system's assets must come up in some script, and every reminder in them must be owned.
#![cfg(test)]

#[path = "manual/generated.rs"]
mod generated;
mod support;

use std::fs;

use itertools::Itertools;
use woundbook::model::Slug;
use woundbook::rules::engine::catalog::is_listed;

use support::game;

/// Those that other tests check cell by cell, and one that only words other rows.
const TESTED_ELSEWHERE: [&str; 4] =
    ["entries", "physician/locations", "physician/conditions", "torn-asunder/wounds"];

struct Entry<'a> {
    name: &'a str,
    how: &'a str,
    says: Vec<&'a str>,
    reminder: Option<&'a str>,
    outside: Option<&'a str>,
    script: Vec<&'a str>,
}

impl<'a> Entry<'a> {
    fn read(text: &'a str) -> Self {
        let (title, body) = text.split_once('\n').unwrap();
        let (name, how) = title.split_once(" | ").unwrap_or((title, ""));
        let marked = |mark| body.lines().filter_map(move |line| line.strip_prefix(mark));
        let is_marked = |line: &&str| {
            ["says: ", "reminder: ", "outside: "].iter().any(|it| line.starts_with(it))
        };
        Self {
            name,
            how,
            says: marked("says: ").collect(),
            reminder: marked("reminder: ").next(),
            outside: marked("outside: ").next(),
            script: body.lines().filter(|line| !is_marked(line)).collect(),
        }
    }

    /// A figure of a creature, a number in the log, or a refusal.
    fn has_figures(&self) -> bool {
        let has_number = |line: &str| line.contains(|c: char| c.is_ascii_digit());
        self.script.iter().any(|it| it.starts_with("= ") || it.starts_with("~ ") && has_number(it))
    }

    /// Its commands and all that they log.
    fn play(&self, cast: &str) -> Result<String, String> {
        let play = || {
            let mut game = game(cast);
            self.script.iter().map(|line| format!("{line}\n{}", game.play(line).log())).join("\n")
        };
        std::panic::catch_unwind(play).map_err(|_| self.name.to_owned())
    }

    fn row(&self) -> String {
        let (played, note) = match (self.reminder, self.outside) {
            (Some(why), _) => ("Reminder", why),
            (_, Some(why)) => ("No", why),
            _ => ("Automatic", self.how),
        };
        let words = self.says.iter().filter(|_| self.reminder.is_some());
        format!(
            "{} | {played} | {}{note}",
            self.name,
            words.map(|it| format!("\"{it}\". ")).join("")
        )
    }
}

fn read(path: &str) -> String {
    fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
        .replace("\r\n", "\n")
}

/// The lines of its assets, without their comments.
fn assets(system: &str) -> Vec<String> {
    let files = fs::read_dir(format!("{}/assets/{system}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let names =
        files.map(|it| format!("{system}/{}", it.unwrap().path().file_stem().unwrap().display()));
    let names = names.filter(|name| !TESTED_ELSEWHERE.iter().any(|it| name.ends_with(it)));
    let text = names.map(|name| read(&format!("assets/{name}.ron"))).join("\n");
    text.lines().map(str::trim).filter(|line| !line.starts_with("//")).map(Into::into).collect()
}

/// The names of the rows on a line: its keys, or the first words in a chart's row.
fn rows(line: &str) -> Vec<&str> {
    let pieces = line.split('"').collect_vec();
    let quoted = pieces.iter().skip(1).tuples();
    let keys = quoted.filter(|(_, after)| after.starts_with(':')).map(|(&key, _)| key);
    let kind = line.split_once(": (share").map(|it| it.0);
    // A branch of an effect also begins with a bracket, but goes on with a word of the vocabulary.
    let is_charted = line.starts_with('(') && !pieces[0].contains(char::is_uppercase);
    keys.chain(kind).chain(pieces.get(1).copied().filter(|_| is_charted)).collect()
}

fn reminders(line: &str) -> impl Iterator<Item = &str> {
    let starts = ["Remind(\"", "Tell(\""].into_iter().flat_map(|mark| line.split(mark).skip(1));
    starts.filter_map(|rest| rest.split('"').next())
}

fn covers(system: &str, page: &str) {
    let text = read(&format!("tests/coverage/{system}.txt"));
    let mut blocks = text.split("\n## ");
    let cast = blocks.next().unwrap();
    let entries = blocks.map(Entry::read).collect_vec();

    let is_automatic = |it: &&Entry| it.reminder.is_none() && it.outside.is_none();
    let untested = entries.iter().filter(is_automatic).filter(|it| !it.has_figures());
    assert_eq!(
        untested.map(|it| it.name).collect_vec(),
        [""; 0],
        "automatic, with no test of its figures"
    );
    let (played, failed): (Vec<_>, Vec<_>) =
        entries.iter().map(|it| it.play(cast)).partition_result();
    assert_eq!(failed, [""; 0], "these fail");

    let (played, assets) = (Slug::new(&played.concat()).replace('-', ""), assets(system));
    // No log has the name of a condition that only keeps count.
    let all = assets.iter().flat_map(|line| rows(line)).filter(|it| is_listed(it)).collect_vec();
    let unmet = all.iter().filter(|row| !played.contains(&Slug::new(row).replace('-', "")));
    assert_eq!(unmet.collect_vec(), [&""; 0], "rows of the assets that no entry plays");
    let said = entries.iter().flat_map(|it| it.says.clone()).sorted().dedup().collect_vec();
    assert_eq!(assets.iter().flat_map(|it| reminders(it)).sorted().dedup().collect_vec(), said);

    let table =
        generated::table("Entry | Played | How, or why not", entries.iter().map(Entry::row));
    generated::check(&format!("docs/{page}.md"), &[("coverage", table)]);
}

#[test]
fn old_school() {
    covers("old-school", "systems/old-school");
}

#[test]
fn opposed() {
    covers("opposed", "systems/opposed");
}

#[test]
fn vitality() {
    covers("vitality", "systems/vitality");
}

#[test]
fn physician() {
    covers("physician", "systems/physician");
}

#[test]
fn torn_asunder() {
    covers("torn-asunder", "torn-asunder");
}
