//! Dazzling Display: one Intimidate check that demoralizes a crowd.

use super::effects::Cause;
use super::powers::{self, Power};
use crate::model::{CreatureId, Fact, Slug};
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
    table.checking_once(id, |table| {
        foes.iter().filter(|&&it| it != id).try_for_each(|&foe| {
            table.announced_total = Some(id).zip(total);
            let by = Cause { other: Some(id), ..Cause::default() };
            let cause = Power::named("demoralize").cause(&table.figures(id), &by);
            powers::activate(table, &[foe], &cause)
        })
    })?;
    // One who is past being shaken has left it unused.
    table.announced_total = None;
    Ok(())
}
