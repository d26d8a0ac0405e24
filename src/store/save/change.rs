//! The difference between two encounters, which can be applied in either direction.
//!
//! It holds results, not commands, so that a later fix to a rule cannot rewrite history.

use std::sync::Arc;

use itertools::EitherOrBoth::{Both, Left, Right};
use serde::{Deserialize, Serialize};
use serde_with::apply;

use crate::model::{
    Clock, Creature, CreatureId, Encounter, Fight, Issued, Place, Roster, Ruleset, Sheet, Status,
};
use crate::rules::validate;

#[apply(
    Option => #[serde(default, skip_serializing_if = "Option::is_none")],
    Vec => #[serde(default, skip_serializing_if = "Vec::is_empty")],
)]
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Change {
    rules: Option<Swap<Ruleset>>,
    clock: Option<Swap<Clock>>,
    fight: Option<Swap<Option<Fight>>>,
    order: Option<Splice>,
    issued: Option<Swap<Arc<Issued>>>,
    creatures: Vec<CreatureChange>,
}

/// A value before and after.
#[derive(Debug, Serialize, Deserialize)]
struct Swap<T>(T, T);

/// The stretch of the order that differs.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Splice {
    at: usize,
    places: Swap<Vec<Place>>,
}

#[derive(Debug, Serialize, Deserialize)]
enum CreatureChange {
    Added(Arc<Creature>),
    Removed(Arc<Creature>),
    Sheet(CreatureId, Swap<Arc<Sheet>>),
    Status(CreatureId, Box<Swap<Status>>),
}

/// The encounter is not the one that the change started from, or would not be sound after it.
#[derive(Debug)]
pub struct Misfit;

impl Change {
    pub fn between(before: &Encounter, after: &Encounter) -> Self {
        // No `..`: a field added to the model must fail to compile here, not go unsaved.
        let Encounter { rules, clock, fight, order, issued, creatures } = before;
        Self {
            rules: Swap::between(rules, &after.rules),
            clock: Swap::between(clock, &after.clock),
            fight: Swap::between(fight, &after.fight),
            order: Splice::between(order, &after.order),
            issued: Swap::between(issued, &after.issued),
            creatures: CreatureChange::between(creatures, &after.creatures),
        }
    }

    pub fn reversed(self) -> Self {
        Self {
            rules: self.rules.map(Swap::reversed),
            clock: self.clock.map(Swap::reversed),
            fight: self.fight.map(Swap::reversed),
            order: self.order.map(|Splice { at, places }| Splice { at, places: places.reversed() }),
            issued: self.issued.map(Swap::reversed),
            creatures: self.creatures.into_iter().map(CreatureChange::reversed).collect(),
        }
    }

    /// The sound encounter that this change makes of `before`.
    pub fn applied_to(&self, before: &Encounter) -> Result<Encounter, Misfit> {
        let mut after = before.clone();
        self.apply(&mut after)?;
        validate::check(&after).map_err(|_| Misfit)?;
        Ok(after)
    }

    /// Costs only as much as the change is large. A misfit leaves `encounter` half changed.
    pub fn apply(&self, encounter: &mut Encounter) -> Result<(), Misfit> {
        let Self { rules, clock, fight, order, issued, creatures } = self;
        rules.iter().try_for_each(|swap| swap.apply(&mut encounter.rules))?;
        clock.iter().try_for_each(|swap| swap.apply(&mut encounter.clock))?;
        fight.iter().try_for_each(|swap| swap.apply(&mut encounter.fight))?;
        order.iter().try_for_each(|splice| splice.apply(Arc::make_mut(&mut encounter.order)))?;
        issued.iter().try_for_each(|swap| swap.apply(&mut encounter.issued))?;
        creatures.iter().try_for_each(|change| change.apply(&mut encounter.creatures))
    }
}

impl<T: Clone + Eq> Swap<T> {
    /// An `Arc` of an `Eq` type compares pointers first, so what is shared is not walked.
    fn between(before: &T, after: &T) -> Option<Self> {
        (before != after).then(|| Self(before.clone(), after.clone()))
    }

    fn reversed(self) -> Self {
        Self(self.1, self.0)
    }

    fn apply(&self, value: &mut T) -> Result<(), Misfit> {
        (*value == self.0).then(|| value.clone_from(&self.1)).ok_or(Misfit)
    }
}

impl Splice {
    fn between(before: &Arc<Vec<Place>>, after: &Arc<Vec<Place>>) -> Option<Self> {
        if before == after {
            return None;
        }
        let at = before.iter().zip(after.iter()).take_while(|(a, b)| a == b).count();
        let (before, after) = (&before[at..], &after[at..]);
        let kept = before.iter().rev().zip(after.iter().rev()).take_while(|(a, b)| a == b).count();
        let middle = |places: &[Place]| places[..places.len() - kept].to_vec();
        Some(Self { at, places: Swap(middle(before), middle(after)) })
    }

    fn apply(&self, order: &mut Vec<Place>) -> Result<(), Misfit> {
        let Swap(before, after) = &self.places;
        order.get(self.at..).filter(|rest| rest.starts_with(before)).ok_or(Misfit)?;
        order.splice(self.at..self.at + before.len(), after.iter().copied());
        Ok(())
    }
}

impl CreatureChange {
    fn between(before: &Roster, after: &Roster) -> Vec<Self> {
        let mut changes = Vec::new();
        for pair in after.since(before) {
            match pair {
                Left(gone) => changes.push(Self::Removed(Arc::clone(gone))),
                Right(new) => changes.push(Self::Added(Arc::clone(new))),

                Both(old, new) => {
                    let Creature { id, sheet, status } = &**old;
                    let sheet = Swap::between(sheet, &new.sheet);
                    let status = Swap::between(status, &new.status);
                    changes.extend(sheet.map(|swap| Self::Sheet(*id, swap)));
                    changes.extend(status.map(|swap| Self::Status(*id, Box::new(swap))));
                }
            }
        }
        changes
    }

    fn reversed(self) -> Self {
        match self {
            Self::Added(creature) => Self::Removed(creature),
            Self::Removed(creature) => Self::Added(creature),
            Self::Sheet(id, swap) => Self::Sheet(id, swap.reversed()),
            Self::Status(id, swap) => Self::Status(id, Box::new(swap.reversed())),
        }
    }

    fn apply(&self, creatures: &mut Roster) -> Result<(), Misfit> {
        match self {
            Self::Added(new) if creatures.get(new.id).is_some() => Err(Misfit),
            Self::Added(new) => {
                creatures.insert(Arc::clone(new));
                Ok(())
            }
            Self::Removed(old) => {
                creatures.remove(old.id).filter(|it| it == old).map(drop).ok_or(Misfit)
            }
            Self::Sheet(id, swap) => swap.apply(&mut creatures.get_mut(*id).ok_or(Misfit)?.sheet),
            Self::Status(id, swap) => swap.apply(&mut creatures.get_mut(*id).ok_or(Misfit)?.status),
        }
    }
}
