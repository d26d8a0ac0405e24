//! Dazzling Display: one Intimidate check that demoralizes a crowd.

use super::checks;
use super::effects::Cause;
use super::powers::{self, Power};
use crate::dice::Dice;
use crate::model::{CreatureId, D20, Fact, Label, Skill, Slug, Test};
use crate::rules::engine::{Hint, Ruling, Table};

const FEAT: &str = "dazzling-display";

/// `total` is a player's own.
pub fn perform(
    table: &mut Table,
    id: CreatureId,
    foes: &[CreatureId],
    total: Option<i32>,
) -> Ruling {
    // A player's character may have a feat that its sheet has not heard of.
    if !table[id].sheet.has(FEAT) && total.is_none() {
        return Hint::Run("set features=", "gives it one")
            .refuse(format!("{} does not have dazzling display", table[id].name()));
    }
    table.log(id, Fact::Used { name: Slug::new(FEAT), secret: false });
    let total = total.map_or_else(|| table.aiming((FEAT, None), |it| intimidate(it, id)), Ok)?;
    for &foe in foes.iter().filter(|&&it| it != id) {
        table.announced_total = Some((id, total));
        let by = Cause { other: Some(id), ..Cause::default() };
        let cause = Power::named("demoralize").cause(&table.figures(id), &by);
        powers::activate(table, &[foe], &cause)?;
    }
    table.announced_total = None;
    Ok(())
}

fn intimidate(table: &mut Table, id: CreatureId) -> Ruling<i32> {
    let test = Test::Skill(Skill::Intimidate);
    let bonus = checks::bonus(table, id, test)?;
    table.test = Some(test);
    let total = table.roll(Some(id), Label::Check, &Dice::d(20).plus(bonus))?;
    table.test = None;
    table.log(id, Fact::Tested { test, roll: D20 { face: total - bonus, bonus }, dc: None });
    Ok(total)
}
