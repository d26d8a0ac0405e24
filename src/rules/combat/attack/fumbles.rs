//! What a natural 1 costs.

use crate::model::{CreatureId, Fact, Instant, Trigger};
use crate::rules::combat::effects::{self, Cause};
use crate::rules::engine::validate::{Checked, check_instant, each_row};
use crate::rules::engine::{Ruling, Table};

/// What the log says that the fumbler does, and what comes of it.
pub type Mishap = (String, Vec<Instant>);

pub fn check_mishaps<'m>(mishaps: impl IntoIterator<Item = &'m Mishap>) -> Checked {
    each_row(mishaps.into_iter().map(|(name, effects)| (name, effects)), |_, effects| {
        check_instant(effects)
    })
}

/// Follows up a natural 1 on an attack roll, and says whether it became a fumble.
pub fn natural_one(table: &mut Table, id: CreatureId, cause: &Cause) -> Ruling<bool> {
    effects::fire(table, id, Trigger::Misfires, cause)?;
    Ok(table.figures(id).is_conscious()
        && table.encounter.rules.fumbles().roll(table, id, cause)?)
}

/// Says whether anything came of it.
pub fn suffer(
    table: &mut Table,
    id: CreatureId,
    mishap: Option<&Mishap>,
    cause: &Cause,
) -> Ruling<bool> {
    let Some((result, effects)) = mishap else { return Ok(false) };
    table.log(id, Fact::Fumbled { result: result.clone() });
    effects::happen(table, id, effects, &Cause { name: "fumble".into(), ..cause.clone() })?;
    Ok(!effects.is_empty())
}
