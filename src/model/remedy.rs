//! The healing words of an [`Effect`](super::Effect).

use serde::{Deserialize, Serialize};

use super::{Ability, Duration, MaladyKind, Slug, Span};
use crate::dice::Dice;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Remedy {
    /// A cure spell: its usual hit points, and those that are left when it closes a mild, a
    /// moderate or a serious wound. It cannot close one for which it lists nothing.
    Cure(Amount, Vec<Amount>),
    /// Hit points that come by no magic.
    Restore(Amount),
    /// Hit points that come with one of this condition each, for a time.
    Borrow(Dice, Span, Slug),
    /// Takes this much off the nonlethal tally, or with `None` all of it.
    Soothe(Option<Dice>),
    Temporary(i32, Duration),
    /// Healing that counts only against a wound's blow.
    Knit(Amount),
    /// As `Knit` for a broken bone, which without an amount simply closes.
    KnitBone(Option<Amount>),
    /// Halves the time that a wound has left.
    Hasten,
    /// A wound will close without a scar.
    Scarless,
    /// Scars lose a point of their penalty for every two caster levels.
    FadeScars,
    /// One lost part is back, with a moderate wound.
    Reattach,
    /// Every lost part is back and whole.
    Regrow,
    Lift(Vec<Slug>),
    /// Exhaustion becomes fatigue, and fatigue ends.
    Refresh,
    /// Heals this much of the worst ability damage, or with `None` all of every ability's.
    Strengthen(Option<Dice>),
    /// Restores this many drained abilities, the worst first, and all negative levels.
    Undrain(u8),
    Purge(MaladyKind),
    /// As `Purge`, on a caster level check against each affliction's DC.
    Dispel(MaladyKind),
    /// The affliction of this name takes hold, without a save.
    Infect(Slug),
    /// What this spell does at this caster level.
    Cast(Slug, i32),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Amount {
    Roll(Dice),
    /// Dice, and the caster level up to a cap.
    PlusLevel(Dice, i32),
    /// So many for each caster level, up to a cap on the whole.
    PerLevel(i32, i32),
    /// One roll, times the creature's Hit Dice.
    PerHitDie(Dice),
    /// The creature's Con modifier this many times for each Hit Die.
    ConPerHitDie(i32),
    Modifier(Ability),
}
