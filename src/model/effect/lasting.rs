//! Effects that count for as long as their source does.

use serde::{Deserialize, Serialize};

use crate::dice::Dice;
use crate::model::{
    Ability, Amount, BonusType, Circumstance, DamageType, Harm, Instant, Movement, Slug, Stat,
    Trigger, words,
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
    /// The score times a fraction. `0, 1` makes it 0, as a helpless creature's Dex is. No other
    /// takes it below 1, so `1, 100` makes it 1.
    Score(Ability, u8, u8),
    /// Speed times a fraction. `0, 1` stops that movement.
    Slow(Pace, u8, u8),
    /// Immunity to damage types, conditions or tags.
    Immune(Vec<Slug>),
    /// The conditions and spells that have one of these names or tags do nothing meanwhile.
    Suppress(Vec<Slug>),
    /// As `Suppress`, for only those that it was under already.
    Quell(Vec<Slug>),
    /// Half as much again from this type of damage.
    Vulnerable(DamageType),
    /// So much less from each blow of this type of energy. If its spell has points, what it stops
    /// comes off them, and the spell ends with the last.
    Resist(Slug, Amount),
    /// Damage reduction, which any of these bypasses. It uses up points as `Resist` does.
    Reduce(Amount, Vec<Slug>),
    /// So many sizes larger, or smaller if negative.
    Grow(i8),
    /// It can move in this way, at this speed unless its own is greater.
    Moves(Movement, i32),
    /// A shape's natural attacks, written as a Melee line with +0 for a primary one and -5 for a
    /// secondary one, and without Str. A shape whose gear melds can make no others.
    Natural(String),
    /// Its attacks deal this as well, which a critical does not multiply.
    Extra(Harm),
    /// Its attacks count as these against damage reduction. `"anything"` bypasses it all.
    Counts(Vec<Slug>),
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
    /// So much of the damage to this ability does not heal by rest, and goes when the time is up.
    Unhealed(Ability, i32),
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
        /// The attack deals lethal damage, whatever its line says.
        Lethal,
        /// No armour or shield bonus counts against the attack.
        PassesArmor,
        /// No miss chance counts against the attack.
        Seeking,
        /// A hit lands a second arrow as well.
        TwoArrows,
        /// A grab with this attack goes straight on to a swallow.
        Gulps,
        /// It has to hold its breath.
        Breathless,
        /// Aiming a called shot is easier.
        Focus,
        IgnoresArmor,
        /// The suit covers only the places that a `Covers` names.
        Patchy,
        /// It takes no actions, and can keep no hold.
        CannotAct,
        /// A charge is refused.
        NoCharge,
        /// Its attacks ignore concealment.
        TrueAim,
        /// Its spell's caster takes half of its damage.
        SharesWounds,
        /// A Reflex save for half leaves it unharmed. Under `Against`, that is of one type.
        Evades,
        /// The magic of its gear does nothing, as far as its stat block shows what that gives.
        Disenchanted,
        /// It rolls each d20 twice, and takes the better, or the worse.
        Lucky,
        Unlucky,
        /// The constant spell that its form names does nothing.
        Dispelled,
        /// Spells that are aimed at it fall on their caster, for as many levels as its points count.
        TurnsSpells,
        /// Poison waits in it, and takes its course afterwards.
        DelaysPoison,
        /// It sees the invisible.
        SeesInvisible,
        /// No illusion hides anything from it.
        TrueSight,
        /// It gains nothing from concealment or invisibility of its own.
        Outlined,
        /// An attack may strike one of the images that its points count.
        Images,
        /// It escapes this snare by Strength or Escape Artist, and not by CMB.
        Bound,
        /// It takes half of the damage. Under `Against`, that is of one type, or from an `"area"`.
        HalfDamage,
        /// Its negative levels cost it nothing.
        Undrained,
        /// The attack's criticals are no more than normal hits.
        PlainCriticals,
        /// Its threats are criticals without a roll.
        SureCriticals,
        /// It has another shape, so its `Grow` counts from Medium.
        Polymorphed,
        /// The armour that it wears gives it nothing.
        NoArmor,
        /// The shield that it holds gives it nothing.
        NoShield,
        /// Its natural armour gives it nothing.
        NoNaturalArmor,
        /// Its mild wounds cost it no penalty.
        Numb,
        /// A wounded eye costs it nothing on its skills.
        Sighted,
        /// The attack cannot be made.
        Unusable,
        /// When it attaches itself, it is to one limb.
        Latches,
        /// Its immunity to magic does not count. Under `Against`, that is for some spells.
        Exposed,
        /// Its maneuvers provoke nothing. Under `Against`, that is one kind.
        Practised,
        /// The attack's damage goes by Dex, where that is better than Str.
        DexDamage,
        /// An off hand has the whole of its Str.
        StrongOffHand,
        /// Two hands have twice its Str.
        StrongTwoHanded,
        /// The attack roll goes by Cha, where that is better.
        ChaAttack,
        /// The weapon counts as a light one.
        Light,
        /// A critical carries on to one more foe.
        Penetrates,
        /// It shares its next magical healing with another who has this.
        Twinned,
        /// A critical against it may fall on its `Scapegoat`.
        PassesCriticals,
        /// Unless it makes a Will save, it takes the criticals of whoever has put it under this.
        Scapegoat,
    }
}

words! {
    pub enum Rating {
        /// Attacks against the creature miss this often, in percent.
        Concealment,
        /// Likewise, for fog and the like, which true seeing does not pierce.
        Obscured,
        /// The creature's own attacks miss this often, in percent.
        MissChance,
        FastHealing,
        /// The plain weapon's threat range, this many times over.
        ThreatTimes,
        /// The weapon's dice are added this many more times, which a critical does not multiply.
        ExtraDice,
        /// The whole damage is rolled this many more times, as a critical rolls it.
        ExtraDamage,
        /// What is added to the weapon's enhancement bonus, against damage reduction.
        Enhancement,
        /// How many further foes a hit can carry on to.
        Cleaves,
        /// The armour bonus of a worn suit.
        Suit,
        SpellResistance,
        /// Spells below this level do nothing to it.
        Globe,
        /// Its spells with words fail this often, in percent.
        SpellFailure,
        /// Further attacks in a full attack, at its best bonus.
        ExtraAttacks,
        /// It moves no faster than this on foot.
        TopSpeed,
        /// Its attack rolls the dice of a weapon so many sizes larger.
        WeaponSize,
        /// Spells that are aimed at it alone fail this often, in percent.
        SpellsMiss,
        /// The DC for `escape` to end the condition.
        Escape,
        /// Criticals and sneak attacks against it fail this often, in percent.
        Fortification,
        Hardness,
        /// It stays on its feet down to so many hit points below 0.
        Endures,
        /// Its spells with gestures fail this often, in percent.
        GestureFailure,
        /// The DC of a concentration check for any spell.
        Distraction,
        /// The DC of a caster level check, without which a cure does nothing for it.
        Incurable,
        /// How many further foes a shot can go on to, as long as each one drops.
        Pierces,
        /// It needs no save against a gaze this often, in percent.
        AvoidsGazes,
    }
}

words! {
    /// Which of a creature's speeds something slows.
    pub enum Pace {
        All,
        /// Every speed but its flight.
        Afoot,
        Flight,
        Walk,
        Swim,
    }
}
