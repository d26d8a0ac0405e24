//! Rosters differ by the creatures that they do not share, whatever the size of the crowd.

use std::sync::Arc;

use itertools::EitherOrBoth::{Both, Left, Right};
use serde::{Deserialize, Serialize};

use super::{Conflict, Diff, Misfit, Way};
use crate::model::{Alteration, Creature, CreatureId, Roster};

#[derive(Debug, Serialize, Deserialize)]
pub enum CreatureChange {
    Added(Arc<Creature>),
    Removed(Arc<Creature>),
    Changed(CreatureId, Box<<Creature as Diff>::Change>),
}

impl Diff for Roster {
    type Change = Vec<CreatureChange>;

    fn diff(&self, after: &Self) -> Option<Self::Change> {
        let changes = after.since(self).filter_map(|pair| match pair {
            Left(gone) => Some(CreatureChange::Removed(Arc::clone(gone))),
            Right(new) => Some(CreatureChange::Added(Arc::clone(new))),
            Both(was, is) => Some(CreatureChange::Changed(was.id, was.diff(is)?)),
        });
        Some(changes.collect::<Vec<_>>()).filter(|changes| !changes.is_empty())
    }

    fn patch(&mut self, changes: &Self::Change, way: Way) -> Result<(), Misfit> {
        use CreatureChange::*;
        changes.iter().try_for_each(|change| match (change, way) {
            (Changed(id, change), _) => {
                let creature = self.get_mut(*id).ok_or(Misfit)?;
                creature.patch(change, way)?;
                (creature.id == *id).then_some(()).ok_or(Misfit)
            }
            (Added(new), Way::Forward) | (Removed(new), Way::Backward) => {
                self.get(new.id).is_none().then(|| self.insert(Arc::clone(new))).ok_or(Misfit)
            }
            (Removed(gone), Way::Forward) | (Added(gone), Way::Backward) => {
                self.remove(gone.id).filter(|it| it == gone).map(drop).ok_or(Misfit)
            }
        })
    }

    fn merge(&mut self, base: &Self, theirs: &Self) -> Result<(), Conflict> {
        let agree = |agrees: bool| if agrees { Ok(()) } else { Err(Conflict::default()) };
        let mut outcome = Ok(());
        for pair in theirs.since(base) {
            outcome = outcome.and(match pair {
                Left(gone) => agree(self.remove(gone.id).is_none_or(|ours| ours == *gone)),
                Right(new) => {
                    let ours = self.remove(new.id);
                    self.insert(Arc::clone(new));
                    agree(ours.is_none_or(|ours| ours == *new))
                }
                Both(was, is) => self.get_mut(was.id).map_or(Ok(()), |ours| ours.merge(was, is)),
            });
        }
        outcome
    }

    /// Nothing: each creature's changes are events of its own. See [`crate::model::Outside`].
    fn describe(_: &Self::Change, _: &str, _: &mut Vec<Alteration>) {}
}
