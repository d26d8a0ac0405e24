//! Rolls, as the log keeps them.

use serde::{Deserialize, Serialize};

use super::{Ability, Peril, Save, Skill, words};

/// A d20 and what was added to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct D20 {
    pub face: i32,
    pub bonus: i32,
}

impl D20 {
    /// A player's total, of whose die nothing is known. It is no natural 1 or 20, and no threat.
    pub fn totalling(total: i32) -> Self {
        Self { face: 0, bonus: total }
    }

    pub fn has_die(self) -> bool {
        self.face != 0
    }

    pub fn total(self) -> i32 {
        self.face.saturating_add(self.bonus)
    }

    /// The chance that a d20 with this bonus meets the target. With `naturals`, it `beats` it.
    pub fn chance(bonus: i32, target: i32, naturals: bool) -> f64 {
        let rolls = (1..=20).map(|face| Self { face, bonus });
        rolls.filter(|it| if naturals { it.beats(target) } else { it.total() >= target }).count()
            as f64
            / 20.0
    }

    /// Whether it succeeds as an attack or a save does, on which a 1 fails and a 20 succeeds.
    pub fn beats(self, target: i32) -> bool {
        self.face == 20 || (self.face != 1 && self.total() >= target)
    }
}

/// An attack roll: made here, or announced by a player as a total.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ToHit {
    Rolled(D20),
    Announced(i32),
    Automatic,
}

impl ToHit {
    /// Whether it meets an AC or a CMD.
    pub fn beats(self, target: i32) -> bool {
        match self {
            Self::Rolled(roll) => roll.beats(target),
            Self::Announced(total) => total >= target,
            Self::Automatic => true,
        }
    }
}

/// What an attack roll had to meet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Versus {
    #[default]
    Ac,
    /// The target's defence roll.
    Defense,
    Dc,
    /// The player has settled it with the GM.
    Nothing,
}

/// What is added to a d20.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Test {
    Save(Save),
    Ability(Ability),
    Skill(Skill),
    /// A saving throw that has a number of its own to reach, in place of a DC.
    Against(Peril),
}

impl From<Save> for Test {
    fn from(save: Save) -> Self {
        Self::Save(save)
    }
}

words! {
    /// What a roll is for. `@label=3,5` on a command gives its faces.
    pub enum Label {
        Initiative, Attack, Confirm, Damage, Location, Bleed, Stabilize, Healing, Scar, Save,
        Chance, Duration, Shock, Grip, Act, Aim, FumbleCheck, Fumble, Check, Defense, Threat,
        Chart, Tie, HitPoints, Roll, Contest, SaveAgainstBleeding, Recharge, Maneuver, Resistance,
        Concentration, Wake, Recover,
    }
}

impl Label {
    /// The label under which its faces are given. Every check of the fallen takes `@stabilize`.
    #[must_use]
    pub fn given_as(self) -> Self {
        if self == Self::SaveAgainstBleeding || self.is_rally() { Self::Stabilize } else { self }
    }

    /// It is one of the Con checks that a creature makes below 0 hit points.
    pub fn is_rally(self) -> bool {
        matches!(self, Self::Stabilize | Self::Wake | Self::Recover)
    }
}
