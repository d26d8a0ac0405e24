//! What a step took in besides its line, kept so that it can be played again.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_with::apply;

use super::{CreatureId, Decision, Encounter, Figure, Label, Sheet, Slug, is_default};
use crate::dice::Dice;

#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Inputs {
    /// The creature that stood in for a name that the line left out.
    pub selected: Option<CreatureId>,
    /// Every face that the program rolled follows from this, so a century's dice take no room.
    pub seed: u64,
    /// How often each die was rolled.
    pub rolled: BTreeMap<Die, u32>,
    pub answers: Vec<(Topic, Answer)>,
    /// Where the turn stood each time that it had been passed.
    pub turns: Vec<TurnReached>,
    /// What it took from the library, and from other saves by name. Either may have changed since.
    pub sheets: Vec<Sheet>,
    pub saves: Vec<(String, Encounter)>,
}

/// Whose die it is, what it is rolled for, and its highest face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Die(pub Option<CreatureId>, pub Label, pub i32);

/// What an answer was about, without the bonuses and DCs that a correction may change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Topic {
    Roll(Option<CreatureId>, Label, Dice),
    Figure(CreatureId, Figure),
    Weapon(CreatureId),
    /// The answer is the text of what was chosen.
    Choice(Decision),
    Guess(CreatureId, Slug),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    /// Roll it, or take the usual figure.
    Pass,
    Number(i32),
    /// What a player announces for a d20, where the die and the sheet's bonus cannot make it.
    Total(i32),
    Text(String),
}

/// A creature's turn in one round. The surprise round is round 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TurnReached(pub u32, pub CreatureId);
