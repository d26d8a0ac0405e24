//! The encounter as it stood at earlier steps, read without undoing anything.

use super::record::{Offset, Record};
use super::{SaveFile, Step};
use crate::model::Encounter;
use crate::store::StoreError;

pub struct Past {
    pub encounter: Encounter,

    /// The step that came next.
    pub step: Step,
    /// The step that led here.
    parent: Option<Offset>,
}

impl SaveFile {
    /// One step before `later`, or before now. Nothing at the very start.
    pub fn before(&self, later: Option<&Past>) -> Result<Option<Past>, StoreError> {
        let live = self.saver.live();
        let (from, step) =
            later.map_or((&*self.encounter, live.cursor.done), |it| (&it.encounter, it.parent));
        let (Some(step), journal) = (step, live.journal.reader()) else { return Ok(None) };
        match super::reverse(journal, step, from)? {
            (Record::Step { parent, line, events, inputs }, _, encounter) => {
                Ok(Some(Past { encounter, step: Step { line, events, inputs }, parent }))
            }
            _ => Err(journal.damaged(step)),
        }
    }
}
