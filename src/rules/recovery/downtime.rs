//! Letting time pass outside a fight, and telling what came of it.

use itertools::Itertools;

use super::heal_check::URGENT;
use super::period::Period;
use super::{Activity, needs};
use crate::model::{CreatureId, Duration, Encounter, Fact};
use crate::rules::combat::{conditions, differences, health, holds, turns};
use crate::rules::engine::{Hint, Ruling, Table, WaitLog};
use crate::rules::figures::Figures;

/// Why time should not be let pass over this creature by accident.
pub fn peril(figures: &Figures) -> Option<&'static str> {
    let status = &figures.creature.status;
    let is_urgent = status.ongoing.iter().any(|it| conditions::has_tag(it, URGENT));
    let perils = [
        (status.is_doomed(), "mortally wounded"),
        (figures.is_dying(), "dying"),
        (figures.is_bleeding(), "bleeding"),
        (holds::is_breathless(figures) && !status.dead, "suffocating"),
        (is_urgent && !status.dead, "in need of first aid"),
    ];
    perils.into_iter().find(|(holds, _)| *holds).map(|(_, peril)| peril)
}

pub fn ensure_calm(table: &Table, anyway: bool) -> Ruling {
    turns::no_fight(&table.encounter)?;
    let party = table.encounter.creatures.iter().filter(|it| it.in_party() && !anyway);
    let perils =
        party.filter_map(|it| Some(format!("{} is {}", it.name(), peril(&table.figures(it.id))?)));
    match perils.collect_vec().join(", ") {
        perils if perils.is_empty() => Ok(()),
        perils => {
            Hint::Run("first-aid", "stops that, as does a cure; or add `anyway`").refuse(perils)
        }
    }
}

pub fn pass(table: &mut Table, time: Duration, activity: Activity) -> Ruling {
    pass_calmly(table, time, activity, true)
}

/// As [`pass`], but it stops when somebody in the party is dying, unless it is to go on `anyway`.
pub fn pass_calmly(table: &mut Table, time: Duration, activity: Activity, anyway: bool) -> Ruling {
    tell(table, activity, !anyway, |table| run(table, time, activity, true, !anyway))
}

fn dying_in_party(encounter: &Encounter) -> Vec<CreatureId> {
    let party = encounter.creatures.iter().filter(|it| it.in_party());
    party.filter(|it| Figures::of(it, &encounter.rules).is_dying()).map(|it| it.id).collect()
}

/// Lets the time pass that a treatment takes. In a fight it is refused, or `anyway` takes none.
pub fn work(table: &mut Table, takes: Option<Duration>, anyway: bool) -> Ruling {
    match (takes, table.encounter.fight) {
        (Some(time), None) => {
            ensure_calm(table, anyway).and_then(|()| pass(table, time, Activity::Waiting))
        }
        (Some(time), Some(_)) if !anyway => Hint::Add("anyway", "does it at once")
            .refuse(format!("that takes {time}, which a fight does not leave")),
        _ => Ok(()),
    }
}

/// Lets as much time pass as `more` goes on asking for, and logs it all as one.
pub(super) fn pass_while(
    table: &mut Table,
    activity: Activity,
    first: Duration,
    anyway: bool,
    more: impl Fn(&Encounter) -> Option<Duration>,
) -> Ruling {
    tell(table, activity, !anyway, |table| {
        let mut next = Some(first);
        while let Some(time) = next {
            run(table, time, activity, false, !anyway)?;
            let goes_on = anyway || dying_in_party(&table.encounter).is_empty();
            next = goes_on.then(|| more(&table.encounter)).flatten();
        }
        Ok(())
    })
}

fn tell(
    table: &mut Table,
    activity: Activity,
    halts: bool,
    rule: impl FnOnce(&mut Table) -> Ruling,
) -> Ruling {
    let before = table.encounter.clone();
    let wait_log = table.quietly(rule)?;
    let now = table.encounter.clock;
    table.announce(Fact::TimePassed {
        time: now - before.clock,
        rest: activity != Activity::Waiting,
        now,
    });
    log_net_changes(table, &before, wait_log);
    if halts {
        dying_in_party(&table.encounter).into_iter().for_each(|id| table.log(id, Fact::TimeHalted));
    }
    Ok(())
}

/// Logs what happened to each creature since `before`, its net change, and the state it ends in.
fn log_net_changes(table: &mut Table, before: &Encounter, mut wait_log: WaitLog) {
    table.events.extend(wait_log.take(None));
    // The party comes last, where a short log still shows it.
    for was in before.creatures.iter().sorted_by_key(|it| it.in_party()) {
        table.events.extend(wait_log.take(Some(was.id)));
        for fact in
            differences::in_figures(&Figures::of(was, &before.rules), &table.figures(was.id))
        {
            table.log(was.id, fact);
        }
        health::log_state(table, was.id);
    }
}

/// Whether one creature's recovery depends on how another fares, so that all must keep pace.
fn is_shared(encounter: &Encounter) -> bool {
    let figures = |it| Figures::of(it, &encounter.rules);
    encounter.creatures.iter().any(|patient| {
        let healer = patient.status.tending.and_then(|it| encounter.creature(it.by.creature()?));
        healer.is_some_and(|healer| {
            let may_wake = !healer.status.dead && !figures(healer).is_conscious();
            (may_wake || encounter.rules.recovery().rations(healer))
                && needs::wants_rest(&figures(patient))
        })
    })
}

/// Whether someone in the party is awake to look after the fallen.
pub(super) fn is_party_awake(encounter: &Encounter) -> bool {
    let mut party = encounter.creatures.iter().filter(|it| it.in_party());
    party.any(|it| Figures::of(it, &encounter.rules).is_conscious())
}

fn run(
    table: &mut Table,
    mut left: Duration,
    activity: Activity,
    ends: bool,
    halts: bool,
) -> Ruling {
    while left.0 > 0 {
        let time = if is_shared(&table.encounter) { left.min(Duration::DAY) } else { left };
        left = Duration(left.0 - time.0);
        let (party_awake, ends) = (is_party_awake(&table.encounter), ends && left.0 == 0);
        Period { time, activity, party_awake, ends, halts }.run(table)?;
        if halts && !dying_in_party(&table.encounter).is_empty() {
            break;
        }
    }
    Ok(())
}
