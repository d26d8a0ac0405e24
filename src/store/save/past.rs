//! The encounter as it stood at earlier steps, read without undoing anything.

use super::log::Linked;
use super::record::Offset;
use super::{SaveFile, Step};
use crate::model::Encounter;
use crate::store::StoreError;

pub struct Past {
    pub encounter: Encounter,

    /// The step that came next.
    pub step: Step,
    /// The step that led here.
    previous: Option<Offset>,
}

impl SaveFile {
    /// One step before `later`, or before now. Nothing at the start of the log.
    pub fn before(&self, later: Option<&Past>) -> Result<Option<Past>, StoreError> {
        let live = self.saver.live();
        let (from, step) =
            later.map_or((&*self.encounter, live.cursor.done), |it| (&it.encounter, it.previous));
        let (Some(offset), journal) = (step, live.journal.reader()) else { return Ok(None) };
        let (record, encounter) = super::reverse(journal, offset, from)?;
        let Linked { step, previous, .. } =
            Linked::from_record(record).ok_or_else(|| journal.damaged(offset))?;
        Ok(Some(Past { encounter, step, previous }))
    }
}
