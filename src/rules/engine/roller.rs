//! Where a roll's result comes from: the command's `@label=`, the GM's answer, or the generator.

use std::collections::{BTreeMap, VecDeque};
use std::ops::RangeInclusive;

use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use super::{Ruling, refuse};
use crate::dice::{self, Dice, Generator, LARGEST_FIGURE};
use crate::model::{
    Answer, CreatureId, Decision, Die, Figure, Inputs, Label, Slug, Test, Topic, TurnReached, Who,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    Roll {
        who: Option<Who>,
        label: Label,
        dice: Dice,
        reading: Reading,
        reason: Reason,
    },
    Figure {
        who: Who,
        figure: Figure,
        /// What passing takes.
        usual: i32,
        reason: Reason,
    },
    /// An attack in stat-block notation, for a creature that has none.
    Weapon {
        who: Who,
    },
    /// One of a list, answered by its number from 1. Passing takes the first.
    Choice {
        decision: Decision,
        choices: Vec<String>,
    },
    /// Whether a special that was read from prose may be played as it stands. Any answer says yes.
    Guess {
        who: Who,
        special: Slug,
    },
}

/// What a roll is for, so that a question can name it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reason {
    pub test: Option<Test>,
    /// What the dice count, where their label does not say: `Hit Dice`.
    pub counts: Option<String>,
    /// How far into a wait it comes.
    pub after: Option<crate::model::Duration>,
    /// It is the greater or the lesser of two dice.
    pub twice: Option<std::cmp::Ordering>,
    /// The spell, the special or the affliction, and the name of whose it is.
    pub source: Slug,
    pub owner: Option<String>,
    /// The name of the creature that an attack or a check is made against.
    pub target: Option<String>,
}

/// Which number the GM types for a roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// What the one die shows, because a natural 1 or 20, or a table's row, depends on it.
    Face { against: Option<i32> },
    /// What a player announces, with every bonus already added.
    Total,
}

impl Question {
    pub fn topic(&self) -> Topic {
        match self {
            Self::Roll { who, label, dice, .. } => {
                Topic::Roll(who.as_ref().map(|who| who.id), *label, dice.clone().unmodified())
            }
            Self::Figure { who, figure, .. } => Topic::Figure(who.id, *figure),
            Self::Weapon { who } => Topic::Weapon(who.id),
            Self::Choice { decision, .. } => Topic::Choice(decision.clone()),
            Self::Guess { who, special } => Topic::Guess(who.id, special.clone()),
        }
    }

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
                    | Figure::TouchAc
                    | Figure::DescendingAc
                    | Figure::Thac0
                    | Figure::Bab
                    | Figure::Cmb
                    | Figure::Cmd
                    | Figure::Concentration
                    | Figure::Init
                    | Figure::Save(_)
                    | Figure::Skill(_),
                ..
            } => -LARGEST_FIGURE..=LARGEST_FIGURE,
            Self::Roll { .. } | Self::Figure { figure: Figure::BaseDamage, .. } => {
                0..=LARGEST_FIGURE
            }
            Self::Figure { figure: Figure::Threat, .. } => 2..=20,
            Self::Figure { figure: Figure::Multiplier, .. } => {
                1..=crate::model::Attack::LARGEST_MULTIPLIER.into()
            }
            Self::Choice { choices, .. } => 1..=choices.len() as i32,
            Self::Figure { .. } | Self::Weapon { .. } | Self::Guess { .. } => 1..=LARGEST_FIGURE,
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
    /// Each die has a generator of its own. So when a step is played again and one creature rolls
    /// more or fewer dice, everybody else's still fall as they did.
    generators: BTreeMap<Die, Generator>,
    given: BTreeMap<Label, VecDeque<i32>>,
    gm: Option<Gm<'a>>,
    /// For a step that is played again: the answers and turns that it has yet to come to.
    recalled: Inputs,
    taken: Inputs,
    preview: bool,
    typical: bool,
}

impl<'a> Roller<'a> {
    pub fn new(generator: &mut Generator, gm: Option<Gm<'a>>) -> Self {
        Self { gm, ..Self::again(Inputs { seed: generator.next_u64(), ..Inputs::default() }) }
    }

