//! A creature in an encounter: its sheet, and everything that has happened to it.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_with::apply;

use super::diff::{by_field, macro_rules_derive};
use super::{
    Ability, Affliction, Bleeding, Clock, Hold, Lasting, LostPart, MedicalChart, Moment, OldWound,
    Origin, PartHarm, Repose, Sheet, Sickbed, Slug, Stance, Strike, Summoned, Tending,
    VitalityHarm, Ward, Wound, is_default, short_name, words,
};

/// Stays the same for the whole campaign, and is never given out twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct CreatureId(pub u32);

impl fmt::Display for CreatureId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The keys that select creatures, in the order in which they are given out.
pub const TAGS: &str = "1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ";

#[macro_rules_derive(by_field)]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Creature {
    pub id: CreatureId,
    /// Shared, because it is large and a turn changes only the status.
    pub sheet: Arc<Sheet>,
    pub status: Status,
}

#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[macro_rules_derive(by_field)]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Status {
    /// Current hit points, before Con damage and negative levels take their share.
    #[serde_with(skip_apply)]
    pub hp: i32,
    pub tag: Option<char>,
    pub side: Side,
    pub hidden: bool,
    /// What the players call it, until they have identified it.
    pub alias: Option<String>,
    pub out: Option<Out>,
    pub dead: bool,
    pub died: Option<Clock>,
    /// Set while it is below 0 hit points and no longer dying.
    pub stable: Option<Stable>,
    pub nonlethal: i32,
    /// Of the hit points that it lacks, those that heal in a way of their own, by what took them.
    pub hurt_by: BTreeMap<Slug, i32>,
    /// The rounds of breath that it has used up; or below 0, the rounds since it passed out.
    pub breath: i32,
    pub temp_hp: Vec<TempHp>,
    pub ability_damage: BTreeMap<Ability, i32>,
    pub ability_drain: BTreeMap<Ability, i32>,
    pub negative_levels: i32,
    /// Added to the change in its Con modifier where that counts towards hit points. It keeps them
    /// as they were through a change of rules, and goes as the Con comes back.
    pub con_offset: i32,
    pub regeneration: Regenerating,
    pub ongoing: Vec<Ongoing>,
    pub wounds: Vec<Wound>,
    pub bleeding: Option<Bleeding>,
    pub lost: Vec<LostPart>,
    /// What is worn in place of each lost part. Its effects replace those of the loss.
    pub prosthetics: BTreeMap<Slug, Slug>,
    pub afflictions: Vec<Affliction>,
    pub tending: Option<Tending>,
    pub repose: Option<Repose>,
    /// When it last had short-term care.
    pub cared: Option<Clock>,
    /// Doses, of the items whose doses are counted.
    pub supplies: BTreeMap<Slug, i32>,
    pub spent: Vec<SpentUse>,
    pub holding: Vec<Hold>,
    pub held_by: Vec<Hold>,
    pub wards: Vec<Ward>,
    pub summoned: Option<Summoned>,
    /// The last spells that it has cast from no list, as a player's character does, latest first.
    pub habits: Vec<Slug>,
    /// Shared, because it grows for a whole campaign and a turn does not touch it.
    pub history: Arc<Vec<OldWound>>,
    pub vitality: VitalityHarm,
    /// Where each part has hit points of its own, those that are not whole.
    pub parts: BTreeMap<Slug, PartHarm>,
    pub strikes: Vec<Strike>,
    pub sickbed: Sickbed,
    pub chart: MedicalChart,
    pub turn: Turn,
    /// The party has had the experience for defeating it, or a spell has brought it and there is none.
    pub awarded: bool,
}

words! {
    #[derive(Default)]
    pub enum Side { #[default] Foe, Party }
}

words! {
    /// Why a living creature takes no turns.
    pub enum Out { Fled, Surrendered, Away }
}

words! {
    /// Where a creature stands between life and death. It is derived, never stored.
    pub enum State { Ok, Disabled, Dying, Stable, Unconscious, Dead }
}

words! {
    #[derive(Default)]
    pub enum Regenerating {
        #[default] Working,
        /// It took damage that stops regeneration, and will not heal on its next turn.
        Struck,
        /// It went without healing on its last turn, and can die until its next.
        Suspended,
    }
}

#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stable {
    /// When it stabilised or last tried to wake.
    pub since: Clock,
    pub tended: bool,
    pub awake: bool,
}

