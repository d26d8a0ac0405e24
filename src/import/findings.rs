//! What the readers have found so far, and the limits on how much that may be.

use std::path::Path;

use super::draft::{DraftSheet, Lack, missing};
use super::{Import, ImportError, MOST_CREATURES, MOST_MEMORY, Problem, SourcePlace};
use crate::model::ImportedSpell;

#[derive(Default)]
pub struct Findings {
    pub drafts: Vec<DraftSheet>,
    spells: Vec<ImportedSpell>,
    pub problems: Vec<Problem>,
    remarks: Vec<String>,
    weight: usize,
    /// The weight of other findings that are held at the same time.
    beside: usize,
}

impl Findings {
    pub fn beside(other: &Self) -> Self {
        Self { beside: other.weight + other.beside, ..Self::default() }
    }

    pub fn add(
        &mut self,
        line: Option<usize>,
        read: Result<DraftSheet, String>,
    ) -> Result<(), ImportError> {
        match read {
            Ok(draft) => {
                self.weight += draft.weight();
                self.drafts.push(draft);
            }
            Err(reason) => {
                self.problems.push(Problem { place: SourcePlace { file: None, line }, reason })
            }
        }
        self.check(self.drafts.len() + self.problems.len())
    }

    pub fn add_spell(
        &mut self,
        line: usize,
        read: Result<ImportedSpell, String>,
    ) -> Result<(), ImportError> {
        match read {
            Ok(spell) => self.spells.push(spell),
            Err(reason) => self.add(Some(line), Err(reason))?,
        }
        self.check(self.spells.len())
    }

    /// Takes in more of the same file.
    pub fn extend(&mut self, other: Self) -> Result<(), ImportError> {
        self.drafts.extend(other.drafts);
        self.spells.extend(other.spells);
        self.problems.extend(other.problems);
        self.remarks.extend(other.remarks);
        self.weight += other.weight;
        self.check(self.drafts.len())
    }

    /// Takes in what one file of a folder or portfolio held.
    pub fn add_file(
        &mut self,
        file: &Path,
        read: Result<Self, ImportError>,
    ) -> Result<(), ImportError> {
        let mut inner = Self::default();
        match read {
            Ok(read) if !read.is_empty() => inner = read,
            Ok(_) => inner.add(None, Err(ImportError::NoStatBlock.to_string()))?,
            Err(error) => inner.add(None, Err(error.to_string()))?,
        }
        for Problem { place, .. } in &mut inner.problems {
            place.file = Some(place.file.take().map_or(file.into(), |entry| file.join(entry)));
        }
        inner.remark_on_common_lacks();
        let name = super::text::tidy(&file.to_string_lossy());
        inner.remarks.iter_mut().for_each(|remark| *remark = format!("{name}: {remark}"));
        self.extend(inner)
    }

    fn check(&self, count: usize) -> Result<(), ImportError> {
        match (count > MOST_CREATURES, self.weight + self.beside > MOST_MEMORY) {
            (true, _) => Err(ImportError::TooManyCreatures),
            (_, true) => Err(ImportError::TooHeavy),
            _ => Ok(()),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.drafts.is_empty() && self.spells.is_empty() && self.problems.is_empty()
    }

    /// Says once what all of several creatures lack, in place of a doubt on each.
    fn remark_on_common_lacks(&mut self) {
        let [first, _, ..] = &self.drafts[..] else { return };
        // One that lacks Dex as well has no initiative at all, and keeps its doubt about that.
        let has = |draft: &DraftSheet, lack: &Lack| {
            draft.lacks.contains(lack)
                || *lack == Lack::Initiative && draft.lacks.contains(&Lack::Figure("initiative"))
        };
        let worked_out = self.drafts.iter().find(|it| it.lacks.contains(&Lack::Initiative));
        let mut common = worked_out.unwrap_or(first).lacks.clone();
        common.retain(|lack| self.drafts.iter().all(|draft| has(draft, lack)));
        self.drafts.iter_mut().for_each(|draft| draft.lacks.retain(|it| !common.contains(it)));

        self.remarks.extend(missing(&common).map(|it| format!("Given for none of them: {it}.")));
        self.remarks.extend(common.iter().filter_map(|lack| match lack {
            Lack::Figure(_) => None,
            Lack::Initiative => {
                Some("Initiative is not given: it is worked out from Dex and feats.".into())
            }
            Lack::HitPoints => {
                Some("Hit points are not given: they are the average of the Hit Dice.".into())
            }
        }));
    }

    pub fn finish(mut self) -> Result<Import, ImportError> {
        self.remark_on_common_lacks();
        let Self { drafts, spells, problems, remarks, .. } = self;
        match (&*drafts, &*problems) {
            ([], []) if spells.is_empty() => Err(ImportError::NoStatBlock),
            ([], _) if spells.is_empty() => Err(ImportError::AllRefused(problems)),
            _ => {
                let creatures = drafts.into_iter().map(DraftSheet::settled).collect();
                Ok(Import { creatures, spells, problems, remarks })
            }
        }
    }
}
