//! When an effect happens, and in what circumstances it counts.

use serde::{Deserialize, Serialize};

use crate::model::{Ability, Amount, BonusType, Flag, PartKind, Size, Slug, Span, words};

words! {
    /// A moment of an attack or of a turn.
    pub enum Trigger {
        // As the attacker.
        /// It is about to attack.
        Attacks,
        /// It has made an attack, or cast a spell at a foe.
        HasAttacked,
        /// It has made an attack roll or a maneuver.
        HasSwung,
        /// Its attack roll is a natural 1.
        Misfires,
        /// Its attack is about to land.
        Lands,
        /// Its confirmed critical has landed, even if only as a normal hit for `PlainCriticals`.
        Confirms,
        Hits,
        /// A second repeat of one attack has hit the same target, as a claw does before a rend.
        HitsWithAll,
        /// The weapons in its two hands have both hit the same target.
        HitsWithBoth,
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
        /// A foe's spell that fills no area and makes no attack is about to fall on it.
        Bespelled,
        /// A critical is about to land.
        Threatened,
        /// A bludgeoning critical is about to land.
        Crushed,
        /// Precision damage is about to land.
        Sneaked,
        Damaged,
        /// It has lost hit points to a blow.
        Hurt,
        /// It has taken piercing or slashing damage.
        Cut,
        /// It has been hit in melee, unarmed or with a natural weapon.
        Touched,
        Critted,
        /// It has been hit in melee.
        Struck,
        /// Damage has taken it below 0 hit points, or killed it.
        Felled,
        /// A grapple check has been made against it.
        Seized,
        /// A spell is about to reach it, whatever its resistance. `Against` has the spell's name.
        SpellReaches,

        // As the holder of the other creature.
        /// It has made a grapple check.
        Grapples,
        /// Its turn is ending.
        Holds,
        /// The turn of a creature inside it has begun.
        Digests,
        /// Its turn has begun.
        Clings,
        /// The turn of the creature that it holds is ending.
        Outlasts,
        /// It has taken or kept a pin.
        Pins,

        // By itself.
        TurnBegins,
        TurnEnds,
        /// It has rolled a save or a skill check.
        Tested,
        /// It has saved, or failed to, against a spell or a special, whose tags `Against` has.
        Saved,
        /// A box of its wound grid has been marked.
        Wounded,
        /// A cure has been cast on it.
        Cured,
        /// The condition that has this effect has ended, in whatever way.
        Ends,
        /// The wound that has this effect has just been dealt.
        Inflicted,
    }
}

impl Trigger {
    /// Whether the weapon in the attack is the creature's own.
    pub fn is_attackers(self) -> bool {
        self <= Self::Fells
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Circumstance {
    /// For the last of `Cases`.
    Always,
    All(Vec<Circumstance>),
    Any(Vec<Circumstance>),
    Not(Box<Circumstance>),
    /// This holds of the other creature.
    Other(Box<Circumstance>),
    /// The attack has these words in its name, or this type of damage, quality, rider or flag.
    With(Slug),
    /// The save, the blow or the maneuver has this tag.
    Against(Slug),
    /// The check that this follows was made by this much or more.
    MadeBy(i32),
    /// It is of this type, subtype or alignment, has this feature, sense, state or condition, or is
    /// `"hurt"`, `"burned"`, `"one-eyed"`, `"mindless"`, `"summoned"`, `"engulfing"` or an
    /// `"arcane-caster"`. Its gear, its prosthetics and its afflictions count too.
    /// `"evil-subtype"` and its like ask for the subtype, where the alignment will not do.
    Is(Slug),
    Has(Flag),
    /// The first is no more than the second.
    AtMost(Amount, Amount),
    /// The spell takes this form.
    Chosen(Slug),
    /// It is not the first of those whom a spell names.
    Secondary,
    /// The hit that carries this is a critical.
    Critical,
    /// It is the caster itself.
    Itself,
    /// Both of the creatures are this, or neither is.
    Alike(Slug),
    /// It is on the other creature's side.
    Friend,
    /// The other creature has hold of it.
    Held,
    /// It is at least so many sizes smaller than the other creature, or within a printed size.
    Smaller(i8),
    Conscious,
    /// It has a Con score.
    Living,
    /// It has a part of this kind.
    HasPart(PartKind),
    /// It is immune to this.
    Immune(Slug),
    /// The attack is the one that the spell was cast on.
    Imbued,
    /// The attack is against touch AC.
    Touching,
    /// Its score is no more than this, or it has none.
    ScoreAtMost(Ability, i32),
    /// It is of the other creature's type.
    Kindred,
    /// What was last dealt is at least this much.
    Dealt(i32),
    /// A fight is under way.
    Fighting,
    /// It is the only one whom a spell names.
    Alone,
    /// Damage and drain have used this ability up.
    Spent(Ability),
    /// The attack is a bane of the other creature's kind.
    Bane,
    Flies,
    Bleeding,
    MovesByTail,
    /// It has an attack that is not natural, or none that the program knows of.
    Armed,
    /// It has no armour, shield or natural armour.
    Unarmored,
    /// Its worn armour gives at least this bonus.
    Armor(i32),
    SizeAtMost(Size),
    /// It has fewer Hit Dice than the other creature.
    Outranked,
    /// The attack is a ranged one.
    Shooting,
    /// The attack is made with a weapon that can be dropped.
    Wielding,
    /// The attack deals physical damage.
    Solid,
    /// The rules in force grade a critical's wound by its margin.
    Wounds,
    /// The wound that the line names is on a part of this kind.
    On(PartKind),
    /// It wears a prosthetic for a part of this kind.
    Fitted(PartKind),
    /// No more than this time has passed since its `"death"`, since a part was `"severed"`, or
    /// since it came under a `"poison"` or the condition of this name.
    Since(Slug, Span),
    /// Its AC has a bonus of this type.
    Guarded(BonusType),
    /// The attack is made with a light weapon.
    Light,
    /// This is the first of its highest scores.
    Best(Ability),
    /// The check that this follows was a natural 1.
    Botched,
}
