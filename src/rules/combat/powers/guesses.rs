//! A special that was read from prose is put to the GM before it first does anything.

use crate::model::{Creature, Encounter, Special, Who};
use crate::rules::combat::effects::Cause;
use crate::rules::engine::{Question, Ruling, Table};

/// Everybody who has just this special: the copies of one creature share a correction.
pub fn owners<'a>(
    encounter: &'a Encounter,
    special: &'a Special,
) -> impl Iterator<Item = &'a Creature> {
    encounter.creatures.iter().filter(|it| it.sheet.specials.contains(special))
}

/// Any answer confirms the guess. A script plays it as it is, and leaves it a guess.
pub(super) fn review(table: &mut Table, cause: &Cause) -> Ruling {
    let power = cause.power.as_ref().filter(|it| it.figures.guessed);
    let owner = cause.origin.from.and_then(|id| table.encounter.creature(id));
    let Some((power, owner)) = power.zip(owner) else { return Ok(()) };
    let Some(special) = owner.sheet.special(&power.name).filter(|it| it.guessed).cloned() else {
        return Ok(());
    };
    let question = Question::Guess { who: Who::from(owner), special: special.name.clone() };
    if table.is_quiet() || table.roller().answer(question)?.is_none() {
        return Ok(());
    }
    for id in owners(&table.encounter, &special).map(|it| it.id).collect::<Vec<_>>() {
        let same = table[id].sheet_mut().specials.iter_mut().filter(|it| **it == special);
        same.for_each(|it| it.guessed = false);
    }
    Ok(())
}
