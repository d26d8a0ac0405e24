//! A rest, played ahead on a copy of the encounter. Forecasts are read from it, so they cannot
//! disagree with the rules that will run.

use std::collections::BTreeSet;

use super::period::{self, Period};
use super::stretch::NIGHT;
use super::tending::Nurse;
use super::{Activity, Pause, downtime, needs};
use crate::model::{Clock, Creature, CreatureId, Die, Duration, Encounter, Label};
use crate::rules::combat::{health, upkeep};
use crate::rules::engine::{Roller, Ruling, Table};
use crate::rules::figures::Figures;

/// No rest is planned further ahead.
pub const HORIZON: Duration = Duration::DAY.times(365);
/// Enough for something to heal every three hours until then.
const MOST_STAGES: usize = 3_000;

/// The creature at one of the moments when something of its may have healed.
pub struct Stage {
    pub at: Clock,
    pub creature: Creature,
    /// Nothing so far has been left to dice or to chance.
    pub sure: bool,
}

/// Its stages, for as long as rest has something to give it and `goes_on` allows.
pub fn rehearse(
    encounter: &Encounter,
    id: CreatureId,
    activity: Activity,
    goes_on: impl Fn(&Stage) -> bool,
) -> Vec<Stage> {
    let (ward, mut stages) = (ward(encounter, id), Vec::new());
    let party_awake = downtime::is_party_awake(encounter);
    // Only house rules that never end can stop it, and then the stages so far stand.
    _ = Table::new(&ward, Roller::typical()).quietly(|table| -> Ruling {
        let settled = !give_first_aid(table, id) && !Nurse::is_awaited(encounter, id);
        while needs::wants_rest(&table.figures(id))
            && table.encounter.clock - encounter.clock < HORIZON
            && stages.len() < MOST_STAGES
            && stages.last().is_none_or(&goes_on)
        {
            let time = until_next_stage(&table.encounter, id, activity);
            Period { time, activity, party_awake, ends: false, halts: false }.run(table)?;
            // A scar changes no date.
            let matters = |Die(_, label, _): &Die| *label != Label::Scar;
            let sure = settled && !table.roller().inputs().rolled.keys().any(matters);
            stages.push(Stage { at: table.encounter.clock, creature: table[id].clone(), sure });
        }
        Ok(())
    });
    stages
}

/// The creature, with those on whom its recovery depends: its healer, and whoever shares the doses.
fn ward(encounter: &Encounter, id: CreatureId) -> Encounter {
    let healer_of = |it: &Creature| it.status.tending.and_then(|tending| tending.by.creature());
    let healer = healer_of(&encounter[id]).and_then(|it| encounter.creature(it));
    let mut ids: BTreeSet<_> = healer.map(|it| it.id).into_iter().chain([id]).collect();
    if let Some(healer) = healer.filter(|it| encounter.rules.recovery().rations(it)) {
        let patients = encounter.creatures.iter().filter(|it| healer_of(it) == Some(healer.id));
        ids.extend(patients.map(|it| it.id));
    }
    let creatures: Vec<_> = ids.into_iter().map(|it| encounter[it].clone().into()).collect();
    let (rules, clock) = (encounter.rules.clone(), encounter.clock);
    Encounter { rules, clock, creatures: creatures.into(), ..Encounter::default() }
}

/// No rest begins while it is in peril, so the forecast is for after first aid. Says whether it was.
fn give_first_aid(table: &mut Table, id: CreatureId) -> bool {
    let in_peril = downtime::peril(&table.figures(id)).is_some();
    if in_peril {
        table.status(id).wounds.iter_mut().for_each(|wound| wound.kills = None);
        health::staunch(table, id);
    }
    in_peril
}

fn until_next_stage(encounter: &Encounter, id: CreatureId, activity: Activity) -> Duration {
    let figures = Figures::of(&encounter[id], &encounter.rules);
    let status = &figures.creature.status;
    let resumed = Pause::resumed(status.repose, activity, encounter.clock);
    let pause = Pause { tended: Nurse::of(encounter, id).is_some(), ..resumed };
    let mends = upkeep::mending(&figures).filter(|_| figures.is_hurt());
    let mended = mends.map(|(amount, _)| {
        let missing = (figures.whole_hp() - status.hp).max(status.nonlethal).max(1);
        encounter.rules.round().times(missing.unsigned_abs().div_ceil(amount.unsigned_abs()).into())
    });
    let refreshed = needs::is_tired(&figures).then(|| pause.awake.until_next(NIGHT));
    // Nonlethal damage heals on the hour.
    let soothed = (status.nonlethal > 0).then(|| {
        let hours = status.nonlethal.unsigned_abs().div_ceil(figures.level().unsigned_abs());
        Duration(encounter.clock.0).until_next(Duration::HOUR)
            + Duration::HOUR.times(u64::from(hours) - 1)
    });
    let others = mended.into_iter().chain(refreshed).chain(soothed);
    others.fold(period::next_gain(&figures, pause), Duration::min).max(Duration::ROUND)
}
