//! Effects that happen once.

use crate::model::{
    Ability, AfflictionKind, Amount, Circumstance, Harm, Label, Physical, Severity, Slug, Span,
    Test, is_default, words,
};
use serde::{Deserialize, Serialize};
use serde_with::apply;

/// Each happens to one creature. The other creature is the caster or the user, or in an attack
/// whichever of the two this one is not.
#[apply(
    Option => #[serde(default, skip_serializing_if = "is_default")],
    Effects => #[serde(default, skip_serializing_if = "is_default")],
)]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Instant {
    /// These happen only in this circumstance.
    If(Circumstance, Vec<Instant>),
    /// A save or a check, by default against the DC of its spell or ability. What is in `half`
    /// happens either way, and is halved by success; evasion applies if it is a Reflex save.
    Check {
        test: Test,
        dc: Option<Amount>,
        roll: Option<Label>,
        half: Effects,
        pass: Effects,
        fail: Effects,
    },
    /// Roll d%: the first band whose upper end reaches the roll happens.
    Chance(Vec<(u8, Vec<Instant>)>),
    /// These happen so many times, with fresh dice.
    Repeat(Amount, Vec<Instant>),
    /// These happen to the other creature.
    Other(Vec<Instant>),
    /// These happen to an ally of the GM's choice.
    Ally(Vec<Instant>),
    /// The other creature attacks this one, at `total`, or else with its base attack, size and
    /// Dex or Str, and `plus`. A critical multiplies `damage`, and `hit` follows any hit.
    Attack {
        kind: Delivery,
        total: Option<Amount>,
        plus: Option<Amount>,
        damage: Option<Harm>,
        critical: Option<(u8, u8)>,
        hit: Effects,
    },
    /// These happen if the other creature's CMB check meets this one's CMD.
    Maneuver(Vec<Instant>),
    /// Damage. With a type, defences apply.
    Damage(Harm),
    /// Ability damage.
    Weaken(Ability, Amount),
    /// Starts a bleed, unless it already bleeds more.
    Bleed(Amount),
    /// Adds this much to its bleed.
    BleedMore(Amount),
    /// It dies.
    Die,
    /// The affliction of this name takes hold, without a save.
    Infect(Slug),
    /// A wound that needs no critical, under rules that have such wounds.
    Wound(Site, Severity, Physical),
    /// It drops what the wounded part holds, or else its weapon, and is disarmed if that is its weapon.
    Drop,
    /// Gains a condition, until it is cleared or its usual time is up.
    Gain(Slug),
    /// Gains a condition for a time.
    For(Span, Slug),
    /// Gains so many of a condition that stacks, for a time.
    Several(Amount, Span, Slug),
    /// Uses up one of the condition, or the piece of gear, that is the cause.
    Spend,
    /// Hit points that come by no magic.
    Heal(Amount),
    /// A cure spell: its usual hit points, and those that are left when it closes a mild, a
    /// moderate or a serious wound. It cannot close one for which it lists nothing.
    Cure(Amount, Vec<Amount>),
    /// Temporary hit points, for a time or `None`.
    Temporary(Amount, Option<Span>),
    /// Gives back this much of a loss, or with `None` all of it.
    Restore(Loss, Option<Amount>),
    /// Stops bleeding, and stabilises.
    Staunch,
    /// Ends these conditions. `"poison"` and `"disease"` are every affliction of that kind.
    Lift(Vec<Slug>),
    /// Ends each affliction of this kind on a caster level check against its DC.
    Dispel(AfflictionKind),
    /// Helps a wound, or a lost part.
    Mend(Mending),
    /// What this spell does at this caster level.
    Cast(Slug, i32),
    /// The attack that is about to land is no more than a normal hit.
    Foil,
    /// The attack that is about to land does nothing.
    Deflect,
    /// Says this in the log.
    Tell(String),
}

/// A list that may be left out.
type Effects = Vec<Instant>;

words! {
    /// How an attack that is on no sheet is made. A ray and a touch are against touch AC.
    pub enum Delivery { Ray, Touch, Ranged, Melee }
}

words! {
    pub enum Loss {
        Nonlethal,
        /// An amount comes off the worst.
        AbilityDamage,
        /// An amount is how many abilities, the worst first.
        AbilityDrain,
        NegativeLevels,
        /// An amount makes exhaustion fatigue, or else ends fatigue.
        Fatigue,
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mending {
    /// Healing that counts only against a wound's blow.
    Knit(Amount),
    /// As `Knit` for a broken bone, which with `None` simply closes.
    KnitBone(Option<Amount>),
    /// Halves the time that a wound has left.
    Hasten,
    /// A wound will close without a scar.
    Scarless,
    /// Scars lose this much of their penalty.
    FadeScars(Amount),
    /// One lost part is back, and still has to heal.
    Reattach,
    /// Every lost part is back and whole.
    Regrow,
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

impl Instant {
    /// An effect that this save halves.
    pub fn half(save: impl Into<Test>, dc: Option<Amount>, effect: Self) -> Self {
        let (half, pass, fail) = (vec![effect], Vec::new(), Vec::new());
        Self::Check { test: save.into(), dc, roll: None, half, pass, fail }
    }

    /// Effects that this save negates.
    pub fn unless(save: impl Into<Test>, dc: Option<Amount>, fail: Vec<Self>) -> Self {
        let (half, pass) = (Vec::new(), Vec::new());
        Self::Check { test: save.into(), dc, roll: None, half, pass, fail }
    }

    /// The effects that this one holds.
    pub fn inner(&self) -> Vec<&Self> {
        match self {
            Self::If(_, all) | Self::Repeat(_, all) | Self::Other(all) | Self::Ally(all) => {
                all.iter().collect()
            }
            Self::Maneuver(all) | Self::Attack { hit: all, .. } => all.iter().collect(),
            Self::Check { half, pass, fail, .. } => half.iter().chain(pass).chain(fail).collect(),
            Self::Chance(bands) => bands.iter().flat_map(|(_, all)| all).collect(),
            _ => Vec::new(),
        }
    }
}