    /// Gives a step the dice and answers that it had, and asks nobody.
    pub fn again(recalled: Inputs) -> Self {
        let taken = Inputs { seed: recalled.seed, ..Inputs::default() };
        let (generators, given) = Default::default();
        Self { generators, given, gm: None, recalled, taken, preview: false, typical: false }
    }

    /// For a forecast: each die shows its middle first, and then spreads evenly over its faces.
    pub fn typical() -> Self {
        Self { typical: true, ..Self::again(Inputs::default()) }
    }

    /// All that the step has taken in so far.
    pub fn inputs(&self) -> &Inputs {
        &self.taken
    }

    /// The turn that this passing of it reached when the step was first played.
    pub fn recall_turn(&mut self) -> Option<TurnReached> {
        (!self.recalled.turns.is_empty()).then(|| self.recalled.turns.remove(0))
    }

    pub fn note_turn(&mut self, turn: TurnReached) {
        self.taken.turns.push(turn);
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
        if self.given.get(&label.given_as()).is_some_and(|faces| !faces.is_empty()) {
            return false;
        }
        let Some(Gm { asks, .. }) = self.gm else { return !self.recalled.answers.is_empty() };
        match (label, party) {
            (Tie, _) => false,
            // Its roll is in no log, so a preview can go on to what matters.
            (Recharge, _) if self.preview => false,
            (Location, _) => asks.location,
            (Bleed, _) => asks.bleeding,
            (Chance | Duration | Recharge | Scar | Fumble | Chart | HitPoints | Roll, _)
            | (_, None) => asks.other,
            (Damage | Healing, Some(true)) => asks.party_damage,
            (Damage | Healing, Some(false)) => asks.foe_damage,
            (_, Some(true)) => asks.party_d20s,
            (_, Some(false)) => asks.foe_d20s,
        }
    }

    /// The GM's next answer, or the question if they have yet to give it. `None` when there is
    /// nobody to ask.
    pub fn answer(&mut self, question: Question) -> Ruling<Option<Answer>> {
        let Some(gm) = &mut self.gm else { return Ok(self.recall(&question)) };
        let Some((answer, rest)) = gm.answers.split_first() else { return Err(question.into()) };
        gm.answers = rest;
        let kept = match (answer, &question) {
            (&Answer::Number(number), Question::Choice { choices, .. }) => {
                question.answer_with(number)?;
                Answer::Text(choices[number as usize - 1].clone())
            }
            (&Answer::Number(number), _) => question.answer_with(number)?,
            (answer, _) => answer.clone(),
        };
        self.taken.answers.push((question.topic(), kept.clone()));
        Ok(Some(kept))
    }

    fn recall(&mut self, question: &Question) -> Option<Answer> {
        let (topic, answers) = (question.topic(), &mut self.recalled.answers);
        Some(answers.remove(answers.iter().position(|(about, _)| *about == topic)?).1)
    }

    fn throw(&mut self, die: Die, faces: RangeInclusive<i32>) -> i32 {
        let thrown = self.taken.rolled.entry(die).or_default();
        *thrown += 1;
        if self.typical {
            // Steps of the golden ratio leave no long run of high or of low faces.
            let share = (0.5 + (*thrown - 1) as f64 * 0.618_034).fract();
            return faces.start() + (share * f64::from(faces.end() - faces.start() + 1)) as i32;
        }
        let generator = self.generators.entry(die).or_insert_with(|| {
            // By name and not by discriminant, which a later release may change.
            let Die(who, label, sides) = die;
            let name = format!("{} {label} {sides}", who.map_or(0, |id| id.0));
            Generator::seed_from_u64(self.taken.seed ^ u64::from(crc32fast::hash(name.as_bytes())))
        });
        dice::throw(generator, faces)
    }

    pub(super) fn roll(
        &mut self,
        who: Option<CreatureId>,
        label: Label,
        dice: &Dice,
    ) -> Ruling<i32> {
        dice.total(|faces| {
            match self.given.get_mut(&label.given_as()).and_then(VecDeque::pop_front) {
                None => Ok(self.throw(Die(who, label, *faces.end()), faces)),
                Some(face) if faces.contains(&face) => Ok(face),
                Some(face) => {
                    let open = if faces.contains(&0) { "0" } else { "" };
                    refuse(format!("@{label}: a d{open}{} cannot show {face}", faces.end()))
                }
            }
        })
    }
}
