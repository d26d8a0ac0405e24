//! The one vocabulary in which wounds, conditions, traits and spells say what they do.

use serde::{Deserialize, Serialize};

use super::{
    Ability, Attack, DamageType, Dc, Harm, Physical, Remedy, Save, Severity, Site, Skill, Slug,
    Span, Trigger, words,
};
use crate::dice::Dice;

/// A lasting effect counts for as long as its source does, and is never written into a creature's
/// figures. An instant one happens when its source arrives, or when an `EachTurn` or a `When` says.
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
    /// As `Bonus`, to each of these skills.
    SkillBonus(BonusType, i32, Vec<Skill>),
    /// The score counts as 0, as a helpless creature's Dex does.
    ZeroScore(Ability),
    /// The score is divided by this.
    Divided(Ability, u8),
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
    /// Instant effects that happen at this moment of an attack.
    When(Trigger, Vec<Effect>),
    If(Circumstance, Vec<Effect>),
    /// Only for the attack that has these words in its name.
    With(Slug, Vec<Effect>),
    /// Wounds to the parts that it still has cost it no penalty.
    Unhindered,
    NoRegeneration,
    /// Fast healing of this many hit points a round.
    Mends(i32),
    /// Rest heals twice as much.
    RapidHealing,
    /// A bludgeoning blow of the first figure, or a slashing one of the second, breaks a bone.
    Brittle(i32, i32),

    // Lasting, on an attack.
    /// The plain weapon's threat range, this many times over.
    ThreatTimes(u8),
    /// The lowest roll that threatens and the multiplier, in place of the plain weapon's.
    Critical(u8, u8),
    /// Its criticals wound, however narrowly they hit.
    AlwaysWounds,
    Deals(DamageType),
    Subdues,
    /// Aiming a called shot is easier.
    Focus,
    IgnoresArmor,

    // Lasting, of armour. A place is a part, a kind of part or a specific target.
    /// A worn suit with this armour bonus.
    Suit(i32),
    /// The suit covers only the places that a `Covers` names.
    Patchy,
    /// An armour bonus against called shots at these places.
    Covers(i32, Vec<Slug>),
    /// A further penalty to called shots at these places.
    Screens(i32, Vec<Slug>),
    /// Damage reduction that nothing bypasses.
    Reduces(i32),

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
    /// Gain a condition for a time.
    For(Span, Slug),
    /// Gain one of a condition that stacks for every so many caster levels.
    Several(u8, Span, Slug),
    /// Use up the condition or the gear that is the cause.
    Spend,
    /// Damage that defences apply to.
    Hurt(Harm, DamageType),
    Weaken(Ability, Dice),
    Wound(Site, Severity, Physical),
    /// Bleed this many hit points a round, unless it already bleeds more.
    StartBleed(i32),
    AddBleed(i32),
    Die,
    Heal(Dice),
    Remedy(Remedy),
    /// Gain the damage dealt as temporary hit points.
    Leech,
    /// Stop bleeding, and stabilise.
    Staunch,
    /// Drop what the wounded part holds, and be disarmed if that is the weapon.
    LetGo,
    /// Roll where a dropped weapon lands.
    Scatter,

    // Instant, between two creatures.
    /// These happen to the foe, whose foe this creature then is.
    Foe(Vec<Effect>),
    /// These happen to an ally of the GM's choice.
    Ally(Vec<Effect>),
    Contest {
        test: Test,
        dc: Dc,
        #[serde(default)]
        pass: Vec<Effect>,
        #[serde(default)]
        fail: Vec<Effect>,
    },
    /// Roll once: every grade whose DC is met happens.
    Graded(Test, Vec<(i32, Vec<Effect>)>),
    /// These happen if the foe's CMB check meets the creature's CMD.
    Maneuver(Vec<Effect>),
    /// Make this attack on the foe, as many times as the dice say.
    Volley(Dice, Box<Attack>),
    /// Make this attack on the foe, adding the creature's own ranged bonus, and a point of damage
    /// for every so many caster levels.
    Ray(Box<Attack>, Option<u8>),
    /// The attack that is about to land is no more than a normal hit.
    Foil,
    /// The attack that is about to land does nothing.
    Deflect,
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
        /// The roll to confirm a critical.
        Confirm,
        /// How many natural rolls threaten.
        Threat,
        Multiplier,
        /// By how much a critical beats the AC, which decides its wound.
        Margin,
        /// The severity, in steps, of the wounds that it deals.
        Severity,
        SeverityTaken,
        CalledShots,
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
        VsPoison,
        VsDisease,
        /// Heal checks that are made on the creature.
        Treatment,
        /// Its Heal checks to treat a fracture.
        BoneSetting,
        /// The hit points that its cure spells restore.
        Cures,
        /// How many factor levels lower its DCs are, for a patient who has a wound.
        CareLevels,
        /// How many times its Wis modifier, in days, its treatment takes off a wound.
        Expedite,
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
        /// It has a Con score.
        Living,
        /// It is living, and has a head to lose.
        Headed,
        Bleeding,
        /// It has no armour, shield or natural armour.
        Unarmored,
        /// It is not immune to critical hits.
        Vital,
        MediumOrSmaller,
        /// It has fewer Hit Dice than its foe.
        Outranked,
        /// The foe's armour bonus is high enough to be taken for metal.
        FoeInMetal,
        /// The foe's armour bonus is high enough to be taken for medium or heavy armour.
        FoeInMail,
        /// The attack is a ranged one.
        Shooting,
        /// The attack is made with a weapon that can be dropped.
        Wielding,
        /// The attack deals physical damage.
        Solid,
        /// The rules in force have Torn Asunder's wounds.
        Wounds,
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
        Chart, Tie, HitPoints, Roll, Contest, SaveAgainstBleeding,
    }
}

impl Label {
    /// The label under which its faces are given. Both ways to stop failing take `@stabilize`.
    #[must_use]
    pub fn given_as(self) -> Self {
        if self == Self::SaveAgainstBleeding { Self::Stabilize } else { self }
    }
}
