//! Rests whose length the party's own recovery decides.

use super::prognosis::Prognosis;
use super::rehearsal::{HORIZON, rehearse};
use super::{Activity, downtime};
use crate::model::{Clock, Duration, Encounter, Ruleset};
use crate::rules::figures::Figures;
use crate::rules::{Hint, Ruling, Table, refuse};

/// Refuses to rest past the time by which a healer has to save a part of somebody.
fn ensure_in_time(encounter: &Encounter, until: Clock) -> Ruling {
    for creature in encounter.creatures.iter().filter(|it| it.in_party() && !it.status.dead) {
        let mut deadlines =
            Ruleset::HARMS.iter().filter_map(|it| it.deadline(creature, encounter.clock));
        if let Some((part, at)) = deadlines.find(|(_, at)| *at <= until) {
            let (name, part) = (creature.name(), part.spoken());
            return Hint::Add("anyway", "rests all the same")
                .refuse(format!("{name}'s {part} cannot be saved after {at}"));
        }
    }
    Ok(())
}

/// Rests until the next of the party's wounds closes.
pub fn rest_until_closing(table: &mut Table, activity: Activity, anyway: bool) -> Ruling {
    let party = Prognosis::party(&table.encounter, activity);
    let Some(closing) = party.filter_map(|it| it.closings().min()).min() else {
        return refuse("nobody in the party has a wound that rest will close");
    };
    if !anyway {
        ensure_in_time(&table.encounter, closing)?;
    }
    let time = (closing - table.encounter.clock).clamp(Duration::ROUND, Duration::LONGEST);
    downtime::pass_calmly(table, time, activity, anyway)
}

/// How far the party can rest without looking again: to the first roll that somebody's recovery
/// turns on, or else until the last of them is fit.
fn planned(encounter: &Encounter, activity: Activity) -> Option<Clock> {
    let party = encounter.creatures.iter().filter(|it| it.in_party());
    let ends =
        party.filter_map(|it| rehearse(encounter, it.id, activity, |stage| stage.sure).pop());
    let (sure, unsure): (Vec<_>, Vec<_>) = ends.partition(|it| it.sure);
    unsure.iter().map(|it| it.at).min().or(sure.iter().map(|it| it.at).max())
}

/// Rests until all that can heal has. It stops short when somebody takes a turn for the worse, and
/// after a year.
pub fn rest_until_fit(table: &mut Table, activity: Activity, anyway: bool) -> Ruling {
    let last = table.encounter.clock + HORIZON;
    let needed = |encounter: &Encounter| {
        Some(planned(encounter, activity)?.min(last) - encounter.clock).filter(|it| it.0 > 0)
    };
    let Some(first) = needed(&table.encounter) else {
        return refuse("rest has nothing more to heal in the party");
    };
    let awake = |encounter: &Encounter| {
        let party = encounter.creatures.iter().filter(|it| it.in_party());
        party.filter(|it| Figures::of(it, &encounter.rules).is_conscious()).count()
    };
    let up = awake(&table.encounter);
    downtime::pass_while(table, activity, first, anyway, |encounter| {
        (awake(encounter) >= up).then(|| needed(encounter))?
    })?;
    if anyway { Ok(()) } else { ensure_in_time(table.before(), table.encounter.clock) }
}
