//! How time outside a fight is spent, and the pieces in which it passes.

use crate::model::Duration;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Activity {
    Waiting,
    Resting,
    BedRest,
}

pub(super) const NIGHT: Duration = Duration::HOUR.times(8);

/// A piece of one wait or rest, measured from its start.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub activity: Activity,
    pub(super) from: Duration,
    pub to: Duration,
    pub(super) is_last: bool,
}

impl Stretch {
    /// How many whole periods of this length end in it.
    pub fn count(self, period: Duration) -> i32 {
        (self.to.whole(period) - self.from.whole(period)).try_into().unwrap_or(i32::MAX)
    }

    /// The nights' healing that it gives: one for each whole day, or two in bed, and one for a last
    /// night's sleep.
    pub(super) fn nights(self) -> u64 {
        let daily = match self.activity {
            Activity::Waiting => 0,
            Activity::Resting => 1,
            Activity::BedRest => 2,
        };
        daily * u64::from(self.count(Duration::DAY).unsigned_abs())
            + u64::from(self.ends_with_night())
    }

    /// It ends a rest that has a night's sleep over its whole days.
    pub fn ends_with_night(self) -> bool {
        self.is_last && self.activity != Activity::Waiting && self.to.0 % Duration::DAY.0 >= NIGHT.0
    }
}
