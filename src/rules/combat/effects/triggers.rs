//! What sets effects off: a moment of an attack, a hold or a turn.

use itertools::Itertools;

use super::{Cause, Verdict, happen};
use crate::model::{CreatureId, Lasting, Ongoing, Origin, Trigger};
use crate::rules::combat::powers::{self, Power};
use crate::rules::engine::catalog::Category;
use crate::rules::engine::{Ruling, Table};
use crate::rules::figures::{Figures, Source};

/// Runs whatever the creature has that waits for this moment.
pub fn fire(table: &mut Table, id: CreatureId, trigger: Trigger, cause: &Cause) -> Ruling<Verdict> {
    if trigger == Trigger::Struck {
        powers::charges::discharge(table, id, cause)?;
    }
    let verdict = fire_those(table, id, trigger, cause, |_| true)?;
    let sheet = table[id].sheet.clone();
    // A death throe waits for the death itself, which may come rounds after the fall.
    let moment = Some(trigger).filter(|&it| it != Trigger::Felled);
    for special in sheet.specials.iter().filter(|it| moment.is_some() && it.when == moment) {
        let weapon = cause.attack.filter(|_| trigger.is_attackers());
        if weapon.is_none_or(|it| Power::of_special(special).suits(it)) {
            table.react(|table| powers::set_off(table, id, special, cause))?;
        }
    }
    Ok(verdict)
}

/// As [`fire`], for only what a spell or a special has left on it.
pub fn fire_spells(table: &mut Table, id: CreatureId, trigger: Trigger) -> Ruling {
    fire_those(table, id, trigger, &Cause::default(), |it| !it.source.is_empty()).map(drop)
}

fn fire_those(
    table: &mut Table,
    id: CreatureId,
    trigger: Trigger,
    cause: &Cause,
    wanted: fn(&Origin) -> bool,
) -> Ruling<Verdict> {
    let (creature, weapon) = (&table[id], cause.attack.filter(|_| trigger.is_attackers()));
    let other = cause.other.map(|it| &table[it]);
    let figures = Figures::gathered(creature, &table.encounter.rules, weapon, other, &cause.tags);
    let waiting = figures.influences().iter().filter_map(|it| match it.effect {
        Lasting::When(when, effects) if *when == trigger && wanted(it.origin) => {
            Some((it, effects))
        }
        _ => None,
    });
    // A condition that stacks answers an attack once, however many of it there are.
    let waiting = waiting
        .dedup_by(|a, b| (a.0.source, a.1) == (b.0.source, b.1) && trigger != Trigger::TurnBegins);
    let waiting = waiting.filter_map(|(influence, effects)| {
        let (name, posthumous) = (influence.source.key(), trigger == Trigger::Felled);
        let part = matches!(influence.source, Source::Wound(_)).then(|| name.clone());
        let cause =
            Cause { name: name.clone(), part, posthumous, tags: Vec::new(), ..cause.clone() };
        let is_behind = |it: &&Ongoing| it.name == name && it.origin() == influence.origin;
        let cause = match creature.status.ongoing.iter().rfind(is_behind) {
            Some(ongoing) => cause.under(&table.encounter, ongoing),
            // A constant spell is among no creature's conditions.
            None if !influence.origin.source.is_empty() => {
                let origin = Origin { from: Some(id), ..influence.origin.clone() };
                cause.under(
                    &table.encounter,
                    &Ongoing { origin: Some(origin.into()), ..Ongoing::named(name.clone()) },
                )
            }
            None => match Power::owned(&creature.sheet, &name) {
                Some(power) if weapon.is_some_and(|it| !power.suits(it)) => return None,
                Some(power) if !figures.can_use(power.rules, cause.attack) => return None,
                Some(power) => power.cause(&figures, &cause),
                None => cause,
            },
        };
        // A condition was paid for as it began, and a tactic as it was declared.
        let is_paid =
            Category::Tactic.has(&name) || creature.status.ongoing.iter().any(|it| is_behind(&it));
        Some((cause, effects.clone(), is_paid))
    });
    let mut verdict = Verdict::Stands;
    for (cause, effects, is_paid) in waiting.collect_vec() {
        let limit = cause.power.as_ref().filter(|_| !is_paid).map(|it| it.limit());
        if verdict != Verdict::Stands
            || limit.as_ref().is_some_and(|it| !it.is_ready(&table[id].status))
        {
            continue;
        }
        limit.iter().try_for_each(|it| it.spend(table, id, false))?;
        verdict = table.react(|table| happen(table, id, &effects, &cause))?.unwrap_or(verdict);
    }
    Ok(verdict)
}
