//! Whose turn it seems to be. While a hidden creature acts, nothing moves, not even a timer.

use std::collections::{HashMap, HashSet};

use crate::model::{Clock, Creature, CreatureId, Duration, Encounter, Fight, PlaceId};
use crate::rules::combat::turns::takes_turns;
use crate::text::summary;

#[derive(Default)]
pub struct ApparentTurn {
    pub fight: Option<Fight>,
    pub clock: Clock,
    pub up: Option<usize>,
    pub next: Option<usize>,
    /// A round has begun in which only hidden creatures have acted so far.
    pub round_is_withheld: bool,
    /// The creature that is shown as up before its turn, because the fight opened with somebody
    /// unseen.
    pub early: Option<CreatureId>,
    /// For each place where the players see nobody, the last before it where they see a turn taken,
    /// and how much earlier on the clock that comes.
    stand_ins: HashMap<PlaceId, (PlaceId, Duration)>,
}

impl ApparentTurn {
    /// `seen` are the creatures in sight, in turn order.
    pub fn among(seen: &[&Creature], encounter: &Encounter) -> Self {
        let Some(mut fight) = encounter.fight else {
            return Self { clock: encounter.clock, ..Self::default() };
        };
        let began = |place: usize| seen[place].status.turn.began;
        let active = seen.iter().position(|it| it.id == fight.active);
        let last = (0..seen.len()).filter(|&it| began(it).is_some()).max_by_key(|&it| began(it));
        let round_is_withheld =
            active.is_none() && last.is_some_and(|last| began(last) != Some(encounter.clock));
        let mut clock = encounter.clock;
        if round_is_withheld {
            clock = earlier(clock, encounter.rules.round());
            match fight.round {
                ..=1 => fight.surprise = true,
                _ => fight.round -= 1,
            }
        }

        let acts = |place: &usize| takes_turns(seen[*place]);
        let acts_now =
            |place: &usize| acts(place) && !(fight.surprise && seen[*place].status.turn.surprised);
        // A fight that opened with nobody's turn would give away that somebody unseen has it.
        let up = active.or(last).or_else(|| (0..seen.len()).find(acts_now));
        let later = up.map_or(0, |up| up + 1)..seen.len();
        let next = later.into_iter().find(acts_now).or_else(|| (0..seen.len()).find(acts));

        let seems_active = up.map(|up| seen[up].id);
        if let Some(seat) =
            seems_active.filter(|_| active.is_none()).and_then(|id| encounter.seat_of(id))
        {
            fight.place = encounter.order[seat].id;
        }
        let early = seems_active.filter(|_| active.or(last).is_none());
        let stand_ins = stand_ins(seen, seems_active, encounter);
        Self { fight: Some(fight), clock, up, next, round_is_withheld, early, stand_ins }
    }

    /// `Round 3`, or the date between fights.
    pub fn when(&self) -> String {
        summary::round(&Encounter { fight: self.fight, ..Encounter::default() })
            .unwrap_or_else(|| self.clock.to_string())
    }

    /// Makes the creature's timers run down only on turns that the players see.
    pub fn adjust(&self, creature: &mut Creature) {
        creature.status.turn.flat_footed &= self.early != Some(creature.id);
        for moment in creature.status.moments_mut() {
            if let Some(&(place, by)) = moment.place.and_then(|it| self.stand_ins.get(&it)) {
                (moment.place, moment.clock) = (Some(place), earlier(moment.clock, by));
            }
        }
    }
}

fn earlier(clock: Clock, by: Duration) -> Clock {
    Clock(clock.0.saturating_sub(by.0))
}

fn stand_ins(
    seen: &[&Creature],
    up: Option<CreatureId>,
    encounter: &Encounter,
) -> HashMap<PlaceId, (PlaceId, Duration)> {
    let in_sight: HashSet<_> = seen.iter().map(|it| it.id).collect();
    let acts = |id| in_sight.contains(&id) && (Some(id) == up || takes_turns(&encounter[id]));
    // Before the first turn of a round comes the last turn of the round before.
    let last = encounter.order.iter().rfind(|it| it.creature.is_some_and(acts));
    let mut before = last.map(|it| (it.id, encounter.rules.round()));
    let mut stand_ins = HashMap::new();
    for place in encounter.order.iter() {
        match place.creature {
            Some(id) if acts(id) => before = Some((place.id, Duration(0))),
            Some(id) if in_sight.contains(&id) => {}
            _ => stand_ins.extend(before.map(|before| (place.id, before))),
        }
    }
    stand_ins
}
