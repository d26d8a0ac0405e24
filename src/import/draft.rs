//! A creature as a reader has found it, with what it lacks and what is doubtful.

use itertools::Itertools;

use super::stat_block::StatBlock;
use super::text::clip;
use super::{Imported, LONGEST_TEXT, second_edition, sheet, specials};
use crate::model::Sheet;

/// A creature whose doubts are not settled: what it lacks may be what its whole file lacks.
pub struct DraftSheet {
    pub sheet: Sheet,
    pub doubts: Vec<String>,
    pub lacks: Vec<Lack>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lack {
    /// A usual figure, by its name.
    Figure(&'static str),
    /// It was worked out.
    Initiative,
    /// They are the average of the Hit Dice.
    HitPoints,
}

impl DraftSheet {
    /// For a block that was read from `text`, which is kept as it is.
    pub fn with_text(block: StatBlock, text: &str) -> Result<Self, String> {
        let mut draft = sheet::draft(block)?.keeping(text);
        if sheet::includes_power_attack(&draft.sheet.text) {
            draft.sheet.features.push(sheet::POWER_ATTACK_INCLUDED.into());
        }
        draft.sheet.printed_with.extend(specials::printed_with(&draft.sheet.text));
        draft.sheet.printed_with.dedup();
        draft.sheet.before_combat = specials::before_combat(&draft.sheet);
        second_edition::reread(&draft).unwrap_or(Ok(draft))
    }

    pub fn keeping(mut self, text: &str) -> Self {
        self.sheet.text = clip(text, LONGEST_TEXT).to_owned();
        if text.len() > LONGEST_TEXT {
            self.doubts.push(format!("Only the first {LONGEST_TEXT} bytes of the text are kept."));
        }
        self
    }

    /// For a block whose source a GM could not read.
    pub fn printed(block: StatBlock) -> Result<Self, String> {
        let text = block.to_string();
        Self::with_text(block, &text)
    }

    /// About how many bytes of memory it takes.
    pub fn weight(&self) -> usize {
        /// A string, with the least that the allocator gives it.
        const STRING: usize = 56;
        /// The maps of saves, scores, speeds and skills.
        const MAPS: usize = 800;
        let sheet = &self.sheet;
        let attacks = sheet.attacks.iter().map(|it| {
            let lists = 3 + it.riders.len() + it.extra.len() + it.qualities.len();
            size_of_val(it) + STRING * lists + size_of_val(&*it.bonuses)
        });
        let reductions =
            sheet.defenses.dr.iter().flat_map(|it| &it.unless).map(|all| 3 + all.len());
        let names = sheet.traits().count() + 2 * sheet.skills.len() + sheet.defenses.immune.len();
        let names = names + 2 * (sheet.senses.len() + sheet.saves_against.len());
        let lists = sheet.spell_lists.iter().map(|it| size_of_val(it) + size_of_val(&*it.spells));
        let specials = sheet.specials.iter().map(|it| size_of_val(it) + 4 * STRING);
        // A list that has grown has room for as many again.
        let powers = 2 * (lists.chain(specials).sum::<usize>() + size_of_val(&*sheet.carried));
        let strings = names + reductions.sum::<usize>() + self.doubts.len();
        let doubts: usize = self.doubts.iter().map(String::len).sum();
        size_of::<Self>()
            + MAPS
            + powers
            + sheet.bulk()
            + attacks.sum::<usize>()
            + STRING * strings
            + doubts
    }

    pub fn settled(self) -> Imported {
        let Self { sheet, doubts, lacks } = self;
        let missing = missing(&lacks).map(|figures| format!("Not found: {figures}."));
        let guesses = lacks.iter().filter_map(|lack| match lack {
            Lack::Figure(_) => None,
            Lack::Initiative => {
                Some(format!("Initiative {:+} is worked out from Dex and feats.", sheet.init?))
            }
            Lack::HitPoints => {
                Some(format!("Hit points are the average of {}.", sheet.hit_dice.as_ref()?))
            }
        });
        Imported { doubts: missing.into_iter().chain(guesses).chain(doubts).collect(), sheet }
    }
}

/// The names of the figures among them.
pub fn missing(lacks: &[Lack]) -> Option<String> {
    let figure = |lack: &Lack| if let Lack::Figure(name) = lack { Some(*name) } else { None };
    Some(lacks.iter().filter_map(figure).join(", ")).filter(|names| !names.is_empty())
}
