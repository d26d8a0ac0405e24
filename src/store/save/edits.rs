//! Taking in a file that was changed outside the program.

use std::sync::Arc;

use super::SaveFile;
use super::arrival::Arrival;
use super::entry::Draft;
use super::live::whole_if_due;
use super::record::{Cursor, Record};
use super::saver::{OnDisk, Unsaved};
use super::snapshot::{Lineage, Snapshot};

impl SaveFile {
    /// As [`Self::absorb_edit`], but cheap enough to call before every command.
    pub fn absorb_fresh_edit(&mut self) -> bool {
        self.saver.is_touched() && self.absorb_edit()
    }

    /// Takes in an edit made to the file from outside, as one step. True if the encounter changed.
    /// A file with a mistake is left alone, and [`Self::trouble`] says where the mistake is.
    pub fn absorb_edit(&mut self) -> bool {
        let saver = Arc::clone(&self.saver);
        let on_disk = &mut *saver.on_disk();
        match saver.check_for_edit(on_disk) {
            Ok(()) => false,
            Err(Unsaved::Edited(file)) => {
                let arrival =
                    Arrival::of(&file, &self.encounter, &on_disk.encounter, on_disk.lineage);
                let lineage = on_disk.lineage.filter(|_| !matches!(arrival, Arrival::Stranger));
                self.adopt(*file, arrival, lineage, on_disk)
            }
            Err(Unsaved::Failed(error)) => {
                self.report(&error);
                false
            }
        }
    }

    /// Records the step that the file's arrival is, if any, and has the journal follow that file.
    /// Both go in one write: with only the first, the next opening would take the edit in again.
    pub(super) fn adopt(
        &mut self,
        file: Snapshot,
        arrival: Arrival,
        lineage: Option<Lineage>,
        on_disk: &mut OnDisk,
    ) -> bool {
        let cursor = self.saver.live().cursor;
        let is_blank = cursor == Cursor::default() && *self.encounter == file.encounter;
        let step = match arrival {
            Arrival::Edited(step, next) => Some((step.after(cursor.done), *next)),
            Arrival::Stranger if !is_blank => {
                Some((Record::Replaced { parent: cursor.done }, file.encounter.clone()))
            }
            Arrival::Stranger | Arrival::Same => None,
        };
        let is_step = step.is_some();
        step.into_iter().for_each(|(record, next)| self.apply_step(record, next));

        let mut live = self.saver.live();
        let mut checkpoint = live.checkpoint(file.fingerprint, lineage);
        live.add_whole(whole_if_due(&checkpoint, &self.encounter), &mut checkpoint);
        live.add(Draft::of(&Record::Saved(checkpoint)).changing(&file.encounter, &self.encounter));
        drop(live);
        let is_behind = file.encounter != *self.encounter;
        *on_disk = OnDisk::new(file.fingerprint, file.encounter.into(), lineage);
        on_disk.holds = (!is_behind).then_some(checkpoint.at);
        self.write();
        if is_step || is_behind {
            self.schedule();
        }
        is_step
    }
}
