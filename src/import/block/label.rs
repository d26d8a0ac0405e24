//! The labels of a stat block, and what must follow a word for it to be one.

use std::cmp::Reverse;
use std::sync::LazyLock;

use serde::Deserialize;

use super::{figure, near};
use crate::model::{Ability, Save, folded};
use crate::rules::engine::assets::asset;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum BlockLabel {
    Cr,
    Xp,
    Init,
    Senses,
    Ac,
    Touch,
    FlatFooted,
    Hp,
    HitDice,
    Save(Save),
    Defensive,
    Dr,
    Immune,
    Resist,
    Weaknesses,
    Speed,
    Melee,
    Ranged,
    /// The 3.5 SRD's single attack, of either kind.
    Attack,
    FullAttack,
    SpecialAttacks,
    Score(Ability),
    Bab,
    Cmb,
    Cmd,
    Feats,
    Skills,
    Qualities,
    /// A heading with figures below it: `Defense`.
    Section,
    /// A heading with prose below it: `Tactics`.
    Chapter,
    /// Prose that quotes figures other than the creature's own: `Base Statistics`.
    Paragraph,
    Magic,
    Other,
}

/// Folded spellings under their first byte, the longest first.
static SPELLINGS: LazyLock<Vec<Vec<(String, BlockLabel)>>> = LazyLock::new(|| {
    let table: Vec<(BlockLabel, Vec<String>)> = asset!("import/labels.ron");
    let mut spellings = vec![Vec::new(); 256];
    for (label, names) in table {
        for name in names.iter().map(|name| folded(name)) {
            spellings[usize::from(name.as_bytes()[0])].push((name, label));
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
            _ => label.fits(value),
        };
        fits.then_some((label, value))
    })
}

fn candidates(text: &str) -> impl Iterator<Item = (BlockLabel, &str)> {
    let first = text.bytes().next().unwrap_or_default().to_ascii_lowercase();
    SPELLINGS[usize::from(first)].iter().filter_map(move |(spelling, label)| {
        let rest = strip_spelling(text, spelling)?;
        // Web pages lose the space between a bold label and a name in italics.
        let names_items =
            matches!(label, BlockLabel::Melee | BlockLabel::Ranged) || spelling.ends_with("gear");
        let may_run_on = names_items && text.starts_with(char::is_uppercase);
        (may_run_on || !rest.starts_with(char::is_alphabetic)).then_some((*label, rest))
    })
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
    /// Whether its value is a number.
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
        matches!(self, Self::Section | Self::Chapter | Self::Paragraph | Self::Magic | Self::Other)
    }

    fn fits(self, value: &str) -> bool {
        let has_digit = |bytes| near(value, bytes).contains(|c: char| c.is_ascii_digit());
        match self {
            Self::Hp | Self::HitDice | Self::Cr if has_digit(1) => true,
            // With a sign it is a modifier, as in an AC's `+2 Dex +1 size`.
            Self::Score(_) => figure::begins(value) && !figure::is_signed(value),
            _ if self.is_figure() => figure::begins(value),
            Self::Dr => has_digit(1),
            Self::Speed => has_digit(16) || figure::begins(value),
            _ if self.is_attack() => !value.starts_with([',', ';', ')']),
            _ => true,
        }
    }
}
