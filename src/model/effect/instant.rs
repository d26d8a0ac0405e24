//! Effects that happen once.

use serde::{Deserialize, Serialize};
use serde_with::apply;

use crate::model::{
    Ability, AfflictionKind, Amount, Circumstance, Grip, Harm, Label, Lasting, Maneuver, Physical,
    Severity, Slug, Span, Test, is_default, words,
};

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
    /// The first of these whose circumstance holds happens.
    Cases(Vec<(Circumstance, Vec<Instant>)>),
    /// A save or a check: by default the save of its spell or special, against its DC.
    /// What is in `half`
    /// happens either way, and is halved by success; evasion applies if it is a Reflex save.
    /// A Heal check is the other creature's, and is made on this one.
    Check {
        test: Option<Test>,
        dc: Option<Amount>,
        roll: Option<Label>,
        half: Effects,
        pass: Effects,
        fail: Effects,
    },
    /// Roll d%: the first band whose upper end reaches the roll happens. Bands that count
    /// 1, 2, 3 and so on are the faces of a die of that many sides.
    Chance(Vec<(u8, Vec<Instant>)>),
    /// These happen so many times in a hundred.
    Odds(Amount, Vec<Instant>),
    /// These happen so many times, with fresh dice, which an area's targets share.
    Repeat(Amount, Vec<Instant>),
    /// These happen with their amounts halved.
    Halved(Vec<Instant>),
    /// These happen to the other creature.
    Other(Vec<Instant>),
    /// These happen to an ally of the GM's choice.
    Ally(Vec<Instant>),
    /// The other creature attacks this one, at `total`, or else with its base attack, size and
    /// Dex or Str, and `plus`. A critical multiplies `damage`, and `hit` follows any hit.
    /// Without `damage`, a spell's critical doubles the damage or negative levels in `hit`.
    /// One whose damage is `unwielded` takes none of the other creature's modifiers.
    Attack {
        kind: Delivery,
        total: Option<Amount>,
        plus: Option<Amount>,
        damage: Option<Harm>,
        critical: Option<(u8, u8)>,
        hit: Effects,
        miss: Effects,
    },
    /// The other creature's CMB check, or one at `total`, against this one's CMD. With nothing in
    /// `pass`, success does what that kind of maneuver does.
    Maneuver { kind: Option<Maneuver>, total: Option<Amount>, pass: Effects, fail: Effects },
    /// The other creature has hold of this one.
    Hold(Grip),
    /// What a special's own figures say: its save, damage, condition, affliction and attacks.
    Printed,
    /// Damage. With a type, defences apply. Of `half-divine` damage only half has the type, and
    /// all that is `pooled` in a `Repeat` lands as one blow at its end. What is `festering` cannot be
    /// healed while the condition or the affliction that deals it lasts.
    Damage(Harm),
    /// Its `"weapon"`, `"armor"` or `"shield"` takes this damage, as from a sunder. Damage that
    /// counts as `anything` meets only the hardness that magic gives.
    Smash(Slug, Harm),
    /// Ability damage.
    Weaken(Ability, Amount),
    /// Ability drain.
    Drain(Ability, Amount),
    /// Negative levels.
    Enervate(Amount),
    /// Starts a bleed, unless it already bleeds more.
    Bleed(Amount),
    /// Adds this much to its bleed.
    BleedMore(Amount),
    /// It dies.
    Die,
    /// It leaves the fight for another plane. A summoned creature vanishes.
    Banish,
    /// It is alive again, with this many hit points.
    Raise(Amount),
    /// It regains this many hit points though it is dead, and lives if they are enough.
    Revive(Amount),
    /// The affliction of this name takes hold, without a save. From a spell it has no onset.
    Infect(Slug),
    /// A wound that needs no critical, under rules that have such wounds.
    Wound(Site, Severity, Physical),
    /// It drops what the wounded part holds, or else its weapon, and is disarmed if that is its weapon.
    Drop,
    /// Comes under the lasting effects of the spell or the special itself: for its duration and
    /// with its points, unless others are given, and in one `form` of it if it has several.
    Begin { form: Option<Slug>, lasts: Option<Span>, points: Option<Amount> },
    /// Gains a condition, until it is cleared or its usual time is up.
    Gain(Slug),
    /// Gains a condition for a time.
    For(Span, Slug),
    /// Gains so many of a condition that stacks, for a time.
    Several(Amount, Span, Slug),
    /// Comes under these lasting effects for a time, by the name of their cause.
    Under(Span, Vec<Lasting>),
    /// Each of these that the other creature has put it under lasts so much longer.
    Prolong(Span, Vec<Slug>),
    /// Uses up the condition that is the cause, or one of its points, or the piece of gear.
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
    /// Ends these conditions, afflictions or prosthetics. `"poison"` and `"disease"` are all of that kind,
    /// and one who was `"stable"` is dying again. A tag is each harmful spell that has it, and
    /// `"spell"` is every spell that lasts.
    Lift(Vec<Slug>),
    /// Ends each affliction of this kind on a caster level check against its DC.
    Dispel(AfflictionKind),
    /// Ends up to so many spells on one caster level check, for which any points stand in for the
    /// level. With tags, it makes a check against each harmful spell that has one of them.
    Break(Amount, Vec<Slug>),
    /// A new save, with this morale bonus, against each spell that the named condition quells and whose
    /// caster is of this kind. Success gives that condition for the remainder.
    Defy(u8, Circumstance, Slug),
    /// Helps a wound, or a lost part.
    Mend(Mending),
    /// What this spell, ability or remedy does at this caster level. At level 0 it is the other
    /// creature's doing, and has the level of its cause.
    Cast(Slug, i32),
    /// What the other creature's special of this name does, with its own figures and at no cost.
    Own(Slug),
    /// The chosen spell, with this one's caster and DC, at so many percent: of its damage, or
    /// else of a chance that it works.
    Mimic(u8),
    /// It has a spent prepared spell again, for a use of this special for each so many of the spell's levels.
    Recall(Slug, u8),
    /// A concentration check against what was last dealt, to keep the spell that it is concentrating on.
    Concentrate,
    /// The spell that it was concentrating on ends, or begins the time by which it outlasts that.
    StopConcentrating,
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
    pub enum Delivery {
        Ray, Touch, Ranged, Melee,
        /// Its maker's first melee weapon flies out, with its own damage. Size and enhancement add to `total`.
        Hurled,
    }
}

