//! Wounds, the blood that they cost and the parts that they take.

use serde::{Deserialize, Serialize};
use serde_with::apply;

use crate::model::{Clock, Moment, Physical, Slug, WoundCare, is_default, words};

#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wound {
    #[serde_with(skip_apply)]
    pub part: Slug,
    #[serde_with(skip_apply)]
    pub injury: Injury,
    /// For a wound to a specific target such as a knee, the part of the body that it is on.
    pub on: Option<Slug>,
    /// The damage of the blows that made it.
    pub blow: i32,
    pub taken: Clock,
    /// When it closes without further care. Some wounds never do.
    pub heals: Option<Clock>,
    /// When it kills, unless it has closed.
    pub kills: Option<Moment>,
    pub bleeds: bool,
    /// What was rolled for it: `3 fingers or claws lost`.
    pub detail: Option<String>,
    pub care: WoundCare,
}

/// One box of the table of wounds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Injury {
    /// The entry in `assets/torn-asunder/wounds.ron`.
    pub entry: Slug,
    pub severity: Severity,
    #[serde(rename = "type")]
    pub damage_type: Physical,
}

words! {
    pub enum Severity { Mild, Moderate, Serious }
}

/// The one bleed that all of a creature's wounds add up to.
#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bleeding {
    #[serde_with(skip_apply)]
    pub loss: BloodLoss,
    /// How many lost limbs bleed.
    pub stumps: u8,
    /// Rounds since it last cost Con, under the method that counts them.
    pub rounds: u32,
}

#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LostPart {
    #[serde_with(skip_apply)]
    pub part: Slug,
    /// The wound that took it, whose penalties last for as long as the part is missing.
    #[serde_with(skip_apply)]
    pub injury: Injury,
    /// The share of maximum hit points that went with it.
    pub percent: u8,
    /// Lost in the present fight, so that `percent` does not count yet.
    pub fresh: bool,
}

words! {
    pub enum BloodLoss { Mild, Moderate, Heavy }
}
