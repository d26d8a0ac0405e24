//! A reader for each format, and the choice between them.

mod builder;
mod files;
mod format;
mod hero_lab;
mod html;
mod json;
mod markdown;
mod obsidian;
mod pcgen;
mod record;
mod roster;
mod spell_sheet;
mod spreadsheet;
mod tables;
mod tree;
mod xml;
mod yaml;

use std::borrow::Cow;
use std::collections::HashSet;
use std::path::Path;

use super::draft::DraftSheet;
use super::findings::Findings;
use super::grammar::{self, topics};
use super::page::{self, Page, RawLine};
use super::text::{tidy, without_colours};
use super::{ImportError, LARGEST_FILE, second_edition};
use crate::model::{Side, folded};
pub use files::{read_bytes, read_path};
use format::{SourceFormat, has_extension};
pub use record::split_off_powers;
use tables::Tables;
use tree::Tree;

pub fn read_text(text: &str, file: &Path) -> Result<Findings, ImportError> {
    read_cow(Cow::Borrowed(text), file)
}

/// A text that is owned is let go of as soon as its line ends are mended.
fn read_cow(mut text: Cow<'_, str>, file: &Path) -> Result<Findings, ImportError> {
    if text.len() > LARGEST_FILE {
        return Err(ImportError::TooLarge);
    }
    // A no-break space, as a web page leaves, is no space to YAML.
    for (odd, plain) in [("\r\n", "\n"), ("\r", "\n"), ("\u{a0}", " ")] {
        if text.contains(odd) {
            text = text.replace(odd, plain).into();
        }
    }
    let text = without_colours(text);
    let text = text.trim_start_matches('\u{feff}');
    if text.trim().is_empty() {
        return Err(ImportError::Empty);
    }

    let stem = tidy(&file.file_stem().unwrap_or_default().to_string_lossy());
    // A vault's notes are named after what they are about. Other files are named anyhow.
    let is_named = has_extension(file, &["md", "markdown"]) && stem.starts_with(char::is_uppercase);
    let title = topics::name_in(&stem).filter(|_| is_named);
    let mut tree = Tree::of_creatures();
    let format = format::of(text, file);
    if let Some(spells) = spell_sheet::read(text) {
        return spells;
    }
    if let Some(findings) = read_second_edition(text, format, title)? {
        return Ok(findings);
    }
    match format {
        SourceFormat::Json => json::parse(text, &mut tree).map(|()| tree.into_findings()),
        SourceFormat::Xml => xml::parse(text, &mut tree).map(|()| tree.into_findings()),
        SourceFormat::Html => read_lines(html::lines(&html::shown(text, false)), &stem, None),
        SourceFormat::Statblocks => read_statblocks(text, title),
        SourceFormat::Lines => {
            match spreadsheet::read(text, &stem, has_extension(file, &["csv", "tsv"])) {
                Some(read) => read,
                None if markdown::is_markdown(text) => read_note(text, &stem, title),
                None => read_lines(page::plain_lines(text), &stem, title),
            }
        }
    }
}

fn read_second_edition(
    text: &str,
    format: SourceFormat,
    title: Option<&str>,
) -> Result<Option<Findings>, ImportError> {
    match format {
        _ if !second_edition::may_be_in(text) => Ok(None),
        SourceFormat::Html => second_edition::read(html::lines(&html::shown(text, false)), title),
        SourceFormat::Lines if markdown::is_markdown(text) => {
            second_edition::read(markdown::lines(text), title)
        }
        SourceFormat::Lines => second_edition::read(page::plain_lines(text), title),
        SourceFormat::Json | SourceFormat::Xml | SourceFormat::Statblocks => Ok(None),
    }
}

fn read_lines(
    lines: impl Iterator<Item = RawLine>,
    stem: &str,
    title: Option<&str>,
) -> Result<Findings, ImportError> {
    let mut tables =
        Tables { title: stem, rosters: Ok(Findings::default()), has_labels_below: false };
    let page = Page::new(tables.unstack(lines))?;
    let mut rosters = tables.rosters?;
    if tables.has_labels_below || pcgen::page::is_other_sheet(&page) && rosters.is_empty() {
        let findings = grammar::read_standard(&page, &rosters)?;
        return if findings.drafts.is_empty() {
            Err(ImportError::LabelsBelow)
        } else {
            Ok(findings)
        };
    }
    let mut findings = Findings::default();
    if pcgen::page::is_sheet(&page) {
        findings.add(None, pcgen::page::read(&page).and_then(DraftSheet::printed))?;
    } else {
        findings = grammar::read_page(&page, title, &rosters)?;
    }
    if !findings.drafts.is_empty() {
        // Beside stat blocks, a table of foes only sums them up.
        rosters.drafts.retain(|draft| draft.sheet.side == Side::Party);
        rosters.problems.clear();
    }
    add_others(findings, rosters)
}

/// The front matter often repeats the figures below it, so it is read only where there are none.
fn read_note(text: &str, stem: &str, title: Option<&str>) -> Result<Findings, ImportError> {
    let matter = obsidian::matter(text);
    let named = ["name", "title"].map(|key| tidy(matter.text_at(key)));
    let title = named.iter().find_map(|name| topics::name_in(name)).or(title);
    let has_figures = obsidian::has_hit_points(&matter);
    let is_statblock = has_figures && matter.text_at("statblock") == "true";
    let mut findings = match is_statblock {
        true => Findings::default(),
        false => read_lines(markdown::lines(text), stem, title)?,
    };
    if findings.drafts.is_empty() && has_figures {
        findings = Findings::default();
        findings.add(Some(1), obsidian::creature(&matter, title, text))?;
    }
    Ok(findings)
}

fn read_statblocks(text: &str, title: Option<&str>) -> Result<Findings, ImportError> {
    let note = obsidian::VaultNote::new(text);
    let findings = note.read(title)?;
    if !note.prose.contains("AC") && !note.prose.contains("Armor Class") {
        return Ok(findings);
    }
    let blocks = grammar::read_standard(&Page::new(markdown::lines(&note.prose))?, &findings)?;
    add_others(findings, blocks)
}

/// Adds those that are not there already, in another form.
fn add_others(mut findings: Findings, mut others: Findings) -> Result<Findings, ImportError> {
    let names: HashSet<_> = findings.drafts.iter().map(|it| folded(&it.sheet.name)).collect();
    others.drafts.retain(|draft| !names.contains(&folded(&draft.sheet.name)));
    findings.extend(others).map(|()| findings)
}

/// The line on which each of a rising series of offsets lies.
struct LineCounter<'a> {
    text: &'a [u8],
    offset: usize,
    line: usize,
}

impl<'a> LineCounter<'a> {
    fn new(text: &'a str) -> Self {
        Self { text: text.as_bytes(), offset: 0, line: 1 }
    }

    fn line_at(&mut self, offset: usize) -> usize {
        if let Some(passed) = self.text.get(self.offset..offset) {
            self.line += passed.iter().filter(|&&byte| byte == b'\n').count();
            self.offset = offset;
        }
        self.line
    }
}