#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TempHp {
    #[serde_with(skip_apply)]
    pub amount: i32,
    /// Points from different sources add up.
    pub source: Option<Slug>,
    pub until: Option<Moment>,
}

/// A condition or a named modifier that a creature is under.
#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ongoing {
    #[serde_with(skip_apply)]
    pub name: Slug,
    /// The GM's own effects. Without them, `name` is looked up in the rules.
    pub effects: Option<Vec<Lasting>>,
    pub until: Option<Moment>,
    /// The wounded part that caused it.
    pub part: Option<Slug>,
    /// The poison or the disease that caused it.
    pub affliction: Option<Slug>,
    pub origin: Option<Box<Origin>>,
    /// It is an enemy's doing, so the players learn neither its name nor how long it lasts.
    pub secret: bool,
}

impl Ongoing {
    pub fn named(name: Slug) -> Self {
        let (effects, until, part, affliction, origin) = Default::default();
        Self { name, effects, until, part, affliction, origin, secret: false }
    }

    pub fn origin(&self) -> &Origin {
        self.origin.as_deref().unwrap_or(Origin::NONE)
    }
}

/// One use of a limited power that has yet to come back.
#[apply(bool => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpentUse {
    pub name: Slug,
    pub back: Moment,
    /// It is the wait between two uses, and not one of the day's.
    pub recharge: bool,
}

/// What the present fight knows of a creature. The end of the fight clears it.
#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[macro_rules_derive(by_field)]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Turn {
    pub flat_footed: bool,
    /// It sits out the surprise round.
    pub surprised: bool,
    pub waiting: Option<Waiting>,
    /// The clock in the last round in which its turn began: a turn begins once a round.
    pub began: Option<Clock>,
    /// The same for the end of its turn. It is set only when something was timed to that.
    pub ended: Option<Clock>,
    pub stance: Stance,
    /// The share of its initiative that is a passing penalty, where the order follows those.
    pub lag: i32,
    /// It has fought in melee with Wound Points.
    pub exerted: bool,
    /// The clock in the last round in which it did each of the things that can be due.
    pub done: BTreeMap<Slug, Clock>,
    /// Specials that have gone off in this turn, such as death throes, whose targets are yet to be
    /// named.
    pub owed: Vec<Slug>,
    pub unfinished: Option<UnfinishedAttack>,
    /// The touch spell that has missed, with which it can try again at no cost.
    pub charge: Option<Slug>,
    /// The ways of attacking that it chose on its last turn and that hold until its next, such as
    /// Power Attack. Only the menu goes by them: a command has just the flags that it names.
    pub tactics: Vec<Slug>,
}

/// A full attack that stopped in this turn because its target fell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UnfinishedAttack {
    /// The index of an attack of its routine, if one was named.
    pub with: Option<usize>,
    pub made: usize,
    pub left: usize,
    pub tactics: Vec<Slug>,
}

words! {
    pub enum Waiting { Delay, Ready }
}

impl Creature {
    pub fn name(&self) -> &str {
        &self.sheet.name
    }

    /// Its tag and its short name, by which the GM picks it: `5 Ogre`.
    pub fn label(&self) -> String {
        let name = short_name(self.name());
        self.status.tag.map_or_else(|| name.to_string(), |tag| format!("{tag} {name}"))
    }

    pub fn sheet_mut(&mut self) -> &mut Sheet {
        Arc::make_mut(&mut self.sheet)
    }

    pub fn in_party(&self) -> bool {
        self.status.side == Side::Party
    }
}

impl Status {
    pub fn wound(&self, part: &str) -> Option<&Wound> {
        self.wounds.iter().find(|wound| wound.part == *part)
    }

    /// The part's own wound, or else one to a specific target on it.
    pub fn wound_on(&self, part: &str) -> Option<&Wound> {
        self.wound(part).or_else(|| self.wounds.iter().find(|it| it.on.as_deref() == Some(part)))
    }

    pub fn wound_mut(&mut self, part: &str) -> Option<&mut Wound> {
        self.wounds.iter_mut().find(|wound| wound.part == *part)
    }

