//! Hero Lab's `.por`: a zip archive with an index, and a text stat block for each character.
//! Before Hero Lab 4 it was XML, with the block inside each `hero`.

use std::collections::HashSet;
use std::io::Cursor;
use std::path::Path;

use zip::ZipArchive;
use zip::result::ZipError;

use crate::import::bytes::read_at_most;
use crate::import::findings::Findings;
use crate::import::page::{Page, plain_lines};
use crate::import::source::files::decode;
use crate::import::source::tree::{Element, Tree};
use crate::import::source::xml;
use crate::import::text::excerpt;
use crate::import::{ImportError, LARGEST_FILE, grammar};
use crate::model::Side;

struct Portfolio<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// How many more bytes may be unpacked. The sizes that an archive declares can lie.
    allowance: u64,
}

pub fn read(bytes: &[u8]) -> Result<Findings, ImportError> {
    let archive = ZipArchive::new(Cursor::new(bytes))?;
    let mut portfolio = Portfolio { archive, allowance: LARGEST_FILE as u64 };
    let index = match portfolio.unpack("index.xml") {
        Err(ImportError::Zip(ZipError::FileNotFound)) => return Err(ImportError::NoPortfolio),
        index => index?,
    };
    let mut tree = Tree::default();
    xml::parse(&index, &mut tree)?;
    drop(index);
    let index = tree.into_root();
    // Hero Lab calls every new character an ally, so that counts only where there are players.
    let has_players = index.descendants().any(|node| !node.text_at("playername").is_empty());

    let (mut findings, mut side, mut seen) = (Findings::default(), Side::Foe, HashSet::new());
    for node in index.descendants() {
        if node.child("isally").is_some() {
            side = side_of(node, has_players);
        }
        let entry = format!("{}/{}", node.text_at("folder"), node.text_at("filename"));
        if node.name != "statblock"
            || node.text_at("format") != "text"
            || !seen.insert(entry.clone())
        {
            continue;
        }
        let text = match portfolio.unpack(&entry) {
            Err(ImportError::TooLarge) => return Err(ImportError::TooLarge),
            text => text,
        };
        let read = text.and_then(|text| read_block(&text, side, &findings));
        findings.add_file(Path::new(&entry), read)?;
    }
    if findings.is_empty() { Err(ImportError::NoPortfolio) } else { Ok(findings) }
}

pub fn is_hero(node: &Element) -> bool {
    node.name == "hero" && node.child("heroname").is_some()
}

/// A hero of an old portfolio, and then its minions.
pub fn read_hero(
    hero: &Element,
    line: Option<usize>,
    findings: &mut Findings,
) -> Result<(), ImportError> {
    let side = side_of(hero, !hero.text_at("playername").is_empty());
    let mut read = Findings::beside(findings);
    for block in hero.descendants().filter(|node| node.name == "statblock") {
        read.extend(read_block(&block.text, side, &read)?)?;
    }
    if read.is_empty() {
        let name = excerpt(&hero.value("heroname"));
        let reason = format!("{name}: it has no stat block: export it from Hero Lab as XML");
        read.add(line, Err(reason))?;
    }
    read.problems.iter_mut().for_each(|problem| problem.place.line = line);
    findings.extend(read)
}

fn side_of(character: &Element, has_players: bool) -> Side {
    if has_players && character.text_at("isally") == "yes" { Side::Party } else { Side::Foe }
}

fn read_block(text: &str, side: Side, beside: &Findings) -> Result<Findings, ImportError> {
    let mut findings = grammar::read_page(&Page::new(plain_lines(text))?, None, beside)?;
    findings.drafts.iter_mut().for_each(|draft| draft.sheet.side = side);
    Ok(findings)
}

impl Portfolio<'_> {
    fn unpack(&mut self, entry: &str) -> Result<String, ImportError> {
        let (mut entry, mut bytes) = (self.archive.by_name(entry)?, Vec::new());
        let read = read_at_most(&mut entry, self.allowance, &mut bytes);
        // Damage shows only after the work is done, and entries can share bytes that unpack to nothing.
        let cost = entry.compressed_size().max(bytes.len() as u64);
        self.allowance = self.allowance.checked_sub(cost).ok_or(ImportError::TooLarge)?;
        read?;
        decode(&bytes).map(String::from)
    }
}
