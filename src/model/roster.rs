//! The creatures of an encounter, kept so that a turn costs the same in a crowd as in a duel.

use std::sync::{Arc, OnceLock};

use itertools::{EitherOrBoth, Itertools};
use serde::{Deserialize, Serialize, Serializer};

use super::{Clock, Creature, CreatureId, Special};

/// The square root of a large crowd, so that copying the list of pages costs what copying one does.
const IDS_TO_A_PAGE: u32 = 32;

/// Each key stands beside its pointer, so that a search follows none.
type Sorted<T> = Vec<(u32, Arc<T>)>;

/// As added, which is by rising id. A copy shares each page until a creature on it changes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "Vec<Arc<Creature>>")]
pub struct Roster {
    /// By number. None is empty.
    pages: Sorted<RosterPage>,
}

#[derive(Clone, Debug, Default)]
struct RosterPage {
    /// By id.
    creatures: Sorted<Creature>,
    /// Found when first wanted, and forgotten when a creature changes.
    facts: OnceLock<PageFacts>,
}

/// What every turn asks about everybody.
#[derive(Clone, Copy, Debug)]
struct PageFacts {
    next_due: Option<Clock>,
    anyone_waits: bool,
    anyone_is_busy: bool,
    anyone_gazes: bool,
}

impl Roster {
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Creature> + Clone {
        self.shared().map(|creature| &**creature)
    }

    pub fn len(&self) -> usize {
        self.pages.iter().map(|(_, page)| page.creatures.len()).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.pages.is_empty()
    }

    pub fn get(&self, id: CreatureId) -> Option<&Creature> {
        self.find(id).map(|(page, line)| &*self.pages[page].1.creatures[line].1)
    }

    pub fn get_mut(&mut self, id: CreatureId) -> Option<&mut Creature> {
        self.find(id).map(|(page, line)| Arc::make_mut(&mut self.edit(page)[line].1))
    }

    /// One with the same id stays too, for the check of a hand-edited save to find.
    pub fn insert(&mut self, creature: Arc<Creature>) {
        let CreatureId(id) = creature.id;
        let page = search(&self.pages, id / IDS_TO_A_PAGE).unwrap_or_else(|index| {
            self.pages.insert(index, (id / IDS_TO_A_PAGE, Arc::default()));
            index
        });
        let creatures = self.edit(page);
        creatures.insert(creatures.partition_point(|&(other, _)| other <= id), (id, creature));
    }

    pub fn remove(&mut self, id: CreatureId) -> Option<Arc<Creature>> {
        let (page, line) = self.find(id)?;
        let (_, removed) = self.edit(page).remove(line);
        if self.pages[page].1.creatures.is_empty() {
            self.pages.remove(page);
        }
        Some(removed)
    }

    /// A roster of those that `keep` is true of.
    pub fn only(&self, keep: impl Fn(&Creature) -> bool) -> Self {
        self.shared().filter(|creature| keep(creature)).cloned().collect_vec().into()
    }

    /// Those with a timer that runs out by `clock`.
    pub fn due_by(&self, clock: Clock) -> impl Iterator<Item = &Creature> {
        let is_due = move |next: Option<Clock>| next.is_some_and(|next| next <= clock);
        self.on_pages_where(move |facts| is_due(facts.next_due))
            .filter(move |creature| is_due(next_due(creature)))
    }

    /// Those who are delaying or have readied an action.
    pub fn waiting(&self) -> impl Iterator<Item = &Creature> {
        self.on_pages_where(|facts| facts.anyone_waits).filter(|creature| waits(creature))
    }

    /// Those who have left something for the rest of this turn: a special that has gone off, or half a full attack.
    pub fn busy(&self) -> impl Iterator<Item = &Creature> {
        self.on_pages_where(|facts| facts.anyone_is_busy).filter(|creature| is_busy(creature))
    }

    /// Those with a gaze.
    pub fn gazers(&self) -> impl Iterator<Item = &Creature> {
        self.on_pages_where(|facts| facts.anyone_gazes).filter(|creature| gazes(creature))
    }

    /// Each creature that is not shared with `before`: as it was on the left, as it is on the right.
    pub fn since<'a>(
        &'a self,
        before: &'a Self,
    ) -> impl Iterator<Item = EitherOrBoth<&'a Arc<Creature>>> {
        unshared(&before.pages, &self.pages).flat_map(|pages| {
            let creatures = |page: &'a Arc<RosterPage>| &page.creatures[..];
            let (was, is) = pages.map_any(creatures, creatures).or_default();
            unshared(was, is)
        })
    }

    fn shared(&self) -> impl DoubleEndedIterator<Item = &Arc<Creature>> + Clone {
        self.pages.iter().flat_map(|(_, page)| &page.creatures).map(|(_, creature)| creature)
    }

    fn on_pages_where(&self, test: impl Fn(PageFacts) -> bool) -> impl Iterator<Item = &Creature> {
        let pages = self.pages.iter().filter(move |(_, page)| test(page.facts()));
        pages.flat_map(|(_, page)| page.iter())
    }

    fn find(&self, CreatureId(id): CreatureId) -> Option<(usize, usize)> {
        let page = search(&self.pages, id / IDS_TO_A_PAGE).ok()?;
        Some((page, search(&self.pages[page].1.creatures, id).ok()?))
    }

    fn edit(&mut self, page: usize) -> &mut Sorted<Creature> {
        let page = Arc::make_mut(&mut self.pages[page].1);
        page.facts.take();
        &mut page.creatures
    }
}

