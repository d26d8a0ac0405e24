//! The small words inside an [`Effect`](super::Effect): when, how hard, how long, how much, where.

use serde::{Deserialize, Serialize};

use super::{Ability, Duration, Slug, words};
use crate::dice::Dice;

words! {
    /// A moment of an attack. The other creature in it is the foe of the effects that follow.
    pub enum Trigger {
        // As the attacker.
        /// It is about to attack.
        Attacks,
        /// Its attack roll is a natural 1.
        Misfires,
        /// Its critical is confirmed, and no damage is rolled yet.
        Confirms,
        Hits,
        /// Every repeat of one attack has hit the same target, as both claws do before a rend.
        HitsWithAll,
        Crits,
        /// It has confirmed a natural 20.
        CritsOnTwenty,
        Sneaks,
        Fells,

        // As the target.
        /// A melee weapon has missed it.
        Parries,
        /// An attack is about to land.
        Targeted,
        /// A critical is about to land.
        Threatened,
        /// A bludgeoning critical is about to land.
        Crushed,
        /// Precision damage is about to land.
        Sneaked,
        Damaged,
        /// It has taken piercing or slashing damage.
        Cut,
        /// It has been hit in melee, unarmed or with a natural weapon.
        Touched,
        Critted,
        /// Damage has taken it below 0 hit points, or killed it.
        Felled,
    }
}

impl Trigger {
    /// Whether the weapon in the attack is the creature's own.
    pub fn is_attackers(self) -> bool {
        self <= Self::Fells
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Dc {
    Fixed(i32),
    /// The spell's.
    Spell,
    /// 10, half the foe's level, and its modifier in this ability.
    HalfLevel(Option<Ability>),
    /// 10 and the foe's base attack bonus.
    BaseAttack,
    /// 10 and the attack's bonus.
    AttackBonus,
    /// The foe's own roll of the same test.
    Opposed,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Span {
    Rounds(Dice),
    Minutes(Dice),
    /// So many of this unit.
    Of(Dice, Duration),
    /// This long for every so many caster levels.
    PerLevels(Duration, u8),
    /// For what is left of the condition that causes it.
    Remainder,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Harm {
    Roll(Dice),
    /// The attack's dice, and one and a half times the foe's Str modifier.
    Rend,
    /// The dice of the foe's slam.
    Slam,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Site {
    /// This part, or on a body without it, one that is rolled.
    Part(Slug),
    /// One of the specific targets, which has only a moderate grade.
    Spot(Slug),
    /// A rolled arm, leg, wing or tail.
    Limb,
}
