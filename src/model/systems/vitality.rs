//! What the vitality rules keep of a creature, and what they log.

use serde::{Deserialize, Serialize};
use serde_with::apply;

use crate::dice::Dice;
use crate::model::diff::{by_field, macro_rules_derive};
use crate::model::{Clock, Duration, Note, Shift, is_default, words};

/// What a creature has suffered beyond its Vitality, which is its hit points.
#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[macro_rules_derive(by_field)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VitalityHarm {
    pub wound_points: i32,
    /// Set from when damage overflows its Vitality until it regains some.
    pub spent: Option<Spent>,
    /// The share of its lost Vitality that is only a sparring partner's advantage.
    pub advantage: i32,
    pub recent: Option<RecentHarm>,
    /// When it last finished six hours of rest.
    pub rested: Option<Clock>,
    /// When a healer last tried to speed its recovery.
    pub treated: Option<Clock>,
    /// When it last had to save against exertion.
    pub strained: Option<Clock>,
    pub died: Option<Clock>,
    /// The time without strain since it last regained Vitality, and all time since a Wound Point.
    pub idle: Option<Duration>,
    pub unmended: Option<Duration>,
}

words! {
    pub enum Spent {
        /// It stays up for as long as it makes its saves.
        Reeling,
        Fallen,
    }
}

/// The damage of a run of blows, which a prompt healer can treat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RecentHarm {
    pub last: Clock,
    pub vitality: i32,
    pub wound_points: i32,
}

words! {
    #[derive(Default)]
    pub enum Sparring { #[default] Off, Full, Medium, Touch }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum VitalityFact {
    /// A threat's dice were added to the attack.
    Threat {
        dice: Vec<Dice>,
        total: Shift,
    },
    Critical,
    /// The roll that follows a natural 1.
    Wild {
        dice: Dice,
        total: i32,
        ac: i32,
    },
    /// A critical went straight to Wound Points.
    Pierced {
        notes: Vec<Note>,
        total: Shift,
    },
    WoundPoints(Shift),
    /// Its Wound Points come off the roll that follows: its save against exertion, or a healer's check.
    Hindered {
        wound_points: i32,
        exertion: bool,
    },
    Touched,
    /// It spends the round on winning back advantage.
    Breather,
}
