//! What the opposed rules keep of a creature, and what they log.

use serde::{Deserialize, Serialize};
use serde_with::apply;

use crate::model::{Clock, D20, Shift, Slug, ToHit, is_default};

/// What one part of the body has taken.
#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PartHarm {
    pub damage: i32,
    pub severed: Option<Severed>,
}

#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Severed {
    pub at: Clock,
    pub iced: bool,
    /// When a healer last failed to put it back.
    pub tried: Option<Clock>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum OpposedFact {
    Defended(D20),
    TwoTwenties,
    /// The hit will do its most damage, without a roll.
    Maximal,
    Confirmation {
        roll: ToHit,
        against: i32,
        confirmed: bool,
    },
    /// The hit is a critical that a player has confirmed.
    Critical,
    /// A part's own hit points changed.
    Part {
        part: Slug,
        hp: Shift,
    },
    Reattached {
        part: Slug,
    },
    /// A severed limb has been left too long to be put back.
    Blackened {
        part: Slug,
        at: Clock,
    },
    Iced {
        part: Slug,
    },
    Aims {
        bonus: i32,
    },
}
