//! Finds where each creature's block begins on a page, and what it is called.

use itertools::Itertools;

use super::heading::{self, is_name, is_short};
use super::topics;
use crate::import::MOST_CREATURES;
use crate::import::page::Page;
use crate::import::stat_block::kind::{self, is_race_line};
use crate::import::stat_block::label::{self, BlockLabel};
use crate::model::Slug;

pub struct Block<'a> {
    pub name: Option<&'a str>,
    pub line: Option<usize>,
    /// The text from just after the name.
    pub figures: &'a str,
    /// The text from the creature's heading to the next creature's.
    pub text: &'a str,
    /// It has a book's head, with its AC and hit points close below.
    pub is_standard: bool,
}

/// A line that a block has once, near its top.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sign {
    Title,
    Cr,
    Xp,
    Kind,
    Init,
    Ac,
    Hp,
    HitDice,
}

/// A run of signs. One alone is a coincidence in prose; two make a block.
struct BlockStart {
    first: usize,
    last: usize,
    signs: Vec<Sign>,
}

/// How many lines of description may part a name from its figures, or one sign from the next.
const REACH: usize = 16;

pub fn blocks(page: &Page) -> Vec<Block<'_>> {
    let openings = openings(page);
    let floors = std::iter::once(0).chain(openings.iter().map(|opening| opening.last + 1));
    let heads = openings.iter().zip(floors).map(|(opening, floor)| {
        let named = name_line(page, opening, floor);
        (opening, named, start(page, named.unwrap_or(opening.first), floor))
    });
    let heads = heads.collect_vec();

    // A note that says `Name:` may have the rest of its figures anywhere.
    let is_labelled = (0..page.lines.len())
        .any(|it| matches!(label::at(page.line(it)), Some((BlockLabel::Name, _))));

    let ends = heads.iter().skip(1).map(|&(.., start)| start).chain([page.lines.len()]);
    let blocks = heads.iter().zip(ends).map(|(&(opening, named, start), end)| {
        let at = named.unwrap_or(opening.first);
        let (line, from_name) = (page.line(at), page.text(at..end));
        let (name, figures) = match heading::title(line) {
            Some((name, rest)) => (Some(name), &from_name[line.len() - rest.len()..]),
            None if named.is_some() => (Some(bare_name(line)), page.text(at + 1..end)),
            None => (None, from_name),
        };
        let has = |signs: &[Sign]| signs.iter().any(|sign| opening.signs.contains(sign));
        let has_figures =
            has(&[Sign::Ac]) && has(&[Sign::Hp, Sign::HitDice]) || opening.signs.len() == 1;
        let has_head = has(&[Sign::Title]) || has(&[Sign::Kind]) && name.is_some() && !is_labelled;
        let (line, text) = (page.lines[at].number(), page.text(start..end));
        Block { name, line, figures, text, is_standard: has_head && has_figures }
    });
    blocks.collect()
}

fn sign(page: &Page, index: usize) -> Option<Sign> {
    let text = page.from(index);
    match label::at(text).map(|(label, _)| label) {
        Some(BlockLabel::Cr) => Some(Sign::Cr),
        Some(BlockLabel::Xp) => Some(Sign::Xp),
        Some(BlockLabel::Init) => Some(Sign::Init),
        Some(BlockLabel::Ac) => Some(Sign::Ac),
        Some(BlockLabel::Hp) => Some(Sign::Hp),
        Some(BlockLabel::HitDice) => Some(Sign::HitDice),
        _ if heading::title(page.line(index)).is_some() => Some(Sign::Title),
        _ => kind::at(text).filter(|line| line.whole).map(|_| Sign::Kind),
    }
}

fn openings(page: &Page) -> Vec<BlockStart> {
    let mut openings: Vec<BlockStart> = Vec::new();
    for index in 0..page.lines.len() {
        let Some(sign) = sign(page, index) else { continue };
        match openings.last_mut() {
            Some(open) if !opens_another(page, open, sign, index) => {
                if !open.signs.contains(&sign) && index - open.last <= REACH {
                    open.signs.push(sign);
                    open.last = index;
                }
            }
            _ => {
                openings.pop_if(|open| !is_block(page, open));
                // The page will be refused for having too many creatures, so there is no need to go
                // on.
                if openings.len() > MOST_CREATURES {
                    break;
                }
                openings.push(BlockStart { first: index, last: index, signs: vec![sign] });
            }
        }
    }
    openings.pop_if(|open| !is_block(page, open));
    openings
}

