//! The small facts inside an event: how damage came about, and what is left to the GM.

use serde::{Deserialize, Serialize};

use super::{Reduction, Slug};
use crate::dice::Dice;

/// One step in working out an amount of damage.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Note {
    /// The rule or the circumstance that deals it.
    From(Slug),
    Rolled(Dice),
    Plus(Dice),
    /// It is the most that these dice can show.
    Most(Dice),
    RaisedTo(Dice),
    /// It was the first figure, and is multiplied by the second over the third.
    Scaled(i32, i32, i32),
    /// It was the first figure, and has the second added.
    Added(i32, i32),
    /// It was this much, until the creature's immunity, evasion or the like changed it.
    Met(i32, Slug),
    /// It was the first figure, less the second for energy resistance or armour.
    Resisted(i32, i32),
    Soaked(i32, i32),
    Hardness(i32, i32),
    Reduced(i32, Reduction),
    /// So much of it came off temporary hit points.
    Temporary(i32),
    /// It is of a type that stops the creature's regeneration.
    StopsRegeneration,
    /// It is what was left when the nonlethal tally was full.
    PastNonlethal,
    /// The dying creature bleeds, and so makes no check to stabilise.
    BleedingOut,
    /// The figures are ours, in place of those that a rule text has lost.
    StandIn,
    /// Format 1 kept only the words.
    Worded(String),
}

/// Something that the GM has to know or to do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Remark {
    /// So many rolls of a full attack are lost.
    AttacksLost(usize),
    /// So many rolls are left for another target, after so many made.
    AttacksLeft(usize, usize),
    /// An attack's riders that the program does not know.
    Riders(Vec<String>),
    /// Each of a spell's dice costs this much more, but their number is not known.
    MorePerDie(i32),
    /// An effect needs a second creature, and none was named.
    NoOther,
    /// An effect falls on an ally, and there is none.
    NoAlly,
    Drops,
    /// Its weapon lands so many feet away, towards one of eight points from the north.
    WeaponLands(i32, Option<u8>),
    Feinted,
    /// Its hit points fall with its Con or its levels.
    Dwindles(super::Shift),
    /// What the flags of an attack add to its player's total.
    TotalGains(i32),
    /// The blow has found the creature itself among so many images.
    AmongImages(i32),
    /// It has a free attack, which may be one that hits without a roll.
    Opening(bool),
    ItemStruck,
    OnlyAtCloseRange,
    OutOfReach,
    AimLost,
    /// It has used so many charges of this item in one go.
    Charges(Slug, usize),
    /// It has kept its hold to deal damage, but its attacks are not known.
    HoldDamage,
    /// What it is about to do gives the other creature an attack of opportunity.
    Provokes,
    /// Its hit may carry on to another foe.
    MayCleave,
    /// Its check has failed, but it has made another this round.
    KeepsHold,
    /// So much of the damage that it takes to cut a way out has been done.
    Cuts(i32, i32),
    /// It has fastened on this limb.
    Latches(Slug),
    /// It has so many rounds of breath left.
    Breath(i32),
    /// It has become two, each with so many hit points.
    Splits(i32),
    /// This special goes off now, on those whom the GM names.
    Due(Slug),
    /// Its stat block only names this special.
    Undescribed(Slug),
    /// Its casting of this spell has come to nothing.
    SpellLost(Slug),
    /// This touch spell has missed, and is not used up.
    HoldsCharge(Slug),
    /// Its spell resistance has already stopped this casting.
    StillResists(Slug),
    /// A summons that works only with this chance in percent.
    Summons {
        roll: i32,
        chance: i32,
    },
    /// This condition or state leaves it no actions.
    Unable(Slug),
    /// This condition leaves it no attack of opportunity.
    Unready(Slug),
    /// A cure has closed a wound, and so heals the first of these in place of the second.
    CureShared(Dice, Dice),
    /// The rules have no entry for this spell, whose DC is this.
    UnknownSpell(Slug, Option<i32>),
}

/// What the GM was asked to decide.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Decision {
    StruckAlly,
    AttackTarget,
    Fumble,
    VorpalPart,
    CriticalFeat,
    /// Whether to roll a failed save again with this feat.
    Reroll(Slug),
    /// Which form this spell or ability takes.
    Form(Slug),
    /// Whom this class feature is against.
    Foe(Slug),
    /// Which attack this spell is cast on.
    Weapon(Slug),
    /// Which save this spell allows.
    Save(Slug),
    /// Which of the spells on a creature a dispelling is aimed at.
    Dispelled,
    /// What the character of this name is, or has.
    Alignment(String),
    Race(String),
    Class(String),
    /// Whether the creature of this name stands in this aura.
    Near(String, Slug),
    Feature(String),
}

/// All that a creature loses to bleeding by the round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BleedRate {
    pub hp: Option<Dice>,
    /// So much Con in so many rounds.
    pub con: Option<(i32, u32)>,
}
