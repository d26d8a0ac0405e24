//! The one grammar of text: stat blocks, and notes that have a creature's figures somewhere in them.
//!
//! `cut` finds each block's lines on a page and `outline` each creature's in a note. `fields`
//! splits lines at their labels.

mod cut;
mod fields;
mod heading;
mod note;
mod outline;
pub mod topics;
mod word;
mod wraps;

use super::draft::DraftSheet;
use super::findings::Findings;
use super::page::{self, Page};
use super::stat_block::{BlockLabel, StatBlock, kind, label, magic, specials};
use super::text::{clip, excerpt};
use super::{ImportError, LONGEST_TEXT};
use crate::model::Sheet;
pub use fields::Fields;
pub use heading::{is_name, proper_name};

pub const NO_NAME: &str = "the stat block has no name: put one on the line above it";

/// `title` is the name of the note, for a creature that has no other. `beside` is what is held
/// already, and counts against the limit on memory.
pub fn read_page(
    page: &Page,
    title: Option<&str>,
    beside: &Findings,
) -> Result<Findings, ImportError> {
    let blocks = cut::blocks(page);
    if !blocks.iter().any(|block| block.is_standard) && outline::is_note(page, title) {
        return note::read_page(page, title, Findings::beside(beside));
    }
    read_blocks(blocks, beside)
}

/// Only the blocks that are laid out as a book has them.
pub fn read_standard(page: &Page, beside: &Findings) -> Result<Findings, ImportError> {
    read_blocks(cut::blocks(page).into_iter().filter(|block| block.is_standard), beside)
}

fn read_blocks<'a>(
    blocks: impl IntoIterator<Item = cut::Block<'a>>,
    beside: &Findings,
) -> Result<Findings, ImportError> {
    let mut findings = Findings::beside(beside);
    for block in blocks {
        let read = block.name.ok_or(NO_NAME.into()).and_then(|name| read(name, block.figures));
        findings.add(block.line, read.and_then(|read| DraftSheet::with_text(read, block.text)))?;
    }
    Ok(findings)
}

/// Reads one creature from its `figures`, which begin just after its name.
pub fn read(name: &str, figures: &str) -> Result<StatBlock, String> {
    let mut block = StatBlock::named(&checked_name(name)?);
    // Whatever lies further down would not be in the text that is kept.
    let fields = Fields::new(clip(figures, 2 * LONGEST_TEXT));
    block.kind = kind::find(fields.head).unwrap_or_default();
    let mut race = clip(fields.head, 400).lines().take(5).filter(|line| !line.contains("CR "));
    let race = race.find(|line| kind::is_race_line(line) && heading::is_short(line));
    block.add_words(BlockLabel::Race, race.filter(|it| kind::at(it).is_none()).unwrap_or_default());
    fields.fill(&mut block).map_err(|cause| format!("{}: {cause}", block.name))?;

    let figures = clip(figures, LONGEST_TEXT);
    block.specials = specials::in_block(figures);
    if block.magic.is_empty() {
        // The 3.5 SRD has them among the special abilities.
        let lists = figures.lines().filter(|line| {
            magic::title(line, true)
                .is_some_and(|(_, rest)| rest.starts_with(':') && rest.contains('—'))
        });
        lists.for_each(|line| magic::read(&mut block.magic, line, ""));
    }
    if fields.second_hit_points {
        block.doubts.push("A second hp line was not read: is it another creature's?".into());
    }
    Ok(block)
}

/// The first creature in a text that was kept with a sheet, under `name` or else the text's own.
pub fn read_kept(name: Option<&str>, text: &str) -> Result<StatBlock, String> {
    let page = Page::new(page::plain_lines(text)).map_err(|error| error.to_string())?;
    let blocks = cut::blocks(&page);
    let first = blocks.first().filter(|block| block.is_standard);
    let below_name = || page.text(page.lines.len().min(1)..page.lines.len());
    let top = page.from(0).lines().next().unwrap_or_default();
    let titled = heading::title(top);
    let own = first.and_then(|it| it.name).or(titled.map(|it| it.0));
    let name = name.or(own).unwrap_or(clip(top, Sheet::LONGEST_NAME));
    let after_name = titled.and_then(|(name, _)| page.from(0).strip_prefix(name));
    read(name, first.map(|it| it.figures).or(after_name).unwrap_or_else(below_name))
}

/// Whether it is a line such as `Goblin CR 1/3`.
pub fn begins_block(line: &str) -> bool {
    heading::title(line).is_some()
}

/// Whether the line begins one of the paragraphs of a block's tactics.
pub fn begins_paragraph(line: &str) -> bool {
    matches!(label::at(line), Some((BlockLabel::Paragraph, _)))
}

pub fn checked_name(name: &str) -> Result<String, String> {
    let (quoted, longest) = (excerpt(name), Sheet::LONGEST_NAME);
    if name.chars().count() > longest {
        return Err(format!("the name `{quoted}` is longer than {longest} characters"));
    }
    if name.is_empty() {
        return Err("the name is missing".into());
    }
    if heading::is_code(name) {
        return Err(format!(
            "`{quoted}` is no name: this looks like a program's data, not a stat block"
        ));
    }
    Ok(heading::proper_name(name))
}
