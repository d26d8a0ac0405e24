//! Journal lines of format 1, migrated one at a time as they are read.

use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::{Node, completed, hooks, migrated, parser};
use crate::model::{Creature, CreatureId, Encounter, Place, Roster, Way};

pub fn record<T: DeserializeOwned>(source: &str) -> Option<T> {
    migrated(source, |record| record.map("events.*", hooks::event)).ok()?.read(source).ok()
}

/// Applies a change of format 1, which holds `(before, after)` for each whole piece that differs.
///
/// What it replaces is not compared with the encounter. That may have been migrated by another
/// release, which made more or less of the same text.
pub fn apply(source: &str, encounter: &mut Encounter, way: Way) -> Option<()> {
    let (_, mut change) = parser::parse(source).ok()?;
    let outcome = |swap| ends(swap, way).map(|(_, outcome)| outcome);
    if let Some(swap) = change.take("rules") {
        encounter.rules = read(outcome(swap)?, unchanged)?;
    }
    if let Some(swap) = change.take("clock") {
        encounter.clock = read(outcome(swap)?, unchanged)?;
    }
    if let Some(swap) = change.take("fight") {
        encounter.fight = read(outcome(swap)?, unchanged)?;
    }
    if let Some(swap) = change.take("issued") {
        encounter.issued = read(outcome(swap)?, unchanged)?;
    }
    if let Some(splice) = change.take("order") {
        apply_to_order(splice, Arc::make_mut(&mut encounter.order), way)?;
    }
    let creatures = change.take("creatures").map(|mut list| list.take_members());
    creatures
        .into_iter()
        .flatten()
        .try_for_each(|it| apply_to_roster(it, &mut encounter.creatures, way))
}

/// `(at: INDEX, places: (BEFORE, AFTER))`
fn apply_to_order(mut splice: Node, order: &mut Vec<Place>, way: Way) -> Option<()> {
    let at: usize = read(splice.take("at")?, unchanged)?;
    let (mut out, into) = ends(splice.take("places")?, way)?;
    let end = at.checked_add(out.take_members().len()).filter(|&end| end <= order.len())?;
    order.splice(at..end, read::<Vec<Place>>(into, unchanged)?);
    Some(())
}

/// `Added(CREATURE)`, `Removed(CREATURE)`, `Sheet(ID, SWAP)` or `Status(ID, SWAP)`
fn apply_to_roster(mut change: Node, creatures: &mut Roster, way: Way) -> Option<()> {
    let mut members = change.take_members().into_iter();
    let mut first = members.next()?;
    match (change.name(), way) {
        ("Added", Way::Forward) | ("Removed", Way::Backward) => {
            let new: Creature = read(first, hooks::creature)?;
            creatures.get(new.id).is_none().then(|| creatures.insert(completed(new)))
        }
        ("Added" | "Removed", _) => creatures.remove(read(first.take("id")?, unchanged)?).map(drop),
        (piece, _) => {
            let creature = creatures.get_mut(read::<CreatureId>(first, unchanged)?)?;
            let (_, outcome) = ends(members.next()?, way)?;
            if piece == "Sheet" {
                creature.sheet = read(outcome, hooks::sheet)?;
                hooks::complete_sheet(creature.sheet_mut());
            } else {
                creature.status = read(outcome, hooks::status)?;
            }
            Some(())
        }
    }
}

fn ends(mut swap: Node, way: Way) -> Option<(Node, Node)> {
    let [before, after] = swap.take_members().try_into().ok()?;
    Some(way.ends(before, after))
}

fn read<T: DeserializeOwned>(mut node: Node, hook: fn(&mut Node)) -> Option<T> {
    hook(&mut node);
    node.read()
}

/// The hook for what has kept its shape.
fn unchanged(_: &mut Node) {}
