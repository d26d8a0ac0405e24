//! What sets effects off: a moment of an attack or a turn, or somebody casting or using something.

use itertools::Itertools;

use super::{Cause, Verdict, happen};
use crate::model::{CreatureId, Fact, Lasting, Slug, Trigger};
use crate::rules::combat::{supplies, uses};
use crate::rules::engine::catalog::{self, Entry};
use crate::rules::engine::{Ruling, Table};
use crate::rules::figures::{Figures, Source};

/// Runs whatever the creature has that waits for this moment.
pub fn fire(table: &mut Table, id: CreatureId, trigger: Trigger, cause: &Cause) -> Ruling<Verdict> {
    let weapon = cause.attack.filter(|_| trigger.is_attackers());
    let figures = Figures::facing(
        &table[id],
        &table.encounter.rules,
        weapon,
        cause.other.map(|it| &table[it]),
    );
    let waiting = figures.influences().iter().filter_map(|it| match it.effect {
        Lasting::When(when, effects) if *when == trigger => Some((it.source, effects)),
        _ => None,
    });
    // A condition that stacks answers an attack once, however many of it there are.
    let waiting = waiting.dedup_by(|a, b| a == b && trigger != Trigger::TurnBegins);
    let waiting = waiting.map(|(source, effects)| {
        (source.key(), matches!(source, Source::Wound(_)), effects.clone())
    });
    let mut verdict = Verdict::Stands;
    for (name, is_wound, effects) in waiting.collect_vec() {
        let limited = catalog::gear(&name).or_else(|| catalog::feature(&name));
        if verdict != Verdict::Stands
            || limited.is_some_and(|entry| uses::spend(table, id, entry).is_err())
        {
            continue;
        }
        let part = is_wound.then(|| name.clone());
        let cause = Cause { name, part, posthumous: trigger == Trigger::Felled, ..cause.clone() };
        verdict = table.react(|table| happen(table, id, &effects, &cause))?.unwrap_or(verdict);
    }
    Ok(verdict)
}

/// Casts a spell, or uses an item or an ability, on each of `targets`. One roll of damage serves them all.
pub fn activate(table: &mut Table, entry: Entry, targets: &[CreatureId], cause: &Cause) -> Ruling {
    let (name, definition) = entry;
    let (tags, area, shared) = (definition.tags.clone(), definition.area, Some(Default::default()));
    let cause = Cause { name: name.clone(), tags, area, shared, ..cause.clone() };
    for (index, &id) in targets.iter().enumerate() {
        // With nobody named as the user, each creature uses its own.
        let user = cause.other.unwrap_or(id);
        if index == 0 || cause.other.is_none() || definition.dosed {
            uses::spend(table, user, entry)?;
        }
        table.log_between(cause.other, id, Fact::Used { name: name.clone() });
        supplies::spend(table, user, name)?;
        match cause.tags.iter().find(|tag| table.figures(id).is_immune(tag)) {
            Some(tag) => table.log(id, Fact::Immune { to: tag.clone() }),
            None => _ = happen(table, id, &definition.used, &cause)?,
        }
    }
    Ok(())
}

/// Uses up one of a condition that stacks, or else the piece of gear.
pub fn spend(table: &mut Table, id: CreatureId, name: &Slug) {
    match table[id].status.ongoing.iter().rposition(|it| it.name == *name) {
        Some(index) => _ = table.status(id).ongoing.remove(index),
        None => table[id].sheet_mut().gear.retain(|it| it != name),
    }
    let left = table[id].status.ongoing.iter().filter(|it| it.name == *name).count();
    table.log(id, Fact::Spent { name: name.clone(), left });
}
