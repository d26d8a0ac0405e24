//! The bonuses on saves that a paragraph gives its own creature at all times.

use super::owner::Owner;
use super::phrases::{self, Cue};
use super::prose;
use super::terms::{Lexeme, terms};
use super::words::{Text, after, matched};
use crate::import::stat_block::StatBlock;
use crate::import::text::clip;
use crate::model::{Sheet, Slug};

/// Only a paragraph's first sentence is read, and none is so long, in bytes.
const LONGEST_SENTENCE: usize = 400;

/// Each with the tag that it counts against.
pub fn read(block: &StatBlock, sheet: &Sheet) -> Vec<(Slug, i32)> {
    let owner = Owner::new(sheet);
    let texts = block.specials.iter().map(|it| Text::new(clip(&it.paragraph, LONGEST_SENTENCE)));
    texts.filter_map(|text| bonus(prose::split(&text.words()).next()?, &owner)).collect()
}

/// `A wight gains a +2 profane bonus on Will saves made to resist channeled energy`.
fn bonus(words: &[&str], owner: &Owner) -> Option<(Slug, i32)> {
    let subject = &words[matched("a|an|the?", words)?..];
    let is_limit = |it: &Lexeme| {
        matches!(
            it,
            Lexeme::Cue(Cue::If | Cue::Action)
                | Lexeme::Time(_)
                | Lexeme::Daily(_)
                | Lexeme::Word("can" | "'s")
        )
    };
    if !owner.is_called(subject.first()?) || terms(words).iter().any(is_limit) {
        return None;
    }
    let (bonus, rest) =
        after("gain|gains|receive|receives|has|have a +", words).next()?.split_first()?;
    let saves =
        "bonus on|to all? will|fortitude|reflex? saves|saving throws? made? against|to|vs resist?";
    let against = (0..2).find_map(|skipped| {
        let rest = rest.get(skipped..)?;
        rest.get(matched(saves, rest)?..)
    })?;
    Some((phrases::tag(against)?.1.clone(), bonus.parse::<u8>().ok()?.into()))
}
