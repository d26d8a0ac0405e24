//! The labels of a stat block, and what must follow a word for it to be one.

use std::cmp::Reverse;
use std::sync::LazyLock;

use serde::Deserialize;

use super::{figure, kind};
use crate::import::text::clip;
use crate::model::{Ability, Save, folded};
use crate::rules::engine::assets::asset;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
pub enum BlockLabel {
    Name,
    Player,
    Gender,
    Race,
    Class,
    Level,
    Alignment,
    Size,
    Type,
    Subtypes,
    Cr,
    Xp,
    Init,
    Senses,
    Perception,
    Aura,
    Ac,
    Touch,
    FlatFooted,
    /// What the AC line has besides its figures and parts: `+2 vs. giants`.
    AcNotes,
    Hp,
    HitDice,
    /// `fast healing 5`.
    HpNotes,
    Save(Save),
    /// `+2 vs. poison`.
    SaveNotes,
    Defensive,
    Dr,
    Immune,
    Resist,
    Sr,
    Weaknesses,
    Speed,
    Melee,
    Ranged,
    /// The 3.5 SRD's single attack, of either kind.
    Attack,
    FullAttack,
    /// Some layouts give the attacks' damage on a line of its own.
    Damage,
    Space,
    Reach,
    SpaceAndReach,
    SpecialAttacks,
    Score(Ability),
    Bab,
    Cmb,
    Cmd,
    Feats,
    Skills,
    SkillsAndFeats,
    RacialModifiers,
    Traits,
    Languages,
    Qualities,
    CombatGear,
    Gear,
    /// A heading with figures below it: `Defense`.
    Section,
    /// A heading with prose below it: `Tactics`.
    Chapter,
    /// Prose that quotes figures other than the creature's own: `Base Statistics`.
    Paragraph,
    /// The title of a list of spells.
    Magic,
    /// One that is a common word, and counts only before a colon or a caster level: `Spells`.
    LooseMagic,
    /// A line below such a list: `Domains`.
    MagicNote,
    Other,
}

pub static LABELS: LazyLock<Vec<(BlockLabel, Vec<String>)>> =
    LazyLock::new(|| asset!("import/labels.ron"));

/// Folded spellings under their first byte, the longest first.
static SPELLINGS: LazyLock<Vec<Vec<(String, BlockLabel)>>> = LazyLock::new(|| {
    let mut spellings = vec![Vec::new(); 256];
    for (label, names) in LABELS.iter() {
        for name in names.iter().map(|name| folded(name)) {
            spellings[usize::from(name.as_bytes()[0])].push((name, *label));
        }
    }
    spellings.iter_mut().for_each(|list| list.sort_by_key(|(name, _)| Reverse(name.len())));
    spellings
});

/// The label that the text begins with, whatever follows it, and the text after it.
pub fn spelled(text: &str) -> Option<(BlockLabel, &str)> {
    candidates(text).next()
}

/// The label that the text begins with, if a fitting value follows, and the text from that value.
pub fn at(text: &str) -> Option<(BlockLabel, &str)> {
    candidates(text).find_map(|(label, rest)| {
        let value = rest.trim_start_matches([':', '=', '.', ' ', '\n']);
        let fits = match label {
            BlockLabel::Section => is_heading(text, rest, value),
            BlockLabel::Chapter => {
                is_heading(text, rest, value) || value.starts_with(char::is_uppercase)
            }
            BlockLabel::LooseMagic => rest.starts_with(':') || value.starts_with("(CL"),
            _ if label.needs_colon() => rest.trim_start_matches(' ').starts_with(':'),
            _ => label.fits(value),
        };
        let label = if label == BlockLabel::LooseMagic { BlockLabel::Magic } else { label };
        fits.then_some((label, value))
    })
}

pub fn is_magic(text: &str) -> bool {
    matches!(at(text), Some((BlockLabel::Magic, _)))
}

/// The label that the text is, if it is nothing more.
pub fn alone(text: &str) -> Option<BlockLabel> {
    let (label, rest) = spelled(text.trim())?;
    ["", ":", "."].contains(&rest).then_some(label)
}

