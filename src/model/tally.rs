//! What a fact says of how an attack went, in terms that know no rule system.

use super::{Fact, OldSchoolFact, OpposedFact, VitalityFact};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub hit: bool,
    pub critical: bool,
    pub fumble: bool,
    /// Taken by the creature that the event is about.
    pub damage: i32,
    /// The rolls so far count for nothing, and are made again.
    pub void: bool,
}

impl Fact {
    pub fn tally(&self) -> Tally {
        let none = Tally::default();
        match self {
            &Self::Attacked { hit, .. } => Tally { hit, ..none },
            Self::Threat { confirmed: true, .. }
            | Self::Vitality(VitalityFact::Critical)
            | Self::Opposed(
                OpposedFact::Confirmation { confirmed: true, .. } | OpposedFact::Critical,
            )
            | Self::OldSchool(OldSchoolFact::Critical { .. }) => Tally { critical: true, ..none },
            Self::Fumbled { .. } => Tally { fumble: true, ..none },
            &Self::Damaged { amount, .. } | &Self::Nonlethal { amount, .. } => {
                Tally { damage: amount, ..none }
            }
            Self::Vitality(VitalityFact::Pierced { total, .. }) => {
                Tally { damage: total.1 - total.0, ..none }
            }
            Self::Opposed(OpposedFact::TwoTwenties) => Tally { void: true, ..none },
            _ => none,
        }
    }
}
