//! The initiative order, and where a fight stands in it.

use serde::{Deserialize, Serialize};
use serde_with::apply;

use super::{CreatureId, is_default};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PlaceId(pub u32);

/// A place in the order. It outlasts its creature's leaving, because effects are timed to it.
#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    #[serde_with(skip_apply)]
    pub id: PlaceId,
    #[serde_with(skip_apply)]
    pub initiative: i32,
    /// The initiative modifier and the roll-off, which settle a tie in that order.
    pub tie: (i32, i32),
    pub creature: Option<CreatureId>,
}

#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fight {
    #[serde_with(skip_apply)]
    pub round: u32,
    /// This is the surprise round that comes before round 1.
    pub surprise: bool,
    /// How far the round has come. It stays put when the active creature's initiative is edited.
    #[serde_with(skip_apply)]
    pub place: PlaceId,
    #[serde_with(skip_apply)]
    pub active: CreatureId,
}

impl Fight {
    /// The round, where a surprise round counts as none.
    pub fn rounds_begun(self) -> u32 {
        if self.surprise { 0 } else { self.round }
    }
}
