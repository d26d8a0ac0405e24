//! What sets effects off: a moment of an attack, or somebody casting or using something.

use itertools::Itertools;

use super::{Cause, Verdict, happen};
use crate::model::{CreatureId, Duration, Effect, Fact, Ongoing, Slug, Trigger};
use crate::rules::catalog::{self, Entry};
use crate::rules::figures::Figures;
use crate::rules::healing::supplies;
use crate::rules::{Ruling, Table, refuse, timers};

/// Runs whatever the creature has that waits for this moment.
pub fn fire(table: &mut Table, id: CreatureId, trigger: Trigger, cause: &Cause) -> Ruling<Verdict> {
    let weapon = cause.attack.filter(|_| trigger.is_attackers());
    let foe = cause.foe.map(|foe| &table[foe]);
    let figures = Figures::facing(&table[id], &table.encounter.rules, weapon, foe);
    let waiting = figures.influences().iter().filter_map(|it| match it.effect {
        Effect::When(when, effects) if *when == trigger => Some((it.source.to_string(), effects)),
        _ => None,
    });
    // A condition that stacks answers once, however many of it there are.
    let waiting = waiting.dedup().map(|(name, effects)| (name, effects.clone())).collect_vec();

    let mut verdict = Verdict::Stands;
    for (name, effects) in waiting {
        let entry = catalog::gear(&name).or_else(|| catalog::feature(&name));
        if verdict != Verdict::Stands || entry.is_some_and(|entry| !spend_use(table, id, entry)) {
            continue;
        }
        let cause = Cause { name, posthumous: trigger == Trigger::Felled, ..cause.clone() };
        verdict = table.react(|table| happen(table, id, &effects, &cause))?.unwrap_or(verdict);
    }
    Ok(verdict)
}

/// Casts a spell, or uses an item or an ability, on each of `targets`.
pub fn activate(table: &mut Table, entry: Entry, targets: &[CreatureId], cause: &Cause) -> Ruling {
    let (name, definition) = entry;
    let cause = Cause { name: name.to_string(), ..cause.clone() };
    for (index, &id) in targets.iter().enumerate() {
        // With nobody named as the user, each creature uses its own.
        let user = cause.foe.unwrap_or(id);
        let is_charged = index == 0 || cause.foe.is_none() || definition.dosed;
        if is_charged && !spend_use(table, user, entry) {
            return refuse(format!(
                "{} has no use of {name} left today: `clear` {name}-used gives them back",
                table[user].name()
            ));
        }
        table.log_between(cause.foe, id, Fact::Used { name: name.clone() });
        supplies::spend(table, user, name)?;
        happen(table, id, &definition.used, &cause)?;
    }
    Ok(())
}

/// Takes one of the day's uses, if one is left. Each is a named timer, and comes back in a day.
fn spend_use(table: &mut Table, id: CreatureId, (name, definition): Entry) -> bool {
    let Some(uses) = definition.daily else { return true };
    let name = Slug::new(&format!("{name}-used"));
    let left = table[id].status.ongoing.iter().filter(|it| it.name == name).count() < uses;
    if left {
        let until = Some(timers::after(&table.encounter, Duration::DAY));
        let timer = Ongoing { effects: Some(Vec::new()), until, ..Ongoing::named(name) };
        table.status(id).ongoing.push(timer);
    }
    left
}
