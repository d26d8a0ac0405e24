//! A word that may be a label, and where it stands.

use crate::import::stat_block::figure;
use crate::import::stat_block::label::{self, BlockLabel};
use crate::import::text::clip;

/// What stands before a word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Follows {
    LineEnd,
    Semicolon,
    Comma,
    /// A word of a Title Case name, such as the `Iron` of `Iron Will`.
    Capital,
    Other,
}

/// A word that is spelled like a label, and has a fitting value after it.
pub struct Word<'a> {
    pub label: BlockLabel,
    pub at: usize,
    /// From the value to the end of the block.
    pub value: &'a str,
    pub follows: Follows,
    /// It has a capital or a colon, or the writer uses neither.
    pub capital: bool,
    pub has_colon: bool,
}

impl Word<'_> {
    pub fn leads(&self) -> bool {
        self.follows == Follows::LineEnd && self.capital
    }

    /// A note or a row may give only some scores: `Con 14`, or `Dex 15, Con 14`.
    pub fn is_score_line(&self) -> bool {
        let line = clip(self.value, 32).lines().next().unwrap_or_default();
        let (own, next) = line.split_once(", ").unwrap_or((line, ""));
        !own.contains([' ', ')'])
            && (next.is_empty() || matches!(label::at(next), Some((BlockLabel::Score(_), _))))
    }

    pub fn is_hit_point_line(&self) -> bool {
        (self.label, self.follows) == (BlockLabel::Hp, Follows::LineEnd)
            && figure::first_dice(clip(self.value, 20)).is_some()
    }
}
