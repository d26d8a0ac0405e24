//! The labelled fields of one creature. Every source fills these, and a sheet is made from them.

mod armor_class;
pub(super) mod figure;
mod fill;
pub(super) mod kind;
pub(super) mod label;
pub(super) mod lists;
pub(super) mod magic;
mod one_a_line;
mod print;
pub(super) mod specials;
mod weapon;

use std::collections::BTreeMap;

use crate::model::{Challenge, Side};
pub use armor_class::ArmorPart;
pub(super) use fill::LONGEST_VALUE;
pub use kind::CreatureKind;
pub use label::BlockLabel;
pub use magic::{PrintedList, SpellLine};
pub use specials::{SpecialAbility, SpecialKind};
pub use weapon::PrintedWeapon;

/// Its `Display` is the standard layout, which reads back as the same block.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StatBlock {
    pub name: String,
    pub side: Side,
    pub cr: Option<Challenge>,
    pub kind: CreatureKind,
    /// The fields that are numbers: AC, the saves, SR, CMB...
    pub figures: BTreeMap<BlockLabel, BlockFigure>,
    pub armor_parts: Vec<ArmorPart>,
    /// The fields that are words, each on one line: Aura, Melee, Special Attacks, Combat Gear...
    pub words: BTreeMap<BlockLabel, String>,
    /// From a source that has its attacks in parts, and so has no Melee or Ranged line.
    pub weapons: Vec<PrintedWeapon>,
    pub magic: Vec<PrintedList>,
    pub specials: Vec<SpecialAbility>,
    /// What only the GM reads. A text leaves these empty, since it is kept whole.
    pub passages: Vec<Passage>,
    /// What the reader of the source was unsure of.
    pub doubts: Vec<String>,
}

/// `25 (27 vs. trip)`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BlockFigure {
    /// `None` for a dash.
    pub value: Option<i32>,
    /// What is printed after it, with its brackets.
    pub note: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Passage {
    pub chapter: Chapter,
    /// `Morale`, `Treasure`, the title of a column, or nothing.
    pub title: String,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
pub enum Chapter {
    Tactics,
    Ecology,
    Description,
}

impl StatBlock {
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    pub fn number(&self, label: BlockLabel) -> Option<i32> {
        self.figures.get(&label)?.value
    }

    /// The field's words, or nothing for one that is absent.
    pub fn text(&self, label: BlockLabel) -> &str {
        self.words.get(&label).map_or("", String::as_str)
    }

    /// The level that is given, or else the sum of those in `Fighter 3/Rogue 2`.
    pub fn class_level(&self) -> Option<i32> {
        let levels = self.text(BlockLabel::Class).split(|c: char| !c.is_ascii_digit());
        let sum = levels.filter_map(|level| level.parse::<u8>().ok()).map(i32::from).sum();
        self.number(BlockLabel::Level).or(Some(sum)).filter(|&level| level > 0)
    }

    /// Each ability that its lists or its headings name, with any bracket.
    pub fn named_abilities(&self) -> impl Iterator<Item = &str> {
        let labels = [BlockLabel::SpecialAttacks, BlockLabel::Defensive, BlockLabel::Qualities];
        let listed = labels.into_iter().flat_map(|it| lists::items(self.text(it)));
        listed.chain(self.specials.iter().map(|it| &*it.name))
    }
}
