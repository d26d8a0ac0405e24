//! Where a roll's result comes from: the command's `@label=`, the GM's answer, or the generator.

use std::collections::{BTreeMap, VecDeque};
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Ruling, refuse};
use crate::dice::{self, Dice, Generator, LARGEST_FIGURE};
use crate::model::{Figure, Label, Who};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    Roll {
        who: Option<Who>,
        label: Label,
        dice: Dice,
        reading: Reading,
    },
    Figure {
        who: Who,
        figure: Figure,
    },
    /// An attack in stat-block notation, for a creature that has none.
    Weapon {
        who: Who,
    },
    /// One of a list, answered by its number from 1. Passing takes the first.
    Choice {
        prompt: String,
        choices: Vec<String>,
    },
}

/// Which number the GM types for a roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// What the one die shows, because a natural 1 or 20, or a table's row, depends on it.
    Face { against: Option<i32> },
    /// What a player announces, with every bonus already added.
    Total,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// Roll it, or take the usual figure.
    Pass,
    Number(i32),
    Text(String),
}

impl Question {
    /// The number as an answer, if it can be one.
    pub fn answer_with(&self, number: i32) -> Result<Answer, String> {
        let range = self.range();
        let outside = || format!("that must be from {} to {}", range.start(), range.end());
        range.contains(&number).then_some(Answer::Number(number)).ok_or_else(outside)
    }

    /// The numbers that answer it.
    pub fn range(&self) -> RangeInclusive<i32> {
        match self {
            Self::Roll { dice, reading: Reading::Face { .. }, .. } => 1..=dice.max_dice(),
            Self::Roll { label: Label::Initiative, .. }
            | Self::Figure {
                figure:
                    Figure::Ac
                    | Figure::DescendingAc
                    | Figure::Thac0
                    | Figure::Bab
                    | Figure::Init
                    | Figure::Save(_)
                    | Figure::Skill(_),
                ..
            } => -LARGEST_FIGURE..=LARGEST_FIGURE,
            Self::Roll { .. } | Self::Figure { figure: Figure::BaseDamage, .. } => {
                0..=LARGEST_FIGURE
            }
            Self::Choice { choices, .. } => 1..=choices.len() as i32,
            Self::Figure { .. } | Self::Weapon { .. } => 1..=LARGEST_FIGURE,
        }
    }
}

/// Which rolls the table makes with real dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Asks {
    pub party_d20s: bool,
    pub party_damage: bool,
    pub foe_d20s: bool,
    pub foe_damage: bool,
    pub location: bool,
    pub bleeding: bool,
    /// Miss chances, durations and the other small dice.
    pub other: bool,
}

impl Asks {
    pub const fn every(ask: bool) -> Self {
        Self {
            party_d20s: ask,
            party_damage: ask,
            foe_d20s: ask,
            foe_damage: ask,
            location: ask,
            bleeding: ask,
            other: ask,
        }
    }
}

impl Default for Asks {
    fn default() -> Self {
        Self { party_d20s: true, party_damage: true, ..Self::every(false) }
    }
}

/// A GM at the keyboard, and what they have answered so far for this command.
#[derive(Clone, Copy)]
pub struct Gm<'a> {
    pub asks: Asks,
    pub answers: &'a [Answer],
}

pub struct Roller<'a> {
    generator: &'a mut Generator,
    given: BTreeMap<Label, VecDeque<i32>>,
    gm: Option<Gm<'a>>,
    preview: bool,
}

impl<'a> Roller<'a> {
    pub fn new(generator: &'a mut Generator, gm: Option<Gm<'a>>) -> Self {
        Self { generator, given: BTreeMap::new(), gm, preview: false }
    }

    /// Stops at the first roll even in a long wait, which otherwise never asks.
    #[must_use]
    pub fn previewing(self) -> Self {
        Self { preview: true, ..self }
    }

    pub(super) fn is_preview(&self) -> bool {
        self.preview
    }

    /// Sets the natural faces of the next dice rolled for `label`.
    pub fn give(&mut self, label: Label, faces: &[i32]) {
        self.given.entry(label.given_as()).or_default().extend(faces);
    }

    pub fn has_gm(&self) -> bool {
        self.gm.is_some()
    }

    /// Whether this roll is the table's to make. `party` is `None` for a roll that is nobody's.
    pub(super) fn asks(&self, label: Label, party: Option<bool>) -> bool {
        use Label::*;
        let Some(Gm { asks, .. }) = self.gm else { return false };
        if self.given.get(&label.given_as()).is_some_and(|faces| !faces.is_empty()) {
            return false;
        }
        match (label, party) {
            (Tie, _) => false,
            (Location, _) => asks.location,
            (Bleed, _) => asks.bleeding,
            (Chance | Duration | Scar | Fumble | Chart | HitPoints | Roll, _) | (_, None) => {
                asks.other
            }
            (Damage | Healing, Some(true)) => asks.party_damage,
            (Damage | Healing, Some(false)) => asks.foe_damage,
            (_, Some(true)) => asks.party_d20s,
            (_, Some(false)) => asks.foe_d20s,
        }
    }

    /// The GM's next answer, or the question if they have yet to give it.
    pub fn answer(&mut self, question: Question) -> Ruling<Answer> {
        let Some(gm) = &mut self.gm else { return Ok(Answer::Pass) };
        let Some((answer, rest)) = gm.answers.split_first() else { return Err(question.into()) };
        gm.answers = rest;
        match answer {
            &Answer::Number(number) => Ok(question.answer_with(number)?),
            answer => Ok(answer.clone()),
        }
    }

    pub(super) fn roll(&mut self, label: Label, dice: &Dice) -> Ruling<i32> {
        let mut given = self.given.get_mut(&label.given_as());
        dice.total(|faces| match given.as_mut().and_then(|given| given.pop_front()) {
            None => Ok(dice::throw(self.generator, faces)),
            Some(face) if faces.contains(&face) => Ok(face),
            Some(face) => {
                let open = if faces.contains(&0) { "0" } else { "" };
                refuse(format!("@{label}: a d{open}{} cannot show {face}", faces.end()))
            }
        })
    }
}
