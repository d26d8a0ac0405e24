//! Lists differ by splices, and maps by keys.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use similar::DiffTag;
use similar::algorithms::{Capture, Replace, myers};

use super::{Conflict, Diff, Misfit, Stored, Swap, Way, path};
use crate::model::{Alteration, dialect};

/// How long to search for the smallest splices. Past it, correct but larger ones are used.
const PATIENCE: Duration = Duration::from_millis(10);

/// An index, the items that were taken out there, and those that were put in. The index counts the
/// splices before this one as made.
#[derive(Debug, Serialize, Deserialize)]
pub struct Splice<T>(usize, Vec<T>, Vec<T>);

impl<T: Stored> Diff for Vec<T> {
    type Change = Vec<Splice<T>>;

    fn diff(&self, after: &Self) -> Option<Self::Change> {
        if self == after {
            return None;
        }
        let (mut found, deadline) = (Replace::new(Capture::new()), Some(Instant::now() + PATIENCE));
        let Ok(()) =
            myers::diff_deadline(&mut found, self, 0..self.len(), after, 0..after.len(), deadline);
        let (mut splices, mut at) = (Vec::new(), 0);
        for (tag, out, into) in found.into_inner().ops().iter().map(|op| op.as_tag_tuple()) {
            if tag != DiffTag::Equal {
                splices.push(Splice(at, self[out].to_vec(), after[into.clone()].to_vec()));
            }
            at += into.len();
        }
        Some(splices)
    }

    fn patch(&mut self, splices: &Self::Change, way: Way) -> Result<(), Misfit> {
        let mut splice = |Splice(at, before, after): &Splice<T>| {
            let (from, to) = way.ends(before, after);
            self.get(*at..).filter(|rest| rest.starts_with(from)).ok_or(Misfit)?;
            self.splice(*at..*at + from.len(), to.iter().cloned());
            Ok(())
        };
        match way {
            Way::Forward => splices.iter().try_for_each(&mut splice),
            Way::Backward => splices.iter().rev().try_for_each(&mut splice),
        }
    }

    fn merge(&mut self, base: &Self, theirs: &Self) -> Result<(), Conflict> {
        if theirs == base {
            return Ok(());
        } else if self == base || self == theirs {
            self.clone_from(theirs);
            return Ok(());
        }
        let (removed, added, own) =
            (without(base, theirs), without(theirs, base), without(self, base));
        // An item that both sides have lost may have been changed, and would then come out twice.
        let both_lost_one = !without(&removed, self).is_empty();
        if both_lost_one && !(added.is_empty() && own.is_empty()) {
            self.clone_from(theirs);
            return Err(Conflict::default());
        }
        *self = without(self, &removed);
        for item in without(&added, &own) {
            let index = theirs.iter().position(|it| *it == item).unwrap_or_default();
            self.insert(index.min(self.len()), item);
        }
        Ok(())
    }

    fn describe(splices: &Self::Change, field: &str, list: &mut Vec<Alteration>) {
        let pairs = splices.iter().flat_map(|Splice(_, out, into)| out.iter().zip_longest(into));
        let pairs = pairs.map(|pair| pair.left_and_right());
        list.extend(pairs.map(|(from, to)| Alteration::new(field, from, to)));
    }
}

/// Each of `others` takes out one item that equals it.
fn without<T: Stored>(items: &[T], others: &[T]) -> Vec<T> {
    let mut others = others.iter().collect_vec();
    let mut is_taken = |item| others.iter().position(|it| *it == item).map(|at| others.remove(at));
    items.iter().filter(|&item| is_taken(item).is_none()).cloned().collect()
}

impl<K: Stored + Ord, V: Stored> Diff for BTreeMap<K, V> {
    type Change = BTreeMap<K, Swap<Option<V>>>;

    fn diff(&self, after: &Self) -> Option<Self::Change> {
        if self == after {
            return None;
        }
        let keys = self.keys().merge(after.keys()).dedup();
        let changed = keys.filter(|key| self.get(key) != after.get(key));
        let swap = |key: &K| (key.clone(), Swap(self.get(key).cloned(), after.get(key).cloned()));
        Some(changed.map(swap).collect())
    }

    fn patch(&mut self, swaps: &Self::Change, way: Way) -> Result<(), Misfit> {
        swaps.iter().try_for_each(|(key, swap)| edit(self, key, |value| value.patch(swap, way)))
    }

    fn merge(&mut self, base: &Self, theirs: &Self) -> Result<(), Conflict> {
        let mut outcome = Ok(());
        for (key, Swap(base, theirs)) in base.diff(theirs).iter().flatten() {
            outcome = outcome.and(edit(self, key, |value| value.merge(base, theirs)));
        }
        outcome
    }

    fn describe(swaps: &Self::Change, field: &str, list: &mut Vec<Alteration>) {
        for (key, Swap(from, to)) in swaps {
            let key = dialect().to_string(key).unwrap_or_default();
            let field = path(field, key.trim_matches('"'));
            list.push(Alteration::new(&field, from.as_ref(), to.as_ref()));
        }
    }
}

/// Lets `change` add, replace or remove the value of `key`.
fn edit<K: Clone + Ord, V, R>(
    map: &mut BTreeMap<K, V>,
    key: &K,
    change: impl FnOnce(&mut Option<V>) -> R,
) -> R {
    let mut value = map.remove(key);
    let outcome = change(&mut value);
    map.extend(value.map(|value| (key.clone(), value)));
    outcome
}
