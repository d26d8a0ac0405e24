//! What a natural 1 can cost the attacker.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::model::{Ability, CreatureId, Label, Test};
use crate::rules::assets::asset;
use crate::rules::choices::fumbles::{Mishap, suffer};
use crate::rules::effects::Cause;
use crate::rules::pathfinder::checks;
use crate::rules::{Ruling, Table};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chart {
    pub dc: i32,
    pub die: usize,
    /// The most of the Dex modifier that is added to the die.
    pub most_dex: i32,
    /// From a total of 1. A higher total than there are results is the GM's choice.
    pub results: Vec<Mishap>,
}

pub static CHART: LazyLock<Chart> = LazyLock::new(|| asset!("torn-asunder/fumbles.ron"));

/// Says whether a natural 1 became a fumble.
pub fn roll(table: &mut Table, id: CreatureId, cause: &Cause) -> Ruling<bool> {
    if checks::check(table, id, Label::FumbleCheck, Test::Ability(Ability::Dex), CHART.dc)? {
        return Ok(false);
    }
    let dex = table.figures(id).modifier(Ability::Dex).clamp(0, CHART.most_dex);
    let total = table.face(id, Label::Fumble, CHART.die)? + dex as usize;
    let result = match CHART.results.get(total - 1) {
        Some(result) => Some(result),
        None => {
            let results = CHART.results.iter().map(|(name, _)| name.clone());
            let choices = std::iter::once("nothing more".to_owned()).chain(results).collect();
            let choice = table.choose("The fumble is the GM's choice", choices)?;
            choice.checked_sub(1).and_then(|index| CHART.results.get(index))
        }
    };
    if let Some(result) = result {
        suffer(table, id, result, cause)?;
    }
    Ok(true)
}
