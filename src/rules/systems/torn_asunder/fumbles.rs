//! What a natural 1 can cost the attacker.

use crate::rules::combat::attack::fumbles::check_mishaps;
use serde::Deserialize;

use super::TornAsunder;
use crate::model::{Ability, Attack, CreatureId, Decision, Label, Test};
use crate::rules::combat::attack::fumbles::{Mishap, suffer};
use crate::rules::combat::checks;
use crate::rules::combat::effects::Cause;
use crate::rules::combat::system::FumbleRules;
use crate::rules::engine::assets::table;
use crate::rules::engine::validate::{NATURAL, check_figures, check_sides, within};
use crate::rules::{Ruling, Table};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FumbleChart {
    pub dc: i32,
    pub die: usize,
    /// The most of the Dex modifier that is added to the die.
    pub most_dex: i32,
    /// From a total of 1. A higher total than there are results is the GM's choice.
    pub results: Vec<Mishap>,
}

table!(pub static CHART: FumbleChart = "torn-asunder/fumbles", |it| {
    check_figures([it.dc])?;
    check_sides("die", it.die)?;
    within("most_dex", NATURAL, [it.most_dex])?;
    check_mishaps(&it.results)
});

impl FumbleRules for TornAsunder {
    fn mishaps(&self, _: Option<&Attack>) -> Vec<&'static Mishap> {
        CHART.results.iter().collect()
    }

    fn roll(&self, table: &mut Table, id: CreatureId, cause: &Cause) -> Ruling<bool> {
        if checks::check(table, id, Label::FumbleCheck, Test::Ability(Ability::Dex), CHART.dc)? {
            return Ok(false);
        }
        let dex = table.figures(id).modifier(Ability::Dex).clamp(0, CHART.most_dex);
        let mut total = table.face(id, Label::Fumble, CHART.die)? + dex as usize;
        if total > CHART.results.len() {
            let results = CHART.results.iter().map(|(name, _)| name.clone());
            total = table.choose(
                Decision::Fumble,
                std::iter::once("nothing more".to_owned()).chain(results).collect(),
            )?;
        }
        suffer(table, id, total.checked_sub(1).and_then(|index| CHART.results.get(index)), cause)
            .map(|_| true)
    }
}
