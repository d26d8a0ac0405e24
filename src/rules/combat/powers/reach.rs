//! Spells that affect only so many creatures, Hit Dice or hit points.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::Power;
use super::shielding::shield;
use crate::model::{CreatureId, Figure, Label};
use crate::rules::combat::effects::{self, Cause};
use crate::rules::engine::catalog::Picks;
use crate::rules::engine::{Ruling, Table};

/// Those of `targets` for whom the power has room.
pub fn within(
    table: &mut Table,
    targets: &[CreatureId],
    power: &Power,
    cause: &Cause,
) -> Ruling<BTreeSet<CreatureId>> {
    let (rules, Some(&first)) = (power.rules, targets.first()) else { return Ok(BTreeSet::new()) };
    let mut roll =
        |what, amount| effects::count(table, first, (what, amount), Label::Chance, cause);
    let most = rules.most.as_ref().map(|it| roll("number of targets", it)).transpose()?;
    let named = targets.iter().copied().take(most.map_or(usize::MAX, |it| it.max(1) as usize));
    let Some(budget) = rules.hit_dice.as_ref().or(rules.hit_points.as_ref()) else {
        return Ok(named.collect());
    };
    let mut left = roll(if rules.hit_dice.is_some() { "Hit Dice" } else { "hit points" }, budget)?;
    let open = named.filter(|&id| shield(table, id, power, cause).is_none()).collect_vec();
    let mut costs = Vec::new();
    for id in open {
        let cost = if rules.hit_dice.is_some() {
            table.need(id, Figure::Level)?;
            table[id].sheet.figure(Figure::Level)
        } else {
            table.figures(id).hp().max(0)
        };
        costs.push((id, cost));
    }
    if rules.picks == Picks::WeakestFirst {
        costs.sort_by_key(|it| it.1);
    }
    let mut picked = BTreeSet::new();
    for (id, cost) in costs {
        if cost <= left || (picked.is_empty() && rules.picks == Picks::OneAtLeast) {
            left -= cost;
            picked.insert(id);
        } else if rules.picks != Picks::AsNamed {
            break;
        }
    }
    Ok(picked)
}
