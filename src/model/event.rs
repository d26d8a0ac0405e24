//! The log, as typed facts. Sentences are made from them only for display.

use serde::{Deserialize, Serialize};
use serde_with::apply;

use super::{
    Ability, BleedRate, Clock, Creature, CreatureId, D20, DamageType, Decision, Duration, Figure,
    Finding, Grip, Injury, Instant, Label, Note, Nursing, OldSchoolFact, OpposedFact, Out, Remark,
    Severity, Side, Slug, State, Status, Test, ToHit, Versus, VitalityFact, Waiting, is_default,
};
use crate::dice::Dice;

#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Event {
    /// Whom it happened to, or who did it.
    pub who: Option<Who>,
    /// The target, where there is one.
    pub whom: Option<Who>,
    #[serde_with(skip_apply)]
    pub what: Fact,
}

/// A creature as it was known when something happened.
#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Who {
    #[serde_with(skip_apply)]
    pub id: CreatureId,
    #[serde_with(skip_apply)]
    pub name: String,
    pub side: Side,
    pub hidden: bool,
    pub alias: Option<String>,
}

impl From<&Creature> for Who {
    fn from(creature: &Creature) -> Self {
        let Status { side, hidden, ref alias, .. } = creature.status;
        let name = super::short_name(creature.name()).into_owned();
        Self { id: creature.id, name, side, hidden, alias: alias.clone() }
    }
}

