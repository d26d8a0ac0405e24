//! A creature's effective figures. Nothing here is stored: each is its sheet's figure plus a list
//! of labelled changes, and that list is the explanation that the GM sees.

mod armor;
mod bane;
mod bleeding;
mod checks;
mod circumstance;
mod constant;
mod critical;
mod defense;
mod feats;
mod gauges;
mod harm;
mod influence;
mod innate;
mod lost_magic;
mod maneuvers;
mod offense;
mod scores;
pub mod size;
mod speed;
mod stacking;
mod strength;
mod system;
mod vitals;
mod weapons;

use std::cmp::Ordering;

pub use circumstance::Occasion;
pub use defense::Guard;
pub use harm::{Extent, HarmFigures};
pub use influence::{Influence, Source};
pub use lost_magic::DISPELLED;
pub use stacking::Derived;
use stacking::{Modifier, bounded};
pub use system::{AttackFigures, HealthFigures};

use super::engine::Table;
use super::engine::catalog;
use crate::model::{
    Attack, Creature, CreatureId, Flag, Included, Lasting, Rating, Ruleset, Slug, Stat, State,
};

pub struct Figures<'a> {
    pub creature: &'a Creature,
    pub rules: &'a Ruleset,
    /// The attack that it is making, whose own effects then count.
    weapon: Option<&'a Attack>,
    foe: Option<&'a Creature>,
    /// The tags of what it is saving against.
    against: &'a [Slug],
    influences: Vec<Influence<'a>>,
    /// Every condition that counts, and whether it is one to show or only implied by another.
    conditions: Vec<(&'a Slug, bool)>,
    /// What its constant spells have put into its printed figures.
    constant_bonuses: Vec<Included>,
    state: State,
}

impl Table<'_> {
    pub fn figures(&self, id: CreatureId) -> Figures<'_> {
        Figures::of(&self[id], &self.encounter.rules)
    }

    /// Whether it takes the greater or the lesser of two d20s, or rolls only one.
    pub fn luck(&self, id: CreatureId) -> Ordering {
        if self[id].status.ongoing.is_empty() {
            return Ordering::Equal;
        }
        let figures = self.figures(id);
        figures.has(Flag::Lucky).cmp(&figures.has(Flag::Unlucky))
    }
}

impl<'a> Figures<'a> {
    pub fn influences(&self) -> &[Influence<'a>] {
        &self.influences
    }

    /// Its conditions and modifiers, as the GM would name them.
    pub fn conditions(&self) -> impl Iterator<Item = &'a Slug> {
        let shown = self.conditions.iter().filter(|(_, shown)| *shown);
        shown.map(|(name, _)| *name).filter(|name| catalog::is_listed(name))
    }

    pub fn is(&self, condition: &str) -> bool {
        self.conditions.iter().any(|(name, _)| *name == condition)
    }

    pub fn has(&self, flag: Flag) -> bool {
        self.source_of(|effect| *effect == Lasting::Has(flag)).is_some()
    }

    pub fn can_act(&self) -> bool {
        self.is_conscious() && !self.has(Flag::CannotAct)
    }

    /// Whether a spell has put it out of all reach, though it keeps its place in the order.
    pub fn is_absent(&self) -> bool {
        ["maze", "imprisonment"].iter().any(|it| self.is(it))
    }

    /// The greatest that anything gives it, or 0.
    pub fn rating(&self, rating: Rating) -> i32 {
        let rated = self.influences.iter().filter_map(|it| match it.effect {
            Lasting::Rated(own, amount) if *own == rating => Some(self.measure(amount, it.origin)),
            _ => None,
        });
        rated.max().unwrap_or(0)
    }

    /// What `read` finds in each lasting effect.
    pub fn pick<T>(&self, read: impl Fn(&'a Lasting) -> Option<T>) -> impl Iterator<Item = T> {
        self.influences.iter().filter_map(move |it| read(it.effect))
    }

    /// The modifiers to something that has no figure on the sheet.
    pub fn bonus_to(&self, stat: Stat) -> Derived<'a> {
        Self::stacked(0, self.modifiers(&[stat]))
    }

    /// Nothing bears on its figures, as on most creatures most of the time.
    fn is_plain(&self) -> bool {
        self.influences.is_empty() && (!self.creature.status.is_weakened() || self.is_aloof())
    }

    /// Its attack fights by itself, as a spiritual weapon does, so nothing that it is under counts.
    fn is_aloof(&self) -> bool {
        self.weapon.is_some_and(|it| it.qualities.iter().any(|it| it == "unwielded"))
    }

    /// The first source of an effect that `wanted` picks.
    pub fn source_of(&self, wanted: impl Fn(&Lasting) -> bool) -> Option<Source<'a>> {
        self.influences.iter().find(|it| wanted(it.effect)).map(|it| it.source)
    }

    /// What the GM should bear in mind on this creature's turn.
    pub fn reminders(&self) -> impl Iterator<Item = (Source<'a>, &'a str)> {
        self.influences.iter().filter_map(|it| match it.effect {
            Lasting::Remind(text) => Some((it.source, text.as_str())),
            _ => None,
        })
    }
}
