//! Spells that stay with their caster, who can turn them on others while they last.

use super::Power;
use crate::model::{CreatureId, Label, Ongoing, Origin, Span};
use crate::rules::combat::conditions;
use crate::rules::combat::effects::{self, Cause};
use crate::rules::engine::{Ruling, Table};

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
