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
    replace(&mut encounter.rules, change.take("rules"), way)?;
    replace(&mut encounter.clock, change.take("clock"), way)?;
    replace(&mut encounter.fight, change.take("fight"), way)?;
    replace(&mut encounter.issued, change.take("issued"), way)?;
    if let Some(splice) = change.take("order") {
        apply_to_order(splice, Arc::make_mut(&mut encounter.order), way)?;
    }
    let creatures = change.take("creatures").unwrap_or_default().take_members();
    creatures.into_iter().try_for_each(|it| apply_to_roster(it, &mut encounter.creatures, way))
}

/// `(BEFORE, AFTER)`, where the piece has changed at all.
fn replace<T: DeserializeOwned>(piece: &mut T, swap: Option<Node>, way: Way) -> Option<()> {
    if let Some(swap) = swap {
        *piece = ends(swap, way)?.1.read()?;
    }
    Some(())
}

/// `(at: INDEX, places: (BEFORE, AFTER))`
fn apply_to_order(mut splice: Node, order: &mut Vec<Place>, way: Way) -> Option<()> {
    let at: usize = splice.take("at")?.read()?;
    let (mut out, into) = ends(splice.take("places")?, way)?;
    let end = at.checked_add(out.take_members().len()).filter(|&end| end <= order.len())?;
    order.splice(at..end, into.read::<Vec<Place>>()?);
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
        ("Added" | "Removed", _) => creatures.remove(first.take("id")?.read()?).map(drop),
        (piece, _) => {
            let creature = creatures.get_mut(first.read::<CreatureId>()?)?;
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
