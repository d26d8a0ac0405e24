//! The encounter as the players may see it.
//!
//! A [`Scene`] is the only way from an encounter to their screen, their browsers or their sheets. It has no
//! place for a hidden creature, a foe's figure, a tag, an initiative total or an event.

mod cast;
mod felt;
mod foe;
mod friend;
mod live;
mod story;
mod turn;

use crate::model::{Amendments, Encounter, Event, Who};
use crate::text::figure::ShownFigure;
use crate::text::log::{Sentence, Steps};
use crate::text::tracker_sheet::{TrackerSheet, timed};
use cast::Cast;
use std::fmt;
use std::rc::Rc;
use turn::ApparentTurn;

pub use foe::{Foe, VisibleHealth};
use itertools::Itertools;
pub use live::{Followed, LiveScene};

#[derive(Default, PartialEq, Eq)]
pub struct Scene {
    /// `Round 3`, or the date between fights.
    pub when: String,
    /// Today, to read healing dates by.
    pub day: u64,
    /// In turn order during a fight, else as added.
    pub order: Vec<Seen>,
    /// The place in `order` of whoever is up.
    pub up: Option<usize>,
    pub next: Option<usize>,
    /// Oldest first.
    pub log: Vec<Sentence>,
}

#[derive(PartialEq, Eq)]
pub enum Seen {
    Friend(Box<TrackerSheet>),
    Foe(Foe),
}

impl Scene {
    /// `log` holds each step's events, oldest first. Any part that reaches to the present will do.
    pub fn of(encounter: &Encounter, log: &[Vec<Event>]) -> Self {
        let (scene, log) = Self::apart(encounter, log.iter().cloned());
        Self { log: log.collect(), ..scene }
    }

    /// A scene without its log, and the log's sentences, which are made as they are wanted.
    pub fn apart(encounter: &Encounter, log: impl Steps) -> (Self, impl Iterator<Item = Sentence>) {
        let mut amendments = Amendments::default();
        let backwards = log.clone().enumerate().rev().map(|(index, events)| {
            amendments.note(index, &events);
            amendments.apply(index, events)
        });
        let cast = Cast::of(encounter, backwards);
        let lineup = encounter.lineup().into_iter().map(|(id, _)| &encounter[id]);
        let (creatures, names): (Vec<_>, Vec<_>) =
            lineup.filter_map(|it| Some((it, cast.role(it.id)?.name.clone()))).unzip();
        let turn = ApparentTurn::among(&creatures, encounter);
        let order = creatures.iter().zip(names).map(|(creature, name)| match creature.in_party() {
            true => Seen::Friend(Box::new(friend::tracker(encounter, creature, &cast, &turn))),
            false => Seen::Foe(Foe::of(encounter, creature, name, &cast)),
        });
        let (when, day, up, next) = (turn.when(), turn.clock.day(), turn.up, turn.next);
        let scene = Self { order: order.collect(), log: Vec::new(), when, day, up, next };
        let amendments = Rc::new(amendments);
        let log = log.enumerate().map(move |(index, events)| amendments.apply(index, events));
        let early = turn.early.map(|id| Who::from(&encounter[id]));
        (scene, story::tell(log, cast, turn.round_is_withheld, early))
    }

    pub fn party(&self) -> impl Iterator<Item = &TrackerSheet> {
        self.order.iter().filter_map(|seen| match seen {
            Seen::Friend(tracker) => Some(&**tracker),
            Seen::Foe(_) => None,
        })
    }

    /// The name at [`Self::up`] or [`Self::next`].
    pub fn name_at(&self, place: Option<usize>) -> Option<&str> {
        self.order.get(place?).map(Seen::name)
    }
}

impl Seen {
    pub fn name(&self) -> &str {
        match self {
            Self::Friend(tracker) => &tracker.name,
            Self::Foe(foe) => &foe.name,
        }
    }

    /// What is said beside its name.
    pub fn headline(&self) -> String {
        match self {
            Self::Friend(tracker) => tracker.standing(),
            Self::Foe(foe) => foe.looks(),
        }
    }

    /// How much of its health bar is filled, and out of how much.
    pub fn bar(&self) -> (usize, usize) {
        match self {
            Self::Friend(tracker) => tracker.bar(),
            Self::Foe(foe) => (foe.health.quarters(), 4),
        }
    }

    /// A friend's wounds and conditions, with the time that they have left.
    pub fn status_lines(&self) -> Option<String> {
        self.of_friend(|tracker| tracker.status_lines.iter().map(timed).join("; "))
    }

    /// A friend's main figures, and any others that have changed.
    pub fn figures(&self) -> Option<String> {
        let brief = |figure: &ShownFigure| format!("{} {}", figure.name, figure.value);
        self.of_friend(|tracker| tracker.figures.iter().map(brief).join(", "))
    }

    fn of_friend(&self, line: impl Fn(&TrackerSheet) -> String) -> Option<String> {
        let Self::Friend(tracker) = self else { return None };
        Some(line(tracker)).filter(|line| !line.is_empty())
    }
}

impl fmt::Display for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.when)?;
        for (label, place) in [("Up", self.up), ("Next", self.next)] {
            self.name_at(place).map_or(Ok(()), |name| write!(f, "   {label}: {name}"))?;
        }
        for (place, seen) in self.order.iter().enumerate() {
            let marker = if self.up == Some(place) { '▶' } else { ' ' };
            write!(f, "\n{marker} {}  {}", seen.name(), seen.headline())?;
            let mut details = seen.status_lines().into_iter().chain(seen.figures());
            details.try_for_each(|line| write!(f, "\n      {line}"))?;
        }
        if !self.log.is_empty() {
            write!(f, "\n\n{}", self.log.iter().map(|it| &it.text).format("\n"))?;
        }
        Ok(())
    }
}
