//! What a creature has set up for a later attack, its own or another's.

use serde::{Deserialize, Serialize};
use serde_with::apply;

use super::diff::{by_field, macro_rules_derive};
use super::{Clock, CreatureId, is_default};

#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[macro_rules_derive(by_field)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stance {
    /// Whom its feint has taken in.
    pub feinted: Option<CreatureId>,
    pub aim: Option<Aiming>,
    /// The attacks that it has given up to block others.
    pub parries: u8,
    /// It means to follow a parry with a riposte.
    pub ripostes: bool,
    pub opening: Option<Opening>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Aiming {
    pub rounds: u8,
    pub last: Clock,
}

/// A free attack that it may make before its next turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Opening {
    pub on: CreatureId,
    /// It hits without a roll.
    pub sure: bool,
}
