//! Effects that count for as long as their source does.

use serde::{Deserialize, Serialize};

use crate::dice::Dice;
use crate::model::{
    Ability, Amount, BonusType, Circumstance, DamageType, Instant, Slug, Stat, Trigger, words,
};

/// Never written into a creature's figures: they are worked out afresh from all that bears on it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lasting {
    /// An untyped bonus or penalty. `Skills` is another name for it.
    #[serde(alias = "Skills")]
    Modify(Amount, Vec<Stat>),
    /// A bonus or penalty that does not stack with others of its type.
    Bonus(BonusType, Amount, Vec<Stat>),
    /// Something that is simply so.
    Has(Flag),
    /// A figure of which only the greatest counts.
    Rated(Rating, Amount),
    /// The score times a fraction. `0, 1` makes it 0, as a helpless creature's Dex is.
    Score(Ability, u8, u8),
    /// Speed times a fraction. `0, 1` stops that movement.
    Slow(Pace, u8, u8),
    /// Immunity to damage types, conditions or tags.
    Immune(Vec<Slug>),
    /// Half as much again from this type of damage.
    Vulnerable(DamageType),
    /// Hit points lost at the start of each turn. Only the worst bleed counts.
    Bleed(Dice),
    /// Everything that this condition does.
    As(Slug),
    /// Shown to the GM at the start of the creature's turn.
    Remind(String),
    /// Instant effects that happen at this moment.
    When(Trigger, Vec<Instant>),
    /// These count only in this circumstance.
    If(Circumstance, Vec<Lasting>),
    /// A bludgeoning blow of the first figure, or a slashing one of the second, breaks a bone.
    Brittle(i32, i32),
    /// The lowest roll that threatens and the multiplier, in place of the plain weapon's.
    Critical(u8, u8),
    /// The attack deals this type of damage in place of its own.
    Deals(DamageType),
    /// An armour bonus against called shots at these parts, kinds of part or specific targets.
    Covers(i32, Vec<Slug>),
    /// A further penalty to called shots at these places.
    Screens(i32, Vec<Slug>),
}

words! {
    pub enum Flag {
        /// No Dex or dodge bonus to AC.
        NoDex,
        /// The wounded part can make no attack.
        Useless,
        /// Wounds to the parts that it still has cost it no penalty.
        Unhindered,
        NoRegeneration,
        /// Rest heals twice as much.
        RapidHealing,
        /// Its criticals wound, however narrowly they hit.
        AlwaysWounds,
        /// The attack deals nonlethal damage.
        Subdues,
        /// Aiming a called shot is easier.
        Focus,
        IgnoresArmor,
        /// The suit covers only the places that a `Covers` names.
        Patchy,
    }
}

words! {
    pub enum Rating {
        /// Attacks against the creature miss this often, in percent.
        Concealment,
        /// The creature's own attacks miss this often, in percent.
        MissChance,
        FastHealing,
        /// The plain weapon's threat range, this many times over.
        ThreatTimes,
        /// The armour bonus of a worn suit.
        Suit,
        /// Its land speed is no more than this.
        TopSpeed,
    }
}

words! {
    /// Which of a creature's speeds something slows.
    pub enum Pace { All, Afoot, Flight }
}