impl RosterPage {
    fn iter(&self) -> impl Iterator<Item = &Creature> {
        self.creatures.iter().map(|(_, creature)| &**creature)
    }

    fn facts(&self) -> PageFacts {
        *self.facts.get_or_init(|| PageFacts {
            next_due: self.iter().filter_map(next_due).min(),
            anyone_waits: self.iter().any(waits),
            anyone_gazes: self.iter().any(gazes),
            anyone_is_busy: self.iter().any(is_busy),
        })
    }
}

fn next_due(creature: &Creature) -> Option<Clock> {
    creature.status.pending().map(|moment| moment.clock).min()
}

fn waits(creature: &Creature) -> bool {
    creature.status.turn.waiting.is_some()
}

fn gazes(creature: &Creature) -> bool {
    creature.sheet.specials.iter().any(Special::is_gaze)
}

fn is_busy(creature: &Creature) -> bool {
    !creature.status.turn.owed.is_empty() || creature.status.turn.unfinished.is_some()
}

fn search<T>(list: &Sorted<T>, key: u32) -> Result<usize, usize> {
    list.binary_search_by_key(&key, |&(key, _)| key)
}

/// Pairs off two lists by key, leaving out what they share.
fn unshared<'a, T>(
    before: &'a [(u32, Arc<T>)],
    after: &'a [(u32, Arc<T>)],
) -> impl Iterator<Item = EitherOrBoth<&'a Arc<T>>> {
    itertools::merge_join_by(before, after, |was, is| was.0.cmp(&is.0))
        .map(|pair| pair.map_any(|was| &was.1, |is| &is.1))
        .filter(|pair| !matches!(pair, EitherOrBoth::Both(was, is) if Arc::ptr_eq(was, is)))
}

impl PartialEq for RosterPage {
    fn eq(&self, other: &Self) -> bool {
        self.creatures == other.creatures
    }
}

impl Eq for RosterPage {}

impl From<Vec<Arc<Creature>>> for Roster {
    fn from(mut creatures: Vec<Arc<Creature>>) -> Self {
        let mut roster = Self::default();
        creatures.sort_by_key(|creature| creature.id);
        creatures.into_iter().for_each(|creature| roster.insert(creature));
        roster
    }
}

impl Serialize for Roster {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::dice::Generator;
    use crate::model::{Moment, Sheet, Status, TempHp, Waiting};

    #[test]
    fn agrees_with_a_plain_map_whatever_is_done_to_it() {
        let mut dice = Generator::seed_from_u64(1);
        let (mut roster, mut plain) = (Roster::default(), BTreeMap::new());
        for _ in 0..2_000 {
            let (id, before) = (CreatureId(dice.random_range(..100_u32)), roster.clone());
            if dice.random_bool(0.4) && plain.remove(&id).is_some() {
                roster.remove(id);
            } else if let Some(creature) = roster.get_mut(id) {
                let until = Some(Moment { clock: Clock(dice.random_range(..90_u64)), place: None });
                creature.status.temp_hp = vec![TempHp { amount: 1, source: None, until }];
                creature.status.turn.waiting = dice.random_bool(0.1).then_some(Waiting::Delay);
                creature.status.turn.owed =
                    Vec::from_iter(dice.random_bool(0.1).then(|| "throes".into()));
                plain.insert(id, creature.clone());
            } else {
                let sheet = Arc::new(Sheet::new("Rat", 1));
                plain.insert(id, Creature { id, sheet, status: Status::default() });
                roster.insert(Arc::new(plain[&id].clone()));
            }
            let is_due = |it: &&Creature| next_due(it).is_some_and(|next| next <= Clock(9));
            assert!(roster.iter().eq(plain.values()));
            assert!(roster.due_by(Clock(9)).eq(plain.values().filter(is_due)));
            assert!(roster.waiting().eq(plain.values().filter(|it| waits(it))));
            assert!(roster.busy().eq(plain.values().filter(|it| is_busy(it))));
            assert!(roster.since(&before).map(|pair| pair.into_left().id).eq([id]));
            assert_eq!(roster, roster.only(|_| true));
        }
    }
}
