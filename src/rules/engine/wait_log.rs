//! The log of a long wait: a few lines for each creature, however long it was.

use std::collections::HashMap;

use crate::model::{CreatureId, Event};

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
        kept.retain(|earlier| earlier.whom != event.whom || !event.what.absorb(&earlier.what));
        kept.push(event);
    }

    pub fn take(&mut self, id: Option<CreatureId>) -> Vec<Event> {
        self.0.remove(&id).unwrap_or_default()
    }
}