/// A block can also be all on one line, or have its AC and hit points on one.
fn is_block(page: &Page, open: &BlockStart) -> bool {
    open.signs.len() >= 2 || has_hit_points(page.line(open.first), open)
}

fn has_hit_points(line: &str, open: &BlockStart) -> bool {
    let wanted = if open.signs == [Sign::Hp] { BlockLabel::Ac } else { BlockLabel::Hp };
    heading::has_label(line, wanted)
}

fn opens_another(page: &Page, open: &BlockStart, sign: Sign, index: usize) -> bool {
    let has_figures = open.signs.iter().any(|&seen| seen >= Sign::Ac);
    let is_over = open.signs.contains(&sign) || index - open.last > REACH;
    let is_named_within = |lines| {
        let above = (open.last + 1..index).rev().filter(|&line| !is_section(page, line));
        above
            .take(lines)
            .any(|line| is_name(page.line(line)) && label::at(page.from(line)).is_none())
    };
    match sign {
        Sign::Title => true,
        Sign::Xp | Sign::Kind => is_over || has_figures && is_named_within(REACH),
        // Prose quotes these, so only a name just above them starts a block.
        _ => (is_over || has_figures && sign == Sign::Cr) && is_named_within(1),
    }
}

/// Whether the line is a sub-heading or a label, which may stand between a name and its figures.
fn is_section(page: &Page, line: usize) -> bool {
    let text = page.line(line);
    matches!(label::at(text), Some((BlockLabel::Section, "")))
        || is_short(text) && (topics::is_topic(text) || heading::is_entry(text))
}

/// The line that holds the name, at or above the first sign and not above `floor`.
fn name_line(page: &Page, opening: &BlockStart, floor: usize) -> Option<usize> {
    if opening.signs[0] == Sign::Title {
        return Some(opening.first);
    }
    let above = (floor..opening.first).rev().take(REACH).filter(|&line| !is_section(page, line));
    let is_figure = |line| label::at(page.from(line)).is_some_and(|(label, _)| label.is_figure());
    let above = above.take_while(|&line| !is_figure(line)).collect_vec();
    let is_source = |line| page.line(line).starts_with("Source");
    let short = above.iter().copied().filter(|&line| is_short(page.line(line)) && !is_source(line));

    // Hero Lab prints a name, a race and a kind, with nothing between them.
    let aligned = kind::at(page.from(opening.first)).is_some_and(|it| it.kind.alignment.is_some());
    let over_race = above.get(1).copied().filter(|&line| {
        let is_top = line == 0 || page.lines[line].after_blank;
        let race = page.line(line + 1);
        let has_race =
            is_race_line(race) || is_top && is_short(race) && !page.lines[line + 1].after_blank;
        aligned && has_race && is_short(page.line(line))
    });

    let heading = short.clone().find(|&line| page.lines[line].is_heading());
    let plain =
        short.clone().find(|&line| is_name(page.line(line)) && !is_race_line(page.line(line)));
    // A heading far above may be that of the chapter, with the name in bold just over the figures.
    let adjacent = plain.filter(|line| above.first() == Some(line) && !aligned);
    let topmost = short.clone().next_back().filter(|_| floor == 0);
    adjacent.or(heading).or(over_race).or(plain).or(topmost).or(short.clone().next())
}

fn bare_name(line: &str) -> &str {
    let labelled = label::at(line).filter(|(label, _)| *label == BlockLabel::Name);
    labelled.map_or(line, |(_, name)| name).trim_matches([' ', ':', '"'])
}

/// Where the creature's own text begins: books put a heading and a description above the name.
fn start(page: &Page, name: usize, floor: usize) -> usize {
    if floor == 0 && name <= REACH {
        return 0;
    }
    let line = page.line(name);
    let own = Slug::new(heading::title(line).map_or(line, |(name, _)| name));
    let shares_a_word = |line| {
        let words = Slug::new(line);
        words.split('-').any(|word| word.len() > 2 && own.split('-').contains(&word))
    };
    let is_heading = |&line: &usize| {
        let text = page.line(line);
        is_name(text) && label::spelled(text).is_none() && shares_a_word(text)
    };
    (floor..name).rev().take(4).find(is_heading).unwrap_or(name)
}
