//! The uses that a verb has for one creature just now, so that a prompt can list them.

use crate::command::{Call, Verb, verbs};
use crate::model::{Creature, Encounter};

/// It may still be refused, as when it is too late: a prompt tries each before it lists it.
#[derive(Clone, PartialEq)]
pub struct Suggestion {
    /// What it is for: `left arm`.
    pub subject: String,
    /// What it does there: `reattach it, DC 22`.
    pub about: String,
    pub call: Call,
}

pub type Suggester = fn(&Encounter, &Creature) -> Vec<Suggestion>;

impl Call {
    pub(super) fn suggested(self, subject: impl ToString, about: impl ToString) -> Suggestion {
        Suggestion { subject: subject.to_string(), about: about.to_string(), call: self }
    }
}

impl Verb {
    pub fn suggestions(&self, encounter: &Encounter, creature: &Creature) -> Vec<Suggestion> {
        let all = self.suggests.into_iter().flat_map(|suggest| suggest(encounter, creature));
        all.map(|it| Suggestion { call: it.call.on([creature]), ..it }).collect()
    }
}

/// All that a healer could try for its injuries and illnesses, whichever rules they came from.
pub fn treatments(encounter: &Encounter, patient: &Creature) -> Vec<Suggestion> {
    let treating = verbs().filter(|verb| verb.treats);
    treating.flat_map(|verb| verb.suggestions(encounter, patient)).collect()
}
