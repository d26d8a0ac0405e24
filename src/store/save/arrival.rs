//! What to make of a file that this program did not put there.

use super::log::Step;
use super::snapshot::{Lineage, Snapshot};
use crate::model::{Creature, Encounter, Outside};
use crate::rules::validate;

pub enum Arrival {
    /// Only its comments, layout or encoding differ.
    Same,
    /// With the encounter that the step leads to.
    Edited(Step, Box<Encounter>),
    /// Another encounter altogether, which this journal's log is not about.
    Stranger,
}

impl Arrival {
    /// `present` is the encounter after every action. `base` is what the file held before, which
    /// lacks any play that had yet to reach it. `lineage` is the mark of the journal's snapshots.
    pub fn of(
        file: &Snapshot,
        present: &Encounter,
        base: &Encounter,
        lineage: Option<Lineage>,
    ) -> Self {
        if !is_descended(file, base, lineage) {
            return Self::Stranger;
        }
        let (mut next, mut set_aside) = (file.encounter.clone(), None);
        if next == *base {
            return Self::Same;
        }
        // A file that is as it was saved is no edit of `base`. It is a backup, or has play that
        // this journal lacks, and merging would count the rest of that play twice.
        if present != base && !file.is_as_saved() {
            let mut merged = present.clone();
            // The file wins where both changed one thing, as the step's events then show.
            _ = merged.take_in(base, &next);
            match validate::check(&merged) {
                Ok(()) => next = merged,
                Err(_) => set_aside = Some(Outside::PlaySetAside.event()),
            }
        }
        if next == *present {
            return Self::Same;
        }
        let events = Outside::edits(present, &next).into_iter().chain(set_aside);
        Self::Edited(Step::file_edited(events), next.into())
    }
}

/// Where there is no mark to go by, as in format 1, it has to have one of the same creatures.
fn is_descended(file: &Snapshot, base: &Encounter, lineage: Option<Lineage>) -> bool {
    if file.fingerprint.size() == 0 {
        return false;
    } else if let Some((mark, lineage)) = file.mark.zip(lineage) {
        return mark.lineage == lineage;
    }
    let is_kept = |was: &Creature| {
        let is = file.encounter.creature(was.id);
        is.is_some_and(|is| is.name() == was.name() || is.status == was.status)
    };
    base.creatures.is_empty() || base.creatures.iter().any(is_kept)
}