words! {
    pub enum Loss {
        Nonlethal,
        /// An amount comes off the worst.
        AbilityDamage,
        /// An amount is how many abilities, the worst first.
        AbilityDrain,
        NegativeLevels,
        /// The negative levels that its conditions could give back as they end. It takes no amount.
        TemporaryLevels,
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
    /// The end of short-term care by the other creature, at the level of its cause.
    Care,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Site {
    /// This part, or on a body without it, one that is rolled.
    Part(Slug),
    /// One of the specific targets, which has only a moderate grade.
    Spot(Slug),
    /// A rolled arm, leg, wing or tail.
    Limb,
    /// The limb that the other creature has hold of, or else a rolled one. It brings no shock.
    Held,
}

impl Instant {
    /// An effect that this save halves.
    pub fn half(save: impl Into<Test>, dc: Option<Amount>, effect: Self) -> Self {
        let (half, pass, fail) = (vec![effect], Vec::new(), Vec::new());
        Self::Check { test: Some(save.into()), dc, roll: None, half, pass, fail }
    }

    /// Effects that this save negates.
    pub fn unless(save: impl Into<Test>, dc: Option<Amount>, fail: Vec<Self>) -> Self {
        let (half, pass) = (Vec::new(), Vec::new());
        Self::Check { test: Some(save.into()), dc, roll: None, half, pass, fail }
    }

    /// Effects that the save of their spell or special halves, and those that it negates.
    pub fn unless_saved(half: Vec<Self>, fail: Vec<Self>) -> Self {
        Self::Check { test: None, dc: None, roll: None, half, pass: Vec::new(), fail }
    }

    /// The die that a `Chance` with these bands rolls.
    pub fn sides(bands: &[(u8, Vec<Self>)]) -> usize {
        let counts_up = bands.iter().zip(1..).all(|(band, face)| usize::from(band.0) == face);
        if counts_up && bands.len() > 2 { bands.len() } else { 100 }
    }

    /// Whether it can bring back the dead.
    pub fn raises(&self) -> bool {
        self.has(|it| matches!(it, Self::Raise(_) | Self::Revive(_)))
    }

    /// Whether it can take hit points or levels, which a critical doubles.
    pub fn harms(&self) -> bool {
        self.has(|it| matches!(it, Self::Damage(_) | Self::Enervate(_)))
    }

    /// Whether it can call for an attack roll.
    pub fn attacks(&self) -> bool {
        self.has(|it| matches!(it, Self::Attack { .. }))
    }

    /// Whether it can call for a melee touch.
    pub fn touches(&self) -> bool {
        self.has(|it| matches!(it, Self::Attack { kind: Delivery::Touch, .. }))
    }

    /// Whether it is `wanted`, or holds one that is.
    pub fn has(&self, wanted: fn(&Self) -> bool) -> bool {
        self.find(&|it| wanted(it).then_some(())).is_some()
    }

    /// The first thing that `read` finds in it, or in the effects that it holds at any depth.
    pub fn find<T>(&self, read: &impl Fn(&Self) -> Option<T>) -> Option<T> {
        read(self).or_else(|| self.inner().into_iter().find_map(|it| it.find(read)))
    }

    /// The effects that this one holds.
    pub fn inner(&self) -> Vec<&Self> {
        match self {
            Self::If(_, all) | Self::Repeat(_, all) | Self::Other(all) | Self::Ally(all) => {
                all.iter().collect()
            }
            Self::Halved(all) | Self::Odds(_, all) => all.iter().collect(),
            Self::Maneuver { pass, fail, .. } | Self::Attack { hit: pass, miss: fail, .. } => {
                pass.iter().chain(fail).collect()
            }
            Self::Cases(cases) => cases.iter().flat_map(|(_, all)| all).collect(),
            Self::Check { half, pass, fail, .. } => half.iter().chain(pass).chain(fail).collect(),
            Self::Chance(bands) => bands.iter().flat_map(|(_, all)| all).collect(),
            _ => Vec::new(),
        }
    }
}