    /// Forgets every other creature, as when it is brought to an encounter where their ids are others'.
    pub fn cut_ties(&mut self) {
        (self.tending, self.cared, self.summoned) = Default::default();
        (self.holding, self.held_by, self.wards) = Default::default();
        self.ongoing.retain(|it| it.origin().vs.is_none());
        self.ongoing.iter_mut().flat_map(|it| &mut it.origin).for_each(|it| it.from = None);
    }

    /// A wound is counting down to its death.
    pub fn is_doomed(&self) -> bool {
        self.wounds.iter().any(|wound| wound.kills.is_some())
    }

    /// It has ability damage, ability drain or negative levels.
    pub fn is_weakened(&self) -> bool {
        !self.ability_damage.is_empty()
            || !self.ability_drain.is_empty()
            || self.negative_levels > 0
    }

    pub fn temp_hp(&self) -> i32 {
        self.temp_hp.iter().fold(0, |sum, pool| sum.saturating_add(pool.amount))
    }

    /// Every time in the past that something is reckoned from.
    pub fn dates_mut(&mut self) -> impl Iterator<Item = &mut Clock> {
        let VitalityHarm { recent, rested, treated, strained, died, .. } = &mut self.vitality;
        let limbs = self.parts.values_mut().filter_map(|it| it.severed.as_mut());
        let single = [rested, treated, strained, died, &mut self.died, &mut self.sickbed.bandaged];
        let history = Arc::make_mut(&mut self.history).iter_mut();
        single
            .into_iter()
            .flatten()
            .chain(self.ongoing.iter_mut().filter_map(|it| Some(&mut it.origin.as_mut()?.began)))
            .chain(self.stable.as_mut().map(|it| &mut it.since))
            .chain(self.afflictions.iter_mut().map(|it| &mut it.began))
            .chain(self.wounds.iter_mut().map(|it| &mut it.taken))
            .chain(history.flat_map(|it| [&mut it.taken, &mut it.closed]))
            .chain(recent.as_mut().map(|it| &mut it.last))
            .chain(limbs.flat_map(|it| it.tried.iter_mut().chain([&mut it.at])))
    }

    /// Everything timed to a place in the order or a time on the clock.
    pub fn moments(&self) -> impl Iterator<Item = Moment> {
        let ongoing = self.ongoing.iter().filter_map(|ongoing| ongoing.until);
        let temp_hp = self.temp_hp.iter().filter_map(|pool| pool.until);
        let afflictions = self.afflictions.iter().map(|affliction| affliction.next);
        ongoing
            .chain(temp_hp)
            .chain(afflictions)
            .chain(self.spent.iter().map(|spent| spent.back))
            .chain(self.wards.iter().map(|ward| ward.until))
            .chain(self.summoned.map(|summoned| summoned.until))
            .chain(self.chart.moments())
            .chain(self.sickbed.gathered.iter().map(|batch| batch.spoils))
            .chain(self.wounds.iter().filter_map(|wound| wound.kills))
    }

    /// Every moment at which something happens to the creature by itself.
    pub fn pending(&self) -> impl Iterator<Item = Moment> {
        let closings = self.wounds.iter().filter_map(|wound| wound.heals);
        self.moments().chain(closings.map(|clock| Moment { clock, place: None }))
    }

    pub fn moments_mut(&mut self) -> impl Iterator<Item = &mut Moment> {
        let ongoing = self.ongoing.iter_mut().filter_map(|ongoing| ongoing.until.as_mut());
        let temp_hp = self.temp_hp.iter_mut().filter_map(|pool| pool.until.as_mut());
        ongoing
            .chain(temp_hp)
            .chain(self.afflictions.iter_mut().map(|affliction| &mut affliction.next))
            .chain(self.spent.iter_mut().map(|spent| &mut spent.back))
            .chain(self.wards.iter_mut().map(|ward| &mut ward.until))
            .chain(self.summoned.as_mut().map(|summoned| &mut summoned.until))
            .chain(self.chart.moments_mut())
            .chain(self.sickbed.gathered.iter_mut().map(|batch| &mut batch.spoils))
            .chain(self.wounds.iter_mut().filter_map(|wound| wound.kills.as_mut()))
    }
}
