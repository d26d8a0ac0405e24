//! Makes one encounter of two that have each changed since a common one.
//!
//! This is how an edit to the file keeps the play since. [`Diff::merge`] does most of it, and here
//! is what a merge field by field cannot know.

use std::cmp::Reverse;
use std::sync::Arc;

use super::{Conflict, Creature, CreatureId, Diff, Encounter, Status};

/// Figures to which both sides' gains and losses apply.
const TALLIES: [fn(&mut Status) -> &mut i32; 2] = [|it| &mut it.hp, |it| &mut it.nonlethal];

impl Encounter {
    /// This encounter, changed as `other` has been since `base`. The result may not be sound.
    pub fn merged(&self, base: &Self, other: &Self) -> Result<Self, Conflict> {
        let mut merged = self.clone();
        merged.take_in(base, other).map(|()| merged)
    }

    /// As [`Self::merged`], but where there is a conflict `other` wins, and the rest is still merged.
    pub fn take_in(&mut self, base: &Self, other: &Self) -> Result<(), Conflict> {
        let mut other = other.clone();
        self.make_room(base, &mut other);
        self.add_up(base, &mut other);
        let outcome = self.merge(base, &other);

        if self.order != other.order || self.creatures.len() != other.creatures.len() {
            let order = Arc::make_mut(&mut self.order);
            order.sort_by_key(|place| Reverse(self.rules.precedence(place.initiative)));
            for place in order {
                place.creature.take_if(|id| self.creatures.get(*id).is_none());
            }
        }
        let overfull = self.creatures.iter().filter(|it| it.status.hp > it.sheet.max_hp);
        for id in overfull.map(|it| it.id).collect::<Vec<_>>() {
            self[id].status.hp = self[id].sheet.max_hp;
        }
        outcome
    }

    /// Each side may have given the next id and the next tag to a newcomer of its own.
    fn make_room(&mut self, base: &Self, other: &mut Self) {
        let highest = |it: &Self| it.ids().pop().map_or(0, |id| id.0).max(it.issued.id);
        let mut last_id = highest(self).max(highest(other));
        let newcomers = other.creatures.since(&base.creatures).filter_map(|it| it.just_right());
        for mut new in newcomers.map(|it| Creature::clone(it)).collect::<Vec<_>>() {
            let id = new.id;
            if self.creature(id).is_some_and(|ours| ours.name() != new.name()) {
                last_id = last_id.saturating_add(1);
                new.id = CreatureId(last_id);
                let seats =
                    Arc::make_mut(&mut other.order).iter_mut().flat_map(|it| &mut it.creature);
                let mentions = seats.chain(other.fight.iter_mut().map(|fight| &mut fight.active));
                mentions.filter(|it| **it == id).for_each(|it| *it = new.id);
            }
            let mut rivals = self.creatures.iter().filter(|ours| ours.id != new.id);
            new.status.tag.take_if(|tag| rivals.any(|ours| ours.status.tag == Some(*tag)));
            other.creatures.remove(id);
            other.creatures.insert(Arc::new(new));
        }
        if other.issued.id != base.issued.id {
            Arc::make_mut(&mut self.issued).id = last_id;
            Arc::make_mut(&mut other.issued).id = last_id;
        }
    }

    /// Gives both sides the sum of their changes to each tally, on which they then agree.
    fn add_up(&mut self, base: &Self, other: &mut Self) {
        let edited = other.creatures.clone();
        for (was, _) in edited.since(&base.creatures).filter_map(|pair| pair.both()) {
            let Some(ours) = self.creatures.get_mut(was.id) else { continue };
            let (mut was, theirs) = (was.status.clone(), &mut other[was.id].status);
            for tally in TALLIES {
                let (was, ours, theirs) =
                    (*tally(&mut was), tally(&mut ours.status), tally(theirs));
                if ours != theirs {
                    *ours = ours.saturating_add(theirs.saturating_sub(was));
                    *theirs = *ours;
                }
            }
            ours.status.nonlethal = ours.status.nonlethal.max(0);
            theirs.nonlethal = ours.status.nonlethal;
        }
    }
}
