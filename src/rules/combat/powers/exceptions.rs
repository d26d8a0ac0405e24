//! The spells that do something to a golem, for all its immunity to magic.

use std::borrow::Cow;

use crate::model::{CreatureId, DamageType, Fact, Instant, Sheet, Slug, Special};
use crate::rules::combat::damage::Blow;
use crate::rules::combat::effects::{self, Cause};
use crate::rules::engine::{Ruling, Table};

/// The exception that the sheet makes for this spell: by its name, or else by one of its tags.
fn exception<'s>(sheet: &'s Sheet, cause: &Cause) -> Option<(&'s Slug, &'s Vec<Instant>)> {
    let spell = cause.power.as_ref().filter(|it| it.is_spell)?;
    let all = &sheet.special(Special::IMMUNITY_TO_MAGIC)?.exceptions;
    [&spell.name].into_iter().chain(&cause.tags).find_map(|it| all.get_key_value(it))
}

pub(super) fn has_one(sheet: &Sheet, cause: &Cause) -> bool {
    exception(sheet, cause).is_some()
}

/// Whether the spell does something else altogether to this creature, so that its own limits do not count.
pub(super) fn is_replaced(sheet: &Sheet, cause: &Cause) -> bool {
    exception(sheet, cause)
        .is_some_and(|(kind, instead)| !instead.is_empty() && kind.parse::<DamageType>().is_err())
}

/// Shows the paragraph, which may hold more than was read from it.
pub(super) fn recall(table: &mut Table, id: CreatureId) {
    let special = table[id].sheet.special(Special::IMMUNITY_TO_MAGIC);
    if let Some(Special { name, text, .. }) = special.filter(|it| !it.text.is_empty()).cloned() {
        table.log(id, Fact::Reminder { source: name, text });
    }
}

/// What is left to play of a spell's effects, if anything, once any exception has had its due.
pub(super) fn meet<'e>(
    table: &mut Table,
    id: CreatureId,
    usual: &'e [Instant],
    cause: &Cause,
) -> Ruling<Option<Cow<'e, [Instant]>>> {
    let sheet = table[id].sheet.clone();
    match exception(&sheet, cause).filter(|it| !it.1.is_empty()) {
        None => Ok(Some(usual.into())),
        // The damage has to be rolled, and a ray to hit, before `absorbs` can answer it.
        Some((kind, _)) if kind.parse::<DamageType>().is_ok() => Ok(Some(unsaved(usual).into())),
        Some((_, instead)) => suffer(table, id, instead, 0).map(|()| None),
    }
}

/// Only the damage among these, with no save against it.
fn unsaved(effects: &[Instant]) -> Vec<Instant> {
    let each = effects.iter().flat_map(|effect| match effect {
        Instant::Check { half, fail, .. } => [unsaved(half), unsaved(fail)].concat(),
        _ => Vec::from_iter((effect.harms() || effect.attacks()).then(|| effect.clone())),
    });
    each.collect()
}

/// Whether the blow is a spell's, and has done something else in place of its damage.
pub fn absorbs(table: &mut Table, id: CreatureId, blow: &Blow) -> Ruling<bool> {
    let special = table[id].sheet.special(Special::IMMUNITY_TO_MAGIC).filter(|_| blow.has("spell"));
    let instead = blow.types.iter().find_map(|&it| special?.exceptions.get(<&str>::from(it)));
    let Some(instead) = instead.filter(|it| !it.is_empty()).cloned() else { return Ok(false) };
    suffer(table, id, &instead, blow.amount).map(|()| true)
}

fn suffer(table: &mut Table, id: CreatureId, instead: &[Instant], dealt: i32) -> Ruling {
    let cause = Cause { dealt, ..Cause::named(Special::IMMUNITY_TO_MAGIC) };
    effects::happen(table, id, instead, &cause)?;
    recall(table, id);
    Ok(())
}
