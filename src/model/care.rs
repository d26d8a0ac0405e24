//! What the weeks between fights keep: care, scars, afflictions and the history of wounds.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_with::apply;

use super::{
    Ability, Clock, CreatureId, D20, Duration, Injury, Instant, Moment, Save, Slug, is_default,
    words,
};
use crate::dice::Dice;

/// How far above the least DC a healer declares that they aim: 0 to 3, in steps of 5.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "i32", into = "i32")]
pub struct FactorLevel(u8);

impl FactorLevel {
    pub const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    pub fn get(self) -> u8 {
        self.0
    }
}

impl TryFrom<i32> for FactorLevel {
    type Error = String;

    fn try_from(level: i32) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|&it| i32::from(it) == level);
        known.ok_or_else(|| "level must be from 0 to 3".into())
    }
}

impl From<FactorLevel> for i32 {
    fn from(level: FactorLevel) -> Self {
        level.0.into()
    }
}

/// Who makes a Heal check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Medic {
    Creature(CreatureId),
    /// Somebody who is not in the encounter, with their bonus if it was given.
    Other(Option<i32>),
}

impl Medic {
    pub fn creature(self) -> Option<CreatureId> {
        match self {
            Self::Creature(id) => Some(id),
            Self::Other(_) => None,
        }
    }
}

/// Long-term care, which goes on through every rest until it is called off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tending {
    pub by: Medic,
    pub level: FactorLevel,
}

/// The wait or the rest that a creature has just had, which the next of the same kind continues.
#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Repose {
    pub resting: bool,
    /// How long it has gone on.
    pub unbroken: Duration,
    /// How much of that has yet to count as a day or a night.
    pub awake: Duration,
}

/// What has been done for one wound.
#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WoundCare {
    pub dressed: bool,
    /// Whether the one attempt to treat it succeeded, once that has been made.
    pub treated: Option<bool>,
    pub hastened: bool,
    pub scarless: bool,
    /// Healing that has been set against its blow.
    pub knit: i32,
}

/// A wound that has closed.
#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OldWound {
    #[serde_with(skip_apply)]
    pub part: Slug,
    #[serde_with(skip_apply)]
    pub injury: Injury,
    pub taken: Clock,
    pub closed: Clock,
    /// What its scar takes off Charisma skills. Without a scar, nothing.
    pub scar: u8,
}

words! {
    pub enum AfflictionKind { Poison, Disease, Curse }
}

impl AfflictionKind {
    /// What one who has it is.
    pub fn victim(self) -> &'static str {
        match self {
            Self::Poison => "poisoned",
            Self::Disease => "diseased",
            Self::Curse => "cursed",
        }
    }
}

/// The course of a poison or a disease.
#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Course {
    #[serde_with(skip_apply)]
    pub kind: AfflictionKind,
    #[serde_with(skip_apply)]
    pub save: Save,
    #[serde_with(skip_apply)]
    pub dc: i32,
    /// So many of this unit pass before it first strikes.
    pub onset: Option<(Dice, Duration)>,
    #[serde_with(skip_apply)]
    pub every: Duration,
    /// How many more times it strikes, where that is limited.
    pub times: Option<u16>,
    /// The saves in a row that end it.
    pub cure: Option<u16>,
    /// Once it has taken hold it allows no save.
    pub relentless: bool,
    pub effects: Vec<Instant>,
    /// What it does after it has struck once, where that differs.
    pub later: Vec<Instant>,
}

impl Course {
    pub const MOST_TIMES: u16 = 1_000;

    /// One that has no effects yet. What strikes more often than daily is taken for a poison.
    pub fn new(save: Save, dc: i32, every: Duration) -> Self {
        let kind =
            if every < Duration::DAY { AfflictionKind::Poison } else { AfflictionKind::Disease };
        let (onset, times, cure, effects, later) = Default::default();
        Self { kind, save, dc, onset, every, times, cure, relentless: false, effects, later }
    }
}

/// A poison or a disease that a creature has.
#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Affliction {
    #[serde_with(skip_apply)]
    pub name: Slug,
    #[serde_with(skip_apply)]
    pub course: Course,
    pub began: Clock,
    #[serde_with(skip_apply)]
    pub next: Moment,
    /// Saves made in a row.
    pub saves: u16,
    /// A healer's treatment helps with the next save.
    pub treated: bool,
    /// The damage that it has done to each ability, which rest does not heal while it lasts.
    /// Older saves did not count it.
    pub dealt: Option<BTreeMap<Ability, i32>>,
}

/// What the log says of care.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Nursing {
    /// How the DC of the Heal check that follows came about.
    Difficulty(Vec<(Slug, i32)>),
    Tended(Option<FactorLevel>),
    /// It is tended, under rules that have no levels of care.
    InCare,
    Dressed {
        part: Slug,
    },
    Treated {
        name: Slug,
    },
    /// A wound will now close at another time.
    Hastened {
        part: Slug,
        heals: Clock,
    },
    Knitting {
        part: Slug,
        knit: i32,
        blow: i32,
    },
    Scarred {
        part: Slug,
        roll: D20,
        penalty: u8,
    },
    ScarsFaded {
        penalty: u8,
    },
    PartRestored {
        part: Slug,
    },
    Fitted {
        part: Slug,
        prosthetic: Option<Slug>,
    },
    Soothed {
        nonlethal: i32,
    },
    Supplied {
        name: Slug,
        doses: i32,
    },
    Afflicted {
        name: Slug,
        onset: Option<Duration>,
    },
    Dosed {
        name: Slug,
        dc: i32,
    },
    /// A caster level check against an affliction.
    Dispelled {
        name: Slug,
        roll: D20,
        dc: i32,
    },
    Rid {
        name: Slug,
        at: Clock,
    },
}
