//! The log of a long wait: a few lines for each creature, however long it was.

use std::collections::HashMap;

use itertools::Itertools;

use crate::model::{CreatureId, Event, Fact};

/// Of the rolls that are told one by one, so many of the latest are kept for each creature.
const MOST_ROLLS: usize = 30;

/// An affliction often harms two abilities at once.
const MOST_COSTS: usize = 2 * MOST_ROLLS;

fn is_cost(event: &Event) -> bool {
    matches!(event.what, Fact::AfflictionDealt { .. })
}

/// What has happened to each creature so far, each thing once.
#[derive(Default)]
pub struct WaitLog(HashMap<Option<CreatureId>, Vec<Event>>);

impl WaitLog {
    /// Of a thing that happens again and again, the last time stands.
    pub fn note(&mut self, mut event: Event) {
        if event.what.is_routine() {
            return;
        }
        let kept = self.0.entry(event.who.as_ref().map(|who| who.id)).or_default();
        if event.what.is_fateful() {
            let rolls = kept.iter().positions(|it| it.what.is_fateful());
            if let Some(oldest) = rolls.rev().nth(MOST_ROLLS - 1) {
                // What the failed save cost goes with it.
                let costs = kept[oldest + 1..].iter().take_while(|it| is_cost(it)).count();
                kept.drain(oldest..=oldest + costs);
            }
        } else if is_cost(&event) {
            // Some afflictions allow no save, so these need a limit of their own.
            if let Some(oldest) = kept.iter().positions(is_cost).rev().nth(MOST_COSTS - 1) {
                kept.remove(oldest);
            }
        } else {
            kept.retain(|earlier| earlier.whom != event.whom || !event.what.absorb(&earlier.what));
        }
        kept.push(event);
    }

    pub fn take(&mut self, id: Option<CreatureId>) -> Vec<Event> {
        self.0.remove(&id).unwrap_or_default()
    }
}
