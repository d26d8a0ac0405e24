//! The encounter as the players may see it.
//!
//! A [`Scene`] is the only way from an encounter to their screen or their sheets. It has no
//! place for a hidden creature, a foe's figure, a tag, an initiative total or an event.

mod cast;
mod foe;
mod friend;
mod story;
mod turn;

use crate::model::{Amendments, Encounter, Event};
use crate::text::figure::ShownFigure;
use crate::text::log::{Sentence, Steps};
use crate::text::record::{Record, timed};
use cast::Cast;
use std::fmt;
use std::rc::Rc;
use turn::Turn;

pub use foe::{Foe, Health};
use itertools::Itertools;

pub struct Scene {
    /// `Round 3`, or the date between fights.
    pub when: String,
    /// In turn order during a fight, else as added.
    pub order: Vec<Seen>,
    /// The place in `order` of whoever is up.
    pub up: Option<usize>,
    pub next: Option<usize>,
    /// Oldest first.
    pub log: Vec<Sentence>,
}

pub enum Seen {
    Friend(Box<Record>),
    Foe(Foe),
}

impl Scene {
    /// How many of the latest steps a live view tells of.
    pub const RECENT_STEPS: usize = 100;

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
        let turn = Turn::among(&creatures, encounter);
        let order = creatures.iter().zip(names).map(|(creature, name)| match creature.in_party() {
            true => Seen::Friend(Box::new(friend::tracker(encounter, creature, &cast))),
            false => Seen::Foe(Foe::of(encounter, creature, name)),
        });
        let Turn { when, up, next, round_is_withheld } = turn;
        let scene = Self { order: order.collect(), log: Vec::new(), when, up, next };
        let amendments = Rc::new(amendments);
        let log = log.enumerate().map(move |(index, events)| amendments.apply(index, events));
        (scene, story::tell(log, cast, round_is_withheld))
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

    /// A friend's wounds and conditions, with the time that they have left.
    pub fn status_lines(&self) -> Option<String> {
        self.of_friend(|tracker| tracker.status_lines.iter().map(timed).join("; "))
    }

    /// A friend's main figures, and any others that have changed.
    pub fn figures(&self) -> Option<String> {
        let brief = |figure: &ShownFigure| format!("{} {}", figure.name, figure.value);
        self.of_friend(|tracker| tracker.figures.iter().map(brief).join(", "))
    }

    fn of_friend(&self, line: impl Fn(&Record) -> String) -> Option<String> {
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
