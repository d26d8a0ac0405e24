//! Combat maneuvers, and the holds that link two creatures.

use serde::{Deserialize, Serialize};
use serde_with::apply;

use super::{Clock, CreatureId, Slug, is_default, words};

words! {
    pub enum Maneuver {
        BullRush, DirtyTrick, Disarm, Drag, Grapple, Overrun, Reposition, Steal, Sunder, Trip,
    }
}

/// One end of a hold. The other creature has the same in its opposite list.
#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hold {
    #[serde_with(skip_apply)]
    pub other: CreatureId,
    #[serde_with(skip_apply)]
    pub grip: Grip,

    // Only at the holder's end.
    /// The name of the attack that began it.
    pub with: Option<String>,
    /// The clock in the last round of a fight in which it was taken or kept.
    pub kept: Option<Clock>,
    /// The limb that it has hold of, where that matters.
    pub part: Option<Slug>,

    // Only at the other end.
    /// The conditions that the holder's specials add, such as `strangled`.
    pub leaves: Vec<Slug>,
    /// The damage that it has done to the gullet around it.
    pub cut: i32,
}

impl Hold {
    pub fn new(other: CreatureId, grip: Grip) -> Self {
        Self { other, grip, with: None, kept: None, part: None, leaves: Vec::new(), cut: 0 }
    }
}

words! {
    pub enum Grip {
        Grappled,
        /// By one limb, which leaves the holder free.
        Clutched,
        Pinned,
        Attached,
        Swallowed,
        Engulfed,
        /// In a whirlwind.
        Whirled,
    }
}

impl Grip {
    /// The conditions that it puts on the holder, and on the one who is held.
    pub fn conditions(self) -> [&'static [&'static str]; 2] {
        match self {
            Self::Grappled => [&["grappled"], &["grappled"]],
            Self::Clutched => [&[], &["grappled"]],
            Self::Pinned => [&["grappled", "pinning"], &["pinned"]],
            Self::Attached => [&["grappled", "attached"], &[]],
            Self::Swallowed => [&[], &["grappled", "swallowed"]],
            Self::Engulfed => [&[], &["pinned", "engulfed"]],
            Self::Whirled => [&[], &["whirled"]],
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
