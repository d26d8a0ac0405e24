//! The AC line, in whatever order it is written: `17, touch 13, flat-footed 15 (+4 armor)`, or
//! `17 total; 15 flat-footed; 13 touch`.

use itertools::Itertools;

use super::label::{self, BlockLabel};
use super::{BlockFigure, StatBlock, figure, lists};

/// `+4 armor`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ArmorPart {
    pub bonus: i32,
    /// As printed: `armor`, `Dex`, `natural`, or the 3.5 SRD's `chain shirt`.
    pub source: String,
}

#[derive(Clone, Copy)]
enum AcToken {
    Number(i32),
    Label(BlockLabel),
}

/// `first` is the label of the number that the line begins with.
pub fn read(block: &mut StatBlock, first: BlockLabel, printed: &str) -> Result<(), String> {
    let BlockFigure { value, note } = figure::with_note(printed)?;
    block.figures.insert(first, BlockFigure { value, note: String::new() });
    let unlabelled = note.strip_prefix([':', '/']).unwrap_or(&note).trim_start();
    let is_bare = |rest: &str| !rest.trim_start().starts_with(char::is_alphabetic);
    if figure::leading(unlabelled).is_some_and(|(_, rest)| is_bare(rest)) {
        if !note.starts_with('/') && !figure::is_signed(unlabelled) {
            return Err("has several figures, and nothing to say which is which".into());
        }
        block.doubts.extend(note.starts_with('/').then(|| {
            "Only the first AC was read: the others do not say which is touch AC.".to_owned()
        }));
    }
    read_notes(block, &note);
    Ok(())
}

/// Reads all that follows the first figure.
pub fn read_notes(block: &mut StatBlock, note: &str) {
    // What stands outside brackets comes first, since one inside may hold only sometimes.
    let (outside, brackets): (Vec<_>, Vec<_>) = lists::parentheses(note).unzip();
    let mut notes = take_figures(block, &outside.join(", "));
    for bracket in brackets {
        let others = take_figures(block, bracket);
        let has_parts = !block.armor_parts.is_empty();
        for item in others {
            match part(&item).filter(|_| !has_parts) {
                Some(part) => block.armor_parts.push(part),
                None => notes.push(item),
            }
        }
    }
    block.add_words(BlockLabel::AcNotes, &notes.join(", "));
}

/// Gives back the items that hold no figure that was wanted.
fn take_figures(block: &mut StatBlock, list: &str) -> Vec<String> {
    let mut others = Vec::new();
    for item in lists::split(list, &[',', ';', '|']) {
        let found = item.split('/').filter_map(labelled).flatten();
        let new = found.filter(|(label, _)| !block.figures.contains_key(label)).collect_vec();
        if new.is_empty() && !item.eq_ignore_ascii_case("total") {
            others.push(item.to_owned());
        }
        new.into_iter().for_each(|(label, value)| block.set_number(label, value));
    }
    others
}

/// The figures in `touch 13 flat-footed 15` or `15 flat-footed 13 touch`. Whether a number follows
/// the last label tells which way round they all are.
fn labelled(item: &str) -> Option<Vec<(BlockLabel, i32)>> {
    let tokens = tokens(item);
    let last = tokens.iter().rposition(|token| matches!(token, AcToken::Label(_)))?;
    let label_leads = last + 1 < tokens.len();
    let pairs = tokens.into_iter().tuple_windows().filter_map(|pair| match pair {
        (AcToken::Label(label), AcToken::Number(value)) if label_leads => Some((label, value)),
        (AcToken::Number(value), AcToken::Label(label)) if !label_leads => Some((label, value)),
        _ => None,
    });
    Some(pairs.collect())
}

/// Up to the first word that is no part of an AC, as in `12 vs. touch spells`.
fn tokens(mut text: &str) -> Vec<AcToken> {
    let mut tokens = Vec::new();
    loop {
        text = text.trim_start_matches([' ', ':', '=', '.']);
        let word = text.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        let after = &text[word.len()..];
        let (token, rest) = match (label::spelled(text), &*word.to_lowercase()) {
            (Some((label @ (BlockLabel::Touch | BlockLabel::FlatFooted), rest)), _) => {
                (Some(AcToken::Label(label)), rest)
            }
            (_, "t" | "tch") => (Some(AcToken::Label(BlockLabel::Touch)), after),
            (_, "f") => (Some(AcToken::Label(BlockLabel::FlatFooted)), after),
            (_, "total" | "normal" | "and") => (None, after),
            _ => match figure::leading(text) {
                // With a plus, a number that no label leads is a bonus.
                Some(_) if text.starts_with('+') && tokens.is_empty() => return tokens,
                Some((number, rest)) => (Some(AcToken::Number(number)), rest),
                None => return tokens,
            },
        };
        tokens.extend(token);
        text = rest;
    }
}

/// `+4 armor` or `armor +4`, but not `+2 vs. giants`.
fn part(item: &str) -> Option<ArmorPart> {
    let (bonus, source) = match figure::is_signed(item) {
        true => figure::leading(item)?,
        false => {
            let (source, bonus) = item.rsplit_once(' ').filter(|it| figure::is_signed(it.1))?;
            (figure::leading(bonus)?.0, source)
        }
    };
    let is_sometimes = source.split([' ', '.']).any(|word| ["vs", "against"].contains(&word));
    (!is_sometimes).then(|| ArmorPart { bonus, source: source.trim().to_owned() })
}
