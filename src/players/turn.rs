//! Whose turn it seems to be. While a hidden creature acts, nothing moves.

use crate::model::{Creature, Encounter, Fight};
use crate::rules::combat::turns::takes_turns;
use crate::text::summary;

pub struct ApparentTurn {
    pub when: String,
    pub up: Option<usize>,
    pub next: Option<usize>,
    /// A round has begun in which only hidden creatures have acted so far.
    pub round_is_withheld: bool,
}

impl ApparentTurn {
    /// `seen` are the creatures in sight, in turn order.
    pub fn among(seen: &[&Creature], encounter: &Encounter) -> Self {
        let Some(fight) = encounter.fight else {
            let when = encounter.clock.to_string();
            return Self { when, up: None, next: None, round_is_withheld: false };
        };
        let began = |place: usize| seen[place].status.turn.began;
        let active = seen.iter().position(|it| it.id == fight.active);
        let last = (0..seen.len()).filter(|&it| began(it).is_some()).max_by_key(|&it| began(it));
        let round_is_withheld =
            active.is_none() && last.is_some_and(|last| began(last) != Some(encounter.clock));
        let fight = match fight.round {
            _ if !round_is_withheld => fight,
            ..=1 => Fight { surprise: true, ..fight },
            round => Fight { round: round - 1, ..fight },
        };

        let acts = |place: &usize| takes_turns(seen[*place]);
        let acts_now =
            |place: &usize| acts(place) && !(fight.surprise && seen[*place].status.turn.surprised);
        // A fight that opened with nobody's turn would give away that somebody unseen has it.
        let up = active.or(last).or_else(|| (0..seen.len()).find(acts_now));
        let later = up.map_or(0, |up| up + 1)..seen.len();
        let next = later.into_iter().find(acts_now).or_else(|| (0..seen.len()).find(acts));
        let when = summary::round(&Encounter { fight: Some(fight), ..Encounter::default() });
        Self { when: when.unwrap_or_default(), up, next, round_is_withheld }
    }
}
