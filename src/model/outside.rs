//! What the log says of a save that was changed outside the program.

use itertools::EitherOrBoth::{Both, Left, Right};
use serde::{Deserialize, Serialize};
use serde_with::apply;

use super::{Creature, Diff, Encounter, Event, Fact, Who, dialect, is_default};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outside {
    Altered(Alteration),
    /// The actions that had yet to reach the file made no sense together with the edit.
    PlaySetAside,
    /// The file is another encounter than the one that had its name.
    Replaced,
    /// Steps that belong here cannot be read.
    JournalDamaged,
}

/// One thing that an edit changed, in the save's own words, since those are what the GM typed.
#[apply(Option => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Alteration {
    /// `max_hp`, `saves.Fort`, `ongoing`.
    pub field: String,
    /// Absent for something that was added to a list or a map.
    pub from: Option<String>,
    /// Absent for something that was taken out of one.
    pub to: Option<String>,
}

impl Alteration {
    /// Enough of a value to know it by. The step's change holds all of it.
    const LONGEST_VALUE: usize = 60;

    pub(super) fn new<T: Serialize>(field: &str, from: Option<&T>, to: Option<&T>) -> Self {
        let written = |value: &T| {
            let text = dialect().to_string(value).unwrap_or_default();
            let cut = text.char_indices().nth(Self::LONGEST_VALUE);
            cut.map_or_else(|| text.clone(), |(end, _)| format!("{}…", &text[..end]))
        };
        Self { field: field.to_owned(), from: from.map(written), to: to.map(written) }
    }

    fn between<T: Diff>(before: &T, after: &T) -> impl Iterator<Item = Fact> + use<T> {
        let mut list = Vec::new();
        before.diff(after).inspect(|change| T::describe(change, "", &mut list));
        list.into_iter().map(|it| Fact::Outside(Outside::Altered(it)))
    }
}

impl Outside {
    pub fn event(self) -> Event {
        Event { who: None, whom: None, what: Fact::Outside(self) }
    }

    /// An event for each thing that an edit has changed.
    pub fn edits(before: &Encounter, after: &Encounter) -> Vec<Event> {
        let of = |who: Option<&Creature>, what| Event { who: who.map(Who::from), whom: None, what };
        let mut events: Vec<_> =
            Alteration::between(before, after).map(|it| of(None, it)).collect();
        for pair in after.creatures.since(&before.creatures) {
            match pair {
                Left(gone) => events.push(of(Some(gone), Fact::Left)),
                Right(new) => events.push(of(Some(new), Fact::Joined { hp: new.status.hp })),
                Both(was, is) => {
                    let facts = Alteration::between(&was.sheet, &is.sheet)
                        .chain(Alteration::between(&was.status, &is.status));
                    events.extend(facts.map(|fact| of(Some(is), fact)));
                }
            }
        }
        events
    }
}
