//! The whole state of a campaign: what a save holds.

use std::collections::{BTreeMap, HashSet};
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_with::apply;

use super::diff::{by_field, macro_rules_derive};
use super::{Clock, Creature, CreatureId, Fight, Place, PlaceId, Roster, Ruleset, is_default};

/// Cheap to clone and to compare, because everything large is shared until it changes.
#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[macro_rules_derive(by_field)]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Encounter {
    #[serde_with(skip_apply)]
    #[serde(default)]
    pub rules: Ruleset,
    pub clock: Clock,
    pub fight: Option<Fight>,
    /// First to act first. It fills as initiatives are given, and empties when the fight ends.
    pub order: Arc<Vec<Place>>,
    pub issued: Arc<Issued>,
    #[serde_with(skip_apply)]
    pub creatures: Roster,
}

/// The last id and copy numbers given out, so that none is given twice.
#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[macro_rules_derive(by_field)]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Issued {
    pub id: u32,
    /// By folded name.
    pub numbers: BTreeMap<String, u32>,
}

impl Encounter {
    pub const MOST_CREATURES: usize = 10_000;
    /// Bytes of text in all its sheets: a quarter of the largest save that is read.
    pub const MOST_TEXT: usize = 64_000_000;

    pub fn creature(&self, id: CreatureId) -> Option<&Creature> {
        self.creatures.get(id)
    }

    pub fn ids(&self) -> Vec<CreatureId> {
        self.creatures.iter().map(|creature| creature.id).collect()
    }

    pub fn active(&self) -> Option<CreatureId> {
        self.fight.map(|fight| fight.active)
    }

    /// Where in `order` this creature stands.
    pub fn seat_of(&self, id: CreatureId) -> Option<usize> {
        self.order.iter().position(|place| place.creature == Some(id))
    }

    pub fn position_of(&self, place: PlaceId) -> Option<usize> {
        self.order.iter().position(|other| other.id == place)
    }

    /// Every creature with its initiative: in turn order during a fight, else as added.
    pub fn lineup(&self) -> Vec<(CreatureId, Option<i32>)> {
        let seated =
            self.order.iter().filter_map(|place| Some((place.creature?, place.initiative)));
        if self.fight.is_none() {
            let initiatives: BTreeMap<_, _> = seated.collect();
            let ids = self.creatures.iter().map(|it| it.id);
            return ids.map(|id| (id, initiatives.get(&id).copied())).collect();
        }
        let mut lineup: Vec<_> = seated.map(|(id, initiative)| (id, Some(initiative))).collect();
        if lineup.len() < self.creatures.len() {
            lineup.extend(self.unseated().into_iter().map(|id| (id, None)));
        }
        lineup
    }

    /// The creatures that have no initiative.
    pub fn unseated(&self) -> Vec<CreatureId> {
        let seated: HashSet<_> = self.order.iter().filter_map(|place| place.creature).collect();
        self.ids().into_iter().filter(|id| !seated.contains(id)).collect()
    }
}

/// For an id that came from this encounter. [`Encounter::creature`] is for one that may have left.
#[expect(clippy::expect_used, reason = "indexing panics by convention")]
impl Index<CreatureId> for Encounter {
    type Output = Creature;

    fn index(&self, id: CreatureId) -> &Creature {
        self.creatures.get(id).expect("the id came from this encounter")
    }
}

#[expect(clippy::expect_used, reason = "indexing panics by convention")]
impl IndexMut<CreatureId> for Encounter {
    fn index_mut(&mut self, id: CreatureId) -> &mut Creature {
        self.creatures.get_mut(id).expect("the id came from this encounter")
    }
}
