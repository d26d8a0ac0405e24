//! Combat maneuvers, and the holds that link two creatures.

use serde::{Deserialize, Serialize};
use serde_with::apply;

use super::{CreatureId, is_default, words};

words! {
    pub enum Maneuver {
        BullRush, DirtyTrick, Disarm, Drag, Grapple, Overrun, Reposition, Steal, Sunder, Trip,
    }
}

/// One end of a hold. The other creature has the same in its opposite list.
#[apply(Option => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hold {
    pub other: CreatureId,
    pub grip: Grip,
    /// The name of the attack that began it.
    pub with: Option<String>,
}

words! {
    pub enum Grip { Grappled, Pinned, Attached, Swallowed, Engulfed }
}

impl Grip {
    /// The conditions that it puts on the holder, and on the one who is held.
    pub fn conditions(self) -> [&'static [&'static str]; 2] {
        match self {
            Self::Grappled => [&["grappled"], &["grappled"]],
            Self::Pinned => [&["grappled", "pinning"], &["pinned"]],
            Self::Attached => [&["grappled", "attached"], &[]],
            Self::Swallowed => [&[], &["grappled", "swallowed"]],
            Self::Engulfed => [&[], &["pinned", "engulfed"]],
        }
    }

    /// The one who is held is inside the holder, who needs no effort to keep it there.
    pub fn is_inside(self) -> bool {
        self >= Self::Swallowed
    }
}

words! {
    /// What a holder does with a hold that it has kept.
    pub enum Maintain { Damage, Pin, Move, Swallow }
}
