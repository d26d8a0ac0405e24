//! Powers that do one of two things, as a channel either heals or harms.

use itertools::Itertools;

use super::Power;
use crate::model::{CreatureId, Decision, Fact, Slug};
use crate::rules::combat::effects::{self, Cause};
use crate::rules::engine::{Ruling, Table, refuse};

/// Those of `named` whom the chosen form is for.
pub fn pick(
    table: &mut Table,
    power: &Power,
    named: &[CreatureId],
    cause: &Cause,
) -> Ruling<Vec<CreatureId>> {
    let (Some(first_kind), forms) = (&power.rules.either, &power.rules.choices) else {
        return Ok(named.to_vec());
    };
    let kind = |&id: &CreatureId| (id, usize::from(!effects::holds(table, id, first_kind, cause)));
    let kinds = named.iter().map(kind).collect_vec();
    let chosen = match &cause.origin.choice {
        Some(choice) => forms.iter().position(|it| it == choice),
        None if kinds.iter().filter(|it| !table[it.0].status.dead).map(|it| it.1).all_equal() => {
            None
        }
        None => table
            .offer(Decision::Form(power.name.clone()), forms.iter().map(Slug::spoken).collect())?,
    };
    let (picked, spared): (Vec<_>, Vec<_>) =
        kinds.into_iter().partition(|it| chosen.is_none_or(|form| it.1 == form));
    if picked.is_empty() && !spared.is_empty() {
        // With no names left it would fall on its user.
        return refuse(format!("that form of {} is for none of them", power.name.spoken()));
    }
    spared.iter().for_each(|it| table.log(it.0, Fact::Unaffected { by: power.name.clone() }));
    Ok(picked.into_iter().map(|it| it.0).collect())
}
