//! Spells that stay with their caster, who can turn them on others while they last.

use super::Power;
use crate::model::{Creature, CreatureId, Encounter, Label, Ongoing, Origin, Slug, Span};
use crate::rules::combat::effects::{self, Cause};
use crate::rules::combat::{conditions, turns};
use crate::rules::engine::{Ruling, Table};

/// The unlisted condition of those whom a spell last fell on. Its choice is the spell.
const LAST_TARGET: &str = "last-target";

/// Starts the timer of a power that is on nobody, or that its user can turn on others later.
pub fn linger(table: &mut Table, user: CreatureId, cause: &mut Cause) -> Ruling {
    let Some(power) = cause.power.clone().filter(|it| it.is_spell && it.figures.lasts.is_some())
    else {
        return Ok(());
    };
    let time = effects::time(table, user, &Span::Remainder, Label::Duration, cause)?;
    let points = power.figures.points.as_ref().map(|it| effects::points(table, user, it, cause));
    let origin = Origin {
        lingers: true,
        choice: cause.origin.choice.clone().filter(|_| !power.rules.rechooses),
        points: points.transpose()?.unwrap_or(0),
        began: table.encounter.clock,
        ..cause.origin.clone()
    };
    conditions::impose(
        table,
        user,
        Ongoing { origin: Some(Box::new(origin)), ..Ongoing::named(power.name.clone()) },
        time,
    );
    Ok(())
}

/// Takes a point of a lingering spell for each target, or one for an area, if it counts any.
pub fn spend_charges(table: &mut Table, user: CreatureId, power: &Power, targets: usize) {
    let has_charges =
        |it: &Ongoing| it.name == power.name && it.origin().lingers && it.origin().points > 0;
    if let Some(index) = table[user].status.ongoing.iter().rposition(has_charges) {
        conditions::draw_on(table, user, index, if power.rules.area { 1 } else { targets as i32 });
    }
}

fn marks_target(ongoing: &Ongoing, caster: CreatureId, spell: &Slug) -> bool {
    let Origin { choice, from, .. } = ongoing.origin();
    ongoing.name == *LAST_TARGET && (choice.as_ref(), *from) == (Some(spell), Some(caster))
}

/// Remembers whom the spell has just fallen on, in place of the last, for as long as it lingers.
pub(super) fn note_targets(
    table: &mut Table,
    caster: CreatureId,
    spell: &Slug,
    targets: &[CreatureId],
) {
    let is_mark = |it: &Ongoing| marks_target(it, caster, spell);
    let marked =
        table.encounter.creatures.iter().filter(|it| it.status.ongoing.iter().any(is_mark));
    for id in marked.map(|it| it.id).collect::<Vec<_>>() {
        table.status(id).ongoing.retain(|it| !is_mark(it));
    }
    let own =
        table[caster].status.ongoing.iter().rfind(|it| it.name == *spell && it.origin().lingers);
    let Some(until) = own.map(|it| it.until) else { return };
    let (source, choice) = (LAST_TARGET.into(), Some(spell.clone()));
    let origin = Some(Origin { source, choice, from: Some(caster), ..Origin::default() }.into());
    let mark = Ongoing { origin, until, secret: true, ..Ongoing::named(LAST_TARGET.into()) };
    targets.iter().for_each(|&id| table.status(id).ongoing.push(mark.clone()));
}

/// Whom the next use of a lingering spell is most likely for: those in the fight whom it has hold
/// of, or last fell on.
pub fn likely_targets(encounter: &Encounter, caster: CreatureId, spell: &Slug) -> Vec<CreatureId> {
    let is_its = |it: &Ongoing| {
        let Origin { source, from, lingers, .. } = it.origin();
        marks_target(it, caster, spell) || (source == spell && *from == Some(caster) && !lingers)
    };
    let is_in_it = |it: &&Creature| turns::takes_turns(it) && it.status.ongoing.iter().any(is_its);
    encounter.creatures.iter().filter(is_in_it).map(|it| it.id).collect()
}
