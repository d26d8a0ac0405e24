//! The one vocabulary in which wounds, conditions, traits and spells say what they do.

use serde::{Deserialize, Serialize};

use super::{Ability, DamageType, Save, Skill, Slug, words};
use crate::dice::Dice;

/// A lasting effect counts for as long as its source does, and is never written into a creature's
/// figures. An instant one happens when its source arrives, or when an `EachTurn` says.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Effect {
    // Lasting.
    /// An untyped bonus or penalty.
    Modify(i32, Vec<Stat>),
    /// A bonus or penalty that does not stack with others of its type.
    Bonus(BonusType, i32, Vec<Stat>),
    /// An untyped bonus or penalty to each of these skills.
    Skills(i32, Vec<Skill>),
    /// The score counts as 0, as a helpless creature's Dex does.
    ZeroScore(Ability),
    /// No Dex or dodge bonus to AC.
    NoDex,
    /// Speed times a fraction. None of it, `0` over `1`, stops that movement.
    Slow(Pace, u8, u8),
    /// Attacks against the creature miss this often, in percent.
    Concealed(u8),
    /// The creature's own attacks miss this often, in percent.
    Misses(u8),
    Immune(Vec<Slug>),
    Vulnerable(DamageType),
    /// Hit points lost at the start of each turn. Only the worst bleed counts.
    Bleed(Dice),
    /// The wounded part can make no attack.
    Useless,
    /// Everything that this condition does.
    As(Slug),
    /// What the program cannot apply, shown to the GM at the start of the creature's turn.
    Remind(String),
    /// Instant effects that happen at the start of each of the creature's turns.
    EachTurn(Vec<Effect>),
    If(Circumstance, Vec<Effect>),

    // Instant.
    /// Roll, and suffer `fail` on a failure.
    Check {
        roll: Label,
        test: Test,
        dc: i32,
        fail: Vec<Effect>,
    },
    /// Roll d%: the first band whose upper end reaches the roll happens.
    Chance(Vec<(u8, Vec<Effect>)>),
    /// Gain a condition until it is cleared.
    Gain(Slug),
    Damage(Dice),
    /// Damage with the creature's own Str modifier on top.
    OwnBlow(Dice),
    /// Lose the maximum of the dice of the weapon that dealt the wound.
    BaseDamage,
    /// Die in as many rounds as the Con modifier, unless the wound closes.
    Countdown,
    /// The wounded part is lost.
    Sever,
    /// The wound bleeds at least this much.
    Bleeds(BloodLoss),
    /// Say this in the log.
    Tell(String),
    /// Roll how many of these are lost with the wound: fingers, teeth.
    Lose(Dice, String),
}

words! {
    /// What a modifier changes.
    pub enum Stat {
        Ac,
        AcVsMelee,
        AcVsRanged,
        /// The Dex bonus to AC, which a penalty takes no lower than nothing.
        DexToAc,
        Attack,
        MeleeAttack,
        RangedAttack,
        /// Attacks made with the wounded part.
        PartAttack,
        Damage,
        Cmb,
        Cmd,
        Init,
        Saves,
        Fort,
        Ref,
        Will,
        Skills,
        AbilityChecks,
        Speed,
        Str, Dex, Con, Int, Wis, Cha,
    }
}

impl From<Ability> for Stat {
    fn from(ability: Ability) -> Self {
        [Self::Str, Self::Dex, Self::Con, Self::Int, Self::Wis, Self::Cha][ability as usize]
    }
}

impl From<Save> for Stat {
    fn from(save: Save) -> Self {
        [Self::Fort, Self::Ref, Self::Will][save as usize]
    }
}

words! {
    pub enum BonusType {
        Alchemical, Armor, Circumstance, Competence, Cover, Deflection, Dodge, Enhancement,
        Insight, Luck, Morale, Natural, Profane, Racial, Resistance, Sacred, Shield, Size,
    }
}

words! {
    /// Which of a creature's speeds something slows.
    pub enum Pace { All, Afoot, Flight }
}

words! {
    pub enum Circumstance {
        MovesByTail,
        /// It has an attack that is not natural, or none that the program knows of.
        Armed,
        Conscious,
    }
}

words! {
    pub enum BloodLoss { Mild, Moderate, Heavy }
}

/// What is added to a d20.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Test {
    Save(Save),
    Ability(Ability),
    Skill(Skill),
}

words! {
    /// What a roll is for. `@label=3,5` on a command gives its faces.
    pub enum Label {
        Initiative, Attack, Confirm, Damage, Location, Bleed, Stabilize, Healing, Scar, Save,
        Chance, Duration, Shock, Grip, Act, Aim, FumbleCheck, Fumble, Check, Defense, Threat,
        Chart, Tie, HitPoints, Roll,
    }
}