fn candidates(text: &str) -> impl Iterator<Item = (BlockLabel, &str)> {
    let first = text.bytes().next().unwrap_or_default().to_ascii_lowercase();
    // Nearly every word is tried, and its second letter rules out most spellings.
    let second = text.bytes().skip(1).take(3).find(|byte| !matches!(byte, b' ' | b'\n' | b'-'));
    let second = second.map(|byte| byte.to_ascii_lowercase());
    let spellings = SPELLINGS[usize::from(first)].iter();
    spellings.filter(move |(it, _)| it.as_bytes().get(1).copied() == second).filter_map(
        move |(spelling, label)| {
            let rest = strip_spelling(text, spelling)?;
            // Web pages lose the space between a bold label and a name in italics.
            let names_items = matches!(label, BlockLabel::Melee | BlockLabel::Ranged)
                || spelling.ends_with("gear");
            let may_run_on = names_items && text.starts_with(char::is_uppercase);
            (may_run_on || !rest.starts_with(char::is_alphabetic)).then_some((*label, rest))
        },
    )
}

/// Wraps and PDF extraction put breaks anywhere: `flat-\nfooted`, `f lat-footed`.
fn strip_spelling<'a>(mut text: &'a str, spelling: &str) -> Option<&'a str> {
    let is_break = |c| matches!(c, ' ' | '\n' | '-');
    for letter in spelling.chars() {
        for _ in 0..2 {
            text = text.strip_prefix(is_break).unwrap_or(text);
        }
        text = text.strip_prefix(|c: char| c.eq_ignore_ascii_case(&letter))?;
    }
    Some(text)
}

/// A heading stands alone on its line, or runs straight into a label.
fn is_heading(text: &str, rest: &str, value: &str) -> bool {
    let (word, gap) = (&text[..text.len() - rest.len()], &rest[..rest.len() - value.len()]);
    let alone = (value.is_empty() || gap.contains('\n')) && !gap.contains('.');
    alone || !word.contains(char::is_lowercase) || spelled(value).is_some()
}

impl BlockLabel {
    /// As a stat block prints it.
    pub fn title(self) -> &'static str {
        let names = LABELS.iter().find(|(label, _)| *label == self).map(|(_, names)| names);
        names.and_then(|names| names.first()).map_or("", String::as_str)
    }

    /// Whether it is too common a word to be a label without one.
    pub(in crate::import) fn needs_colon(self) -> bool {
        use BlockLabel::*;
        matches!(self, Name | Player | Gender | Race | Class | Level | Size | Type | Subtypes)
            || matches!(self, Perception | Damage)
    }

    /// Whether it is one of the numbers by which a stat block is known.
    pub fn is_figure(self) -> bool {
        use BlockLabel::*;
        matches!(self, Cr | Xp | Init | Ac | Touch | FlatFooted | Hp | HitDice)
            || matches!(self, Save(_) | Score(_) | Bab | Cmb | Cmd)
    }

    pub fn is_attack(self) -> bool {
        matches!(self, Self::Melee | Self::Ranged | Self::Attack | Self::FullAttack)
    }

    /// Whether a block can have it more than once.
    pub fn recurs(self) -> bool {
        use BlockLabel::*;
        matches!(self, Section | Chapter | Paragraph | Magic | MagicNote | Gear | Other)
    }

    fn fits(self, value: &str) -> bool {
        let has_digit = |bytes| clip(value, bytes).contains(|c: char| c.is_ascii_digit());
        match self {
            Self::Hp | Self::HitDice | Self::Cr if has_digit(1) => true,
            Self::HitDice if value.starts_with('(') => has_digit(2),
            // With a sign it is a modifier, as in an AC's `+2 Dex +1 size`.
            Self::Score(_) => figure::begins(value) && !figure::is_signed(value),
            _ if self.is_figure() => figure::begins(value),
            // Not the end of the feat `Quicken Spell-Like Ability (darkness)`.
            Self::Magic if value.starts_with('(') => clip(value, 40)
                .split(')')
                .next()
                .is_some_and(|it| it.contains(char::is_numeric) || it.contains("CL")),
            Self::Dr => has_digit(1),
            Self::Alignment => value.split([' ', ';', '\n']).next().is_some_and(kind::is_alignment),
            Self::Speed => has_digit(16) || figure::begins(value),
            _ if self.is_attack() => !value.starts_with([',', ';', ')']),
            _ => true,
        }
    }
}
