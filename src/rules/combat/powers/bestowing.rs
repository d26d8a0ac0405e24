//! A modifier or a spell that is put on a creature without a casting.

use std::rc::Rc;

use super::choices::{choose_form, choose_weapon};
use super::{Power, class_features};
use crate::model::{CreatureId, Duration, Ongoing, Origin};
use crate::rules::combat::conditions;
use crate::rules::combat::effects::{self, Cause};
use crate::rules::engine::catalog::Entry;
use crate::rules::engine::{Ruling, Table};

/// Puts a creature under a modifier or a spell on the GM's word, in place of the same one.
pub fn bestow(
    table: &mut Table,
    id: CreatureId,
    entry: Entry,
    origin: Origin,
    time: Option<Duration>,
) -> Ruling {
    let power = Rc::new(Power::of(entry));
    let mut cause = Cause { other: origin.from, origin, ..Cause::default() };
    cause = cause.playing(power.clone(), cause.origin.from, cause.origin.level, entry.1.least_dc());
    choose_form(table, &mut cause)?;
    choose_weapon(table, id, &mut cause)?;
    table.aiming((entry.0, None), |table| {
        class_features::need_scores_for(table, id, &entry.1.effects)
    })?;
    if let Some(points) = &power.figures.points {
        cause.origin.points = effects::points(table, id, points, &cause)?;
    }
    let new = Ongoing { secret: false, ..cause.ongoing(entry.0, &table.encounter) };
    let is_same = |old: &Ongoing| {
        old.name == new.name
            && old.origin().from.is_none_or(|it| Some(it) == new.origin().from)
            && (old.origin().vs, &old.origin().choice) == (new.origin().vs, &new.origin().choice)
    };
    if !entry.1.stacks {
        table.status(id).ongoing.retain(|old| !is_same(old));
    }
    conditions::impose(table, id, new, time);
    Ok(())
}
