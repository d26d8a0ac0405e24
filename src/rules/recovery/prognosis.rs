//! When a creature's wounds and afflictions should end, if it rests under the care that is arranged.

use std::cell::OnceCell;

use super::rehearsal::{Stage, rehearse};
use super::tending::{self, Nurse};
use super::{Activity, needs};
use crate::model::{Affliction, Clock, CreatureId, Encounter};
use crate::rules::figures::Figures;

/// When something ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlook {
    On(Clock),
    /// With middling dice.
    About(Clock),
    /// Not within a year.
    Distant,
    /// Not by rest.
    Never,
}

impl Outlook {
    pub fn clock(self) -> Option<Clock> {
        match self {
            Self::On(clock) | Self::About(clock) => Some(clock),
            Self::Distant | Self::Never => None,
        }
    }
}

pub struct Prognosis<'a> {
    pub figures: Figures<'a>,
    pub now: Clock,
    encounter: &'a Encounter,
    is_tended: bool,
    activity: Activity,
    /// Played out only if a date is asked for that no timer gives.
    stages: OnceCell<Vec<Stage>>,
}

/// The latest that an affliction can end, where its course is limited.
pub fn runs_until(affliction: &Affliction) -> Option<Clock> {
    let more = affliction.course.times?.saturating_sub(1);
    Some(affliction.next.clock + affliction.course.every.times(more.into()))
}

impl<'a> Prognosis<'a> {
    pub fn of(encounter: &'a Encounter, id: CreatureId, activity: Activity) -> Self {
        let figures = Figures::of(&encounter[id], &encounter.rules);
        let (now, is_tended) = (encounter.clock, Nurse::of(encounter, id).is_some());
        Self { figures, now, encounter, is_tended, activity, stages: OnceCell::new() }
    }

    /// Of each living member of the party.
    pub fn party(encounter: &'a Encounter, activity: Activity) -> impl Iterator<Item = Self> {
        let living = encounter.creatures.iter().filter(|it| it.in_party() && !it.status.dead);
        living.map(move |it| Self::of(encounter, it.id, activity))
    }

    /// When something that would heal by itself at `heals` does so under its present care.
    pub fn closing(&self, heals: Clock) -> Clock {
        if self.is_tended { tending::closing(self.now, heals) } else { heals }
    }

    /// The outlook of such a thing, which is not sure while its healer has yet to wake.
    pub fn timed(&self, heals: Clock) -> Outlook {
        match Nurse::is_awaited(self.encounter, self.figures.creature.id) {
            true => Outlook::About(heals),
            false => Outlook::On(self.closing(heals)),
        }
    }

    pub fn closings(&self) -> impl Iterator<Item = Clock> {
        self.figures.creature.closings(self.is_tended.then_some(self.now))
    }

    pub fn missing_hp(&self) -> i32 {
        self.figures.whole_hp() - self.figures.creature.status.hp
    }

    /// When the creature is rid for good of something that `ails` it now.
    pub fn rid_of(&self, ails: impl Fn(&Figures) -> bool) -> Outlook {
        let id = self.figures.creature.id;
        let stages =
            self.stages.get_or_init(|| rehearse(self.encounter, id, self.activity, |_| true));
        let figures = |it| Figures::of(it, self.figures.rules);
        let is_rid = |it: &&Stage| {
            !it.creature.status.dead && !ails(&Figures::of(&it.creature, self.figures.rules))
        };
        match (stages.iter().rev().take_while(is_rid).last(), stages.last()) {
            (Some(stage), _) if stage.sure => Outlook::On(stage.at),
            (Some(stage), _) => Outlook::About(stage.at),
            (None, Some(last)) if needs::wants_rest(&figures(&last.creature)) => Outlook::Distant,
            (None, _) => Outlook::Never,
        }
    }
}
