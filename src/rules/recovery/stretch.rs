//! How time outside a fight is spent, and the pieces in which it passes.

use crate::model::{Clock, Duration, Repose};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Activity {
    Waiting,
    Resting,
    BedRest,
}

pub(super) const NIGHT: Duration = Duration::HOUR.times(8);

/// How far one creature has come in a wait or a rest, counting those that this one continues.
#[derive(Clone, Copy)]
pub struct Pause {
    pub now: Clock,
    pub unbroken: Duration,
    /// What its days and nights are counted from.
    pub(super) awake: Duration,
    /// It is under long-term care.
    pub tended: bool,
}

impl Pause {
    pub(super) fn resumed(repose: Option<Repose>, activity: Activity, now: Clock) -> Self {
        let same = repose.filter(|it| it.resting == (activity != Activity::Waiting));
        let Repose { unbroken, awake, .. } = same.unwrap_or_default();
        Self { now, unbroken, awake, tended: false }
    }

    pub(super) fn at(self, now: Clock) -> Self {
        let more = now - self.now;
        Self { now, unbroken: self.unbroken + more, awake: self.awake + more, ..self }
    }

    pub(super) fn until_morning(self) -> Duration {
        self.awake.until_next(Duration::DAY)
    }
}

/// A piece of one wait or rest.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub activity: Activity,
    pub from: Pause,
    pub to: Pause,
    /// Nothing keeps the creature from healing.
    pub heals: bool,
    pub(super) is_last: bool,
}

impl Stretch {
    pub fn is_rest(self) -> bool {
        self.activity != Activity::Waiting
    }

    pub fn length(self) -> Duration {
        self.to.now - self.from.now
    }

    /// How many days end in it.
    pub fn days(self) -> i32 {
        let days = self.to.awake.whole(Duration::DAY) - self.from.awake.whole(Duration::DAY);
        days.try_into().unwrap_or(i32::MAX)
    }

    /// The nights' healing that it gives: one for each whole day, or two in bed, and one for a last
    /// night's sleep.
    pub(super) fn nights(self) -> u64 {
        let daily = match self.activity {
            Activity::Waiting => 0,
            Activity::Resting => 1,
            Activity::BedRest => 2,
        };
        daily * u64::from(self.days().unsigned_abs()) + u64::from(self.ends_with_night())
    }

    /// It ends a rest that has a night's sleep over its whole days.
    pub fn ends_with_night(self) -> bool {
        self.is_last && self.is_rest() && self.to.awake % Duration::DAY >= NIGHT
    }

    /// What the next wait or rest starts from. Hours that have made a night do not count again.
    pub(super) fn repose(self) -> Repose {
        let Pause { unbroken, awake, .. } = self.to;
        Repose {
            resting: self.is_rest(),
            // Whole days beyond the first change no rule's count.
            unbroken: unbroken.min(Duration::DAY + unbroken % Duration::DAY),
            awake: if self.ends_with_night() { Duration(0) } else { awake % Duration::DAY },
        }
    }
}
