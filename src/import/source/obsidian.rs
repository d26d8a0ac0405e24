//! Notes that have a creature's figures as keys: in a `statblock` fence, for Obsidian's Fantasy
//! Statblocks, or in their front matter.

use itertools::Itertools;

use super::record::{self, SourceRecord};
use super::tree::Element;
use super::{markdown, yaml};
use crate::import::draft::DraftSheet;
use crate::import::findings::Findings;
use crate::import::text::{clip, excerpt, tidy};
use crate::import::{ImportError, LONGEST_TEXT, MOST_CREATURES};
use crate::model::Side;

/// A note, with the plug-in's fences taken out of it.
pub struct VaultNote {
    matter: Element,
    /// The first line of each `statblock` fence, and its YAML.
    fences: Vec<(usize, String)>,
    /// A fence leaves blank lines, so that the others keep their numbers.
    pub prose: String,
}

/// What follows the marks that open or close a fence. It may be inside a callout.
fn fence(line: &str) -> Option<&str> {
    let line = line.trim_start_matches(['>', ' ']);
    let is_fence = line.starts_with("```") || line.starts_with("~~~");
    is_fence.then(|| line.trim_start_matches(['`', '~']).trim())
}

pub fn has_fence(text: &str) -> bool {
    text.contains("statblock") && text.lines().any(|line| fence(line) == Some("statblock"))
}

/// The keys of the front matter. A note with none, or with YAML past mending, has no keys.
pub fn matter(text: &str) -> Element {
    markdown::front_matter(text)
        .and_then(|(matter, _)| yaml::parse(matter).ok())
        .unwrap_or_default()
}

pub fn has_hit_points(keys: &Element) -> bool {
    keys.children.iter().any(|it| record::ColumnRole::of(&it.name).is_hit_points())
}

impl VaultNote {
    pub fn new(text: &str) -> Self {
        let mut note = Self { matter: matter(text), fences: Vec::new(), prose: String::new() };
        let mut lines = text.lines().zip(1..);
        while let Some((line, number)) = lines.next() {
            let kind = fence(line)
                .filter(|kind| ["statblock", "encounter", "encounter-table"].contains(kind));
            let Some(kind) = kind else {
                note.prose.extend([line, "\n"]);
                continue;
            };
            let margin = &line[..line.find(['`', '~']).unwrap_or_default()];
            let mut yaml = String::new();
            for (line, _) in lines.by_ref().take_while(|(line, _)| fence(line).is_none()) {
                let line = line
                    .strip_prefix(margin)
                    .or(line.strip_prefix(margin.trim_end()))
                    .unwrap_or(line);
                yaml.extend([line, "\n"]);
                note.prose.push('\n');
            }
            note.prose.push_str("\n\n");
            if kind == "statblock" && note.fences.len() <= MOST_CREATURES {
                note.fences.push((number, yaml));
            }
        }
        note
    }

    pub fn read(&self, title: Option<&str>) -> Result<Findings, ImportError> {
        let mut findings = Findings::default();
        // Among several creatures, there is no telling whose the prose is.
        let prose = if self.fences.len() == 1 { &self.prose } else { "" };
        let title = Some(self.matter.text_at("name")).filter(|it| !it.is_empty()).or(title);
        for (line, yaml) in &self.fences {
            let read = yaml::parse(yaml).and_then(|keys| match base(&keys) {
                _ if has_hit_points(&keys) => creature(&keys, title, prose),
                Some(_) if record::is_creature(&self.matter) && findings.drafts.is_empty() => {
                    creature(&self.matter, title, prose)
                }
                Some(base) => {
                    Err(format!("it only shows `{base}`: import the note that has its figures"))
                }
                None => creature(&keys, title, prose),
            });
            findings.add(Some(*line), read)?;
        }
        Ok(findings)
    }
}

/// The creature of the plug-in's own bestiary that a block shows or builds on.
fn base(keys: &Element) -> Option<String> {
    let named = ["monster", "creature", "extends"].iter().find_map(|key| keys.child(key))?;
    Some(excerpt(&tidy(&named.children.first().unwrap_or(named).text)))
}

/// `prose` is the Markdown that describes it.
pub fn creature(keys: &Element, title: Option<&str>, prose: &str) -> Result<DraftSheet, String> {
    let mut record = SourceRecord::of_markdown();
    record.map(keys);
    if let Some(base) = base(keys).filter(|_| keys.child("name").is_some()) {
        record.doubt(format!("It builds on `{base}`, whose other figures are not in this note."));
    }
    let prose = markdown::lines(clip(prose, 2 * LONGEST_TEXT)).map(|line| tidy(&line.text));
    record.describe(&prose.filter(|line| !line.is_empty() && line != "Description").join("\n"));
    let block = record.finish(title, Side::Foe)?;
    if keys.text_at("layout").to_lowercase().contains("2e") {
        return Err(format!("{}: its layout is for the second edition", block.name));
    }
    DraftSheet::printed(block)
}