/// A figure before and after.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shift(pub i32, pub i32);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Fact {
    // The encounter.
    /// The save was changed outside the program. The events that follow say how.
    FileEdited,
    Outside(super::Outside),
    /// The step that was this many before this one is taken back, and those between stand.
    Retracted {
        back: usize,
        line: String,
        /// The first few events of the step that is taken back.
        events: Vec<Event>,
        /// The steps that went otherwise when played again, each by how far back it is.
        #[serde(default, skip_serializing_if = "is_default")]
        replayed: Vec<(usize, Vec<Event>)>,
    },
    /// Playing later steps again took this many throws of a die that they had not needed.
    RolledAnew {
        label: Label,
        dice: Dice,
    },
    /// Where a retraction has left the turn, the clock, or a creature's nonlethal damage.
    TurnStands {
        round: u32,
    },
    ClockStands(Clock),
    NonlethalStands(Shift),
    OptionSet {
        option: Slug,
        value: Slug,
    },
    Rolled {
        dice: Dice,
        total: i32,
    },
    TimePassed {
        time: Duration,
        rest: bool,
        now: Clock,
    },

    // The roster.
    Joined {
        hp: i32,
    },
    Left,
    Edited {
        /// Each with its new value, as it was typed.
        fields: Vec<(Slug, String)>,
    },
    Hidden(bool),
    /// It left the fight, or with `None` came back.
    Withdrew(Option<Out>),
    /// An unknown figure was needed, and nobody was there to ask.
    Assumed {
        figure: Figure,
        value: i32,
    },
    Learned {
        figure: Figure,
        value: i32,
    },

    /// There was a choice to make, and nobody was there to ask.
    Defaulted {
        decision: Decision,
        choice: String,
    },

    // Turns.
    Initiative {
        total: i32,
        roll: Option<D20>,
    },
    Surprised(bool),
    FightBegan {
        surprise: bool,
    },
    RoundBegan {
        round: u32,
    },
    TurnBegan {
        again: bool,
    },
    Waits(Waiting),
    FightEnded {
        rounds: u32,
    },
    Experience {
        total: u64,
        foes: usize,
        party: usize,
    },
    /// The words of a rule table.
    Reminder {
        source: Slug,
        text: String,
    },
    Remarked(Remark),

    // Attacks and checks.
    Attacked {
        weapon: Option<String>,
        roll: ToHit,
        ac: i32,
        hit: bool,
        /// Where the attack was against one, `ac` is a descending AC.
        #[serde(default, skip_serializing_if = "is_default")]
        thac0: Option<i32>,
        /// What `ac` is.
        #[serde(default, skip_serializing_if = "is_default")]
        versus: Versus,
    },
    Concealed {
        roll: i32,
        chance: i32,
        missed: bool,
    },
    /// A defence that works only so often, in percent, was rolled for.
    Chanced {
        source: Slug,
        roll: i32,
        chance: i32,
    },
    /// The roll that showed this does not stand.
    Rerolled {
        source: Slug,
        face: i32,
    },
    Threat {
        roll: D20,
        confirmed: bool,
    },
    Critical {
        margin: i32,
        wounds: bool,
    },
    Checked {
        purpose: Label,
        test: Test,
        roll: D20,
        dc: i32,
        passed: bool,
        /// The spell, special or affliction that calls for it.
        #[serde(default, skip_serializing_if = "is_default")]
        against: Slug,
    },
    /// The next check gains so much against such a foe. `total` is the player's, before that.
    Adjusted {
        total: Option<i32>,
        by: i32,
        against: Slug,
    },
    /// A skill or an ability check that the GM called for.
    Tested {
        test: Test,
        roll: D20,
        dc: Option<i32>,
    },
    Immune {
        to: Slug,
    },

    Aimed {
        at: Slug,
        penalty: i32,
    },
    /// A called shot that, unlike an aimed one, provokes nothing.
    Called {
        at: Slug,
        penalty: i32,
    },
    /// A called shot missed its mark, and still hit.
    Glanced,
    /// Defences stopped all of a critical's damage, and its wound with it.
    Absorbed,
    Fumbled {
        result: String,
    },
    /// An attack was made a normal hit, or `wholly` stopped.
    Foiled {
        source: Slug,
        wholly: bool,
    },
    Maneuver {
        source: Slug,
        roll: ToHit,
        cmd: i32,
    },
    /// One of its items took this damage, less its hardness.
    Sundered {
        item: Slug,
        amount: i32,
        hardness: i32,
        hp: Shift,
    },
    /// The first creature now holds the second so, or with `None` has let it go.
    Holds(Option<Grip>),
    /// An attack struck one of its images, and left this many.
    ImageStruck {
        left: i32,
    },
    /// A wound is graver or lighter than its roll alone would make it.
    Regraded {
        severity: Severity,
        by: Vec<Slug>,
    },

    // Spells, items and abilities.
    Used {
        name: Slug,
        /// It is a try to throw off an enemy's spell, whose name the players do not know.
        #[serde(default, skip_serializing_if = "is_default")]
        secret: bool,
    },
    /// A check by a caster: concentration, or its caster level against resistance or another spell.
    CasterChecked {
        against: Obstacle,
        roll: D20,
        dc: i32,
    },
    /// A spell with words was rolled for, by one who may not manage them.
    Stammered {
        roll: i32,
        chance: i32,
    },
    /// It is not among those whom this can affect.
    Unaffected {
        by: Slug,
    },
    /// As `Unaffected`, for want of this.
    Unsuited {
        to: Slug,
        needs: super::Circumstance,
    },
    /// It has already saved against this today.
    Warded {
        from: Slug,
    },
    /// Its special can be used again.
    Recharged {
        name: Slug,
    },
    Vanished,
    /// A wait or a rest has stopped, because the creature is dying.
    TimeHalted,
    /// Its hit is said to be a sneak attack, whose dice are not known.
    SneakUncounted,
    /// A rogue's announced damage is taken to hold her sneak attack.
    SneakPresumed {
        /// The target is immune to it or concealed, so it should hold none.
        barred: bool,
        /// The target's, in percent.
        fortification: i32,
    },
    /// What a poison or a disease dealt during a wait, where healing may hide it from the net change.
    AfflictionDealt {
        by: Slug,
        amount: i32,
        ability: Ability,
        drain: bool,
    },
    Spent {
        name: Slug,
        left: usize,
    },
    /// The GM has to apply this, for want of a creature or a figure.
    Unapplied {
        source: Slug,
        effect: Instant,
    },

    // Health.
    Damaged {
        amount: i32,
        damage_type: Option<DamageType>,
        notes: Vec<Note>,
        hp: Shift,
    },
    Nonlethal {
        amount: i32,
        notes: Vec<Note>,
        total: Shift,
    },
    Bled {
        dice: Dice,
        amount: i32,
        hp: Shift,
    },
    Healed {
        by: Healer,
        hp: Shift,
    },
    /// All that a long wait did to its hit points.
    Recovered {
        hp: Shift,
    },
    TempHp(Shift),
    AbilityDamage {
        ability: Ability,
        drain: bool,
        total: Shift,
    },
    NegativeLevels(Shift),
    Became(State),
    Gained {
        name: Slug,
        time: Option<Duration>,
        /// As in an [`Ongoing`](super::Ongoing).
        #[serde(default, skip_serializing_if = "is_default")]
        secret: bool,
    },
    Ended {
        name: Slug,
        #[serde(default, skip_serializing_if = "is_default")]
        secret: bool,
    },

    // The rule systems that have facts of their own.
    Vitality(VitalityFact),
    Opposed(OpposedFact),
    OldSchool(OldSchoolFact),
    Physician(Finding),

    // Wounds.
    Wounded {
        part: Slug,
        injury: Injury,
        worsened: bool,
    },
    Bleeds(BleedRate),
    /// A retraction has brought back an injury to this place.
    Injured {
        part: Slug,
    },
    BleedingStopped,
    /// A lost limb has taken its share of the maximum hit points.
    Diminished(Shift),
    LostPart {
        part: Slug,
    },
    Doomed {
        rounds: i32,
    },
    WoundClosed {
        part: Slug,
        at: Clock,
        /// The part is gone, and stays so.
        #[serde(default, skip_serializing_if = "super::is_default")]
        stump: bool,
    },
    Mended {
        part: Slug,
    },
    Nursed(Nursing),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Obstacle {
    /// Casting `defensively`, `grappled` or the like.
    Distraction(Slug),
    SpellResistance,
    /// One that resists a cure.
    Wound,
    /// The spell that it would dispel.
    Spell(Slug),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Healer {
    Magic,
    FastHealing,
    Regeneration,
    Care,
    Rest,
}

impl Event {
    pub fn begins_turn(&self) -> bool {
        matches!(self.what, Fact::TurnBegan { .. })
    }
}
