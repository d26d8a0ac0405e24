//! What a fact amounts to, in terms that know no rule system.

use super::{Fact, Finding, Label, Nursing, OldSchoolFact, OpposedFact, Save, Test, VitalityFact};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub hit: bool,
    pub critical: bool,
    pub fumble: bool,
    /// It is the wound that a critical or a called shot leaves.
    pub wound: bool,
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
            Self::Wounded { .. } | Self::Physician(Finding::Struck { .. }) => {
                Tally { wound: true, ..none }
            }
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

    /// Whether it is one that only some rule system logs.
    pub fn belongs_to_a_system(&self) -> bool {
        matches!(
            self,
            Self::Vitality(_) | Self::Opposed(_) | Self::OldSchool(_) | Self::Physician(_)
        )
    }

    /// Round-by-round detail, which the log of a long wait leaves to its net change.
    pub fn is_routine(&self) -> bool {
        use Fact::*;
        !self.is_fateful()
            && !matches!(self, Checked { purpose, .. } if purpose.is_rally())
            && matches!(
                self,
                Bled { .. }
                    | Healed { .. }
                    | Damaged { .. }
                    | Checked { .. }
                    | Chanced { .. }
                    | AbilityDamage { .. }
                    | Vitality(VitalityFact::Hindered { .. })
            )
    }

    /// A roll that a life may turn on, which even the log of a long wait tells each time.
    pub fn is_fateful(&self) -> bool {
        match self {
            // A poison's or a disease's.
            Fact::Checked {
                purpose: Label::Save, test: Test::Save(Save::Fort), against, ..
            } => !against.is_empty(),
            fact => matches!(fact, Fact::Physician(Finding::Fought { .. })),
        }
    }

    /// Makes this fact tell of an `earlier` one too, and says whether it can.
    pub fn absorb(&mut self, earlier: &Self) -> bool {
        let (now, then) = match (self, earlier) {
            (
                Fact::Opposed(OpposedFact::Part { part, hp }),
                Fact::Opposed(OpposedFact::Part { part: same, hp: then }),
            ) if part == same => (hp, then),
            (
                Fact::OldSchool(OldSchoolFact::Herbs(now)),
                Fact::OldSchool(OldSchoolFact::Herbs(then)),
            )
            | (
                Fact::Vitality(VitalityFact::WoundPoints(now)),
                Fact::Vitality(VitalityFact::WoundPoints(then)),
            )
            | (Fact::TempHp(now), Fact::TempHp(then)) => (now, then),
            // Of the checks to stabilise and to wake, the last failure and the last success stand.
            (
                Fact::Checked { purpose, passed, .. },
                Fact::Checked { purpose: earlier, passed: same, .. },
            ) if purpose.is_rally() && purpose == earlier => return passed == same,
            (Fact::Gained { name, .. }, Fact::Gained { name: same, .. }) => return name == same,
            (
                Fact::Nursed(Nursing::Supplied { name, .. }),
                Fact::Nursed(Nursing::Supplied { name: same, .. }),
            ) => return name == same,
            (fact, earlier) => return fact == earlier,
        };
        now.0 = then.0;
        true
    }
}
