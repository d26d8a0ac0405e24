//! Putting a creature under a condition or a modifier, and lifting it.

use super::{harm, health, timers};
use crate::model::{CreatureId, Duration, Fact, Ongoing, Slug};
use crate::rules::Table;
use crate::rules::engine::catalog;

/// The most of one condition that count together.
const MOST_STACKED: usize = 100;

/// The immunity that keeps this condition off the creature.
pub fn immunity(table: &Table, id: CreatureId, name: &Slug) -> Option<Slug> {
    let figures = table.figures(id);
    let others = catalog::ongoing(name).map_or(&[][..], |(_, definition)| &definition.tags);
    std::iter::once(name).chain(others).find(|to| figures.is_immune(to)).cloned()
}

/// Imposes it unless the creature is immune.
pub fn inflict(table: &mut Table, id: CreatureId, ongoing: Ongoing, time: Option<Duration>) {
    match immunity(table, id, &ongoing.name) {
        Some(to) => table.log(id, Fact::Immune { to }),
        None => impose(table, id, ongoing, time),
    }
}

pub fn impose(table: &mut Table, id: CreatureId, mut ongoing: Ongoing, time: Option<Duration>) {
    let definition = catalog::ongoing(&ongoing.name).map(|(_, definition)| definition);
    let time =
        time.or(definition.and_then(|it| it.lasts).map(|it| table.encounter.rules.paced(it)));
    ongoing.until = time.map(|time| timers::after(&table.encounter, time));
    let name = ongoing.name.clone();

    let all = &mut table.status(id).ongoing;
    // Each cause of a condition runs its own time, but a modifier of the GM's is restated, and
    // past the top of a ladder a repeat adds nothing.
    let restated = |old: &Ongoing| old.effects.is_some() || ongoing.effects.is_some();
    all.retain(|old| old.name != name || (name == *"bleed" || !restated(old)));
    let useful =
        definition.map_or(1, |it| if it.stacks { MOST_STACKED } else { it.ladder.len().max(1) });
    if all.iter().filter(|old| **old == ongoing).count() < useful {
        all.push(ongoing);
    }
    table.log(id, Fact::Gained { name, time });
    health::settle(table, id);
}

/// Imposes this many of a condition that stacks. They replace any that the creature has, unless
/// each of those has yet to cost it something as it ends.
pub fn impose_several(
    table: &mut Table,
    id: CreatureId,
    name: &Slug,
    count: usize,
    time: Option<Duration>,
) {
    if catalog::ongoing(name).is_none_or(|(_, it)| it.ends.is_empty()) {
        table.status(id).ongoing.retain(|old| old.name != *name);
    }
    impose(table, id, Ongoing::named(name.clone()), time);
    let all = &mut table.status(id).ongoing;
    if let Some(first) = all.last().cloned() {
        all.extend(std::iter::repeat_n(first, count.clamp(1, MOST_STACKED) - 1));
    }
}

/// Lifts the condition, and says whether the creature had it.
pub fn lift(table: &mut Table, id: CreatureId, name: &str) -> bool {
    let injured = harm::each(|it| it.lift(table, id, name));
    // A creature may be frightened only by being shaken twice.
    let escalated = table.figures(id).is(name);
    let ladder = catalog::ongoing(name).filter(|_| escalated).map_or(&[][..], |(_, it)| &it.ladder);
    let goes = |ongoing: &Ongoing| ongoing.name == *name || ladder.contains(&ongoing.name);
    let caught = name == "flat-footed" && table[id].status.turn.flat_footed;
    if !caught && !table[id].status.ongoing.iter().any(goes) {
        return injured;
    }
    let status = table.status(id);
    status.ongoing.retain(|ongoing| !goes(ongoing));
    status.turn.flat_footed &= !caught;
    table.log(id, Fact::Ended { name: Slug::new(name) });
    health::settle(table, id);
    true
}
