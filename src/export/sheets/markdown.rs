//! The page as Markdown, for campaign notes.

use std::io::{self, Write};

use itertools::Itertools;

use super::page::Printout;
use crate::text::log::{Sentence, Tone};
use crate::text::printable;
use crate::text::tracker_sheet::{SheetColumn, TrackerSheet, timed};

pub fn write(
    out: &mut dyn Write,
    page: &Printout,
    log: impl Iterator<Item = Sentence>,
) -> io::Result<()> {
    let lineup = page.lineup.iter().map(|(name, standing)| format!("{name}: {standing}"));
    let mut blocks = vec![format!("# {}", text(&page.title)), text(&page.subtitle), list(lineup)];
    for tracker in &page.trackers {
        blocks.push(format!("## {}", text(&tracker.name)));
        if page.blank { blocks.push(grid(tracker)) } else { blocks.extend(sheet(tracker)) }
    }
    write!(out, "{}", blocks.iter().filter(|block| !block.is_empty()).format("\n\n"))?;
    // The log is headings, and under each a list of what happened.
    let mut in_list = false;
    for (index, sentence) in log.enumerate() {
        if index == 0 {
            write!(out, "\n\n## Log")?;
        }
        let line = text(&sentence.text);
        match sentence.tone {
            Tone::Heading => write!(out, "\n\n**{line}**")?,
            _ if in_list => write!(out, "\n- {line}")?,
            _ => write!(out, "\n\n- {line}")?,
        }
        in_list = sentence.tone != Tone::Heading;
    }
    Ok(())
}

fn sheet(tracker: &TrackerSheet) -> Vec<String> {
    let figures = tracker.figures.iter().join(", ");
    let facts = [
        format!("{}/{} hp", tracker.hp, tracker.max_hp),
        figures,
        tracker.skills.iter().join("; "),
    ];
    let facts = facts.into_iter().chain(tracker.conditions().into_iter().map(timed));
    let mut blocks = vec![text(&tracker.kind), list(facts)];
    // In notes, an empty grid would be ten lines that say nothing.
    blocks.extend(tracker.is_marked().then(|| grid(tracker)));
    if !tracker.wounds.is_empty() {
        let wounds = tracker.wounds.iter().map(|it| {
            [&it.what, &it.grade, &it.penalties, &it.taken, &it.heals].map(String::as_str).into()
        });
        blocks.push(table(vec!["Wound", "Grade", "Penalties", "Taken", "Heals"], wounds));
    }
    blocks.extend(tracker.notes.lines().map(text));
    blocks
}

fn grid(tracker: &TrackerSheet) -> String {
    let heading =
        |part: &SheetColumn| format!("{}{}", part.name, if part.lost { " (lost)" } else { "" });
    let parts = tracker.parts.iter().map(heading).collect_vec();
    let rows = tracker.rows.iter().map(|row| {
        let marks = row.marks.iter().map(|&marked| if marked { "X" } else { "" });
        [row.name.as_str()].into_iter().chain(marks).collect()
    });
    table([""].into_iter().chain(parts.iter().map(String::as_str)).collect(), rows)
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.filter(|item| !item.is_empty()).map(|item| format!("- {}", text(&item))).join("\n")
}

fn table<'a>(headings: Vec<&str>, rows: impl Iterator<Item = Vec<&'a str>>) -> String {
    let line = |cells: &[&str]| format!("| {} |", cells.iter().map(|it| text(it)).join(" | "));
    let rule = format!("|{}", "---|".repeat(headings.len()));
    [line(&headings), rule].into_iter().chain(rows.map(|row| line(&row))).join("\n")
}

/// One line in which nothing is markup, wherever in a block it is put.
fn text(raw: &str) -> String {
    let line = printable(raw).split_whitespace().join(" ");
    // `- `, `+ `, `1. ` and `1) ` open a list, and `---` is a rule.
    let opening = line.find(|c: char| !c.is_ascii_digit());
    let opening =
        opening.filter(|&at| !line.as_bytes().get(at + 1).is_some_and(u8::is_ascii_digit));
    let mut escaped = String::with_capacity(line.len());
    for (index, c) in line.char_indices() {
        if r"\`*_[]<>|#&~$".contains(c) || Some(index) == opening && "-+.)".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}
