//! Rests whose length the party's own recovery decides.

use itertools::Itertools;

use super::Activity;
use super::downtime::{elapse, pass};
use super::prognosis::Prognosis;
use crate::model::{Duration, Encounter};
use crate::rules::{Ruling, Table, refuse};

/// Rests until the next of the party's wounds closes.
pub fn rest_until_closing(table: &mut Table, activity: Activity) -> Ruling {
    let party = Prognosis::party(&table.encounter, activity);
    match party.filter_map(|it| it.closings().min()).min() {
        Some(closing) => pass(
            table,
            (closing - table.encounter.clock).clamp(Duration::ROUND, Duration::LONGEST),
            activity,
        ),
        None => refuse("nobody in the party has a wound that rest will close"),
    }
}

/// Rests for whole days until all that can heal has. It stops short when somebody takes a turn for
/// the worse, and after a year.
pub fn rest_until_fit(table: &mut Table, activity: Activity) -> Ruling {
    let last = table.encounter.clock + Duration::DAY.times(365);
    let awake = |encounter: &Encounter| {
        Prognosis::party(encounter, activity).filter(|it| it.figures.is_conscious()).count()
    };
    let needed = |encounter: &Encounter| {
        let party = Prognosis::party(encounter, activity).collect_vec();
        // An affliction can turn at any time, so it is watched by the day.
        let watched = party.iter().any(|it| {
            let status = &it.figures.creature.status;
            !status.afflictions.is_empty() || it.figures.creature.bars_rest()
        });
        let time = party.iter().filter_map(Prognosis::rest_needed).max()?;
        Some(if watched { Duration::DAY } else { time }.min(last - encounter.clock))
            .filter(|it| it.0 > 0)
    };
    let Some(first) = needed(&table.encounter) else {
        return refuse("rest has nothing more to heal in the party");
    };
    let up = awake(&table.encounter);
    elapse(table, activity, first, |encounter| needed(encounter).filter(|_| awake(encounter) >= up))
}
