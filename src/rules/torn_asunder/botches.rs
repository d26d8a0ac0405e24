//! Damage that allows a save, and what a badly failed one costs against a spell or a trap.

use std::sync::LazyLock;

use serde::Deserialize;

use super::Base;
use crate::dice::Dice;
use crate::model::{CreatureId, Effect, Fact, Label, Save, Switch, Test};
use crate::rules::assets::asset;
use crate::rules::effects::{self, Cause};
use crate::rules::pathfinder::checks;
use crate::rules::pathfinder::damage::{self, Blow};
use crate::rules::{Ruling, Table};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chart {
    /// Failing by this much costs a point for each of a spell's dice, and so does each further step.
    pub step: i32,
    pub most_steps: i32,
    pub pit: Dice,
    /// By the face of the die.
    pub falls: Vec<Vec<Effect>>,
}

pub static CHART: LazyLock<Chart> = LazyLock::new(|| asset!("torn-asunder/botches.ron"));

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hazard {
    /// With the number of its dice, or 0 when only their total was given.
    Spell(i32),
    Trap,
    Pit,
}

/// Rolls the save, and deals what that leaves of the blow.
pub fn suffer(
    table: &mut Table,
    id: CreatureId,
    mut blow: Blow,
    hazard: Hazard,
    (save, dc): (Save, i32),
) -> Ruling {
    let checked = damage::save_for_half(table, id, &mut blow, save, dc)?;
    let (rules, failed) = (&table.encounter.rules, save == Save::Ref && !checked.passed);
    let botched = failed && rules.trap_crits == Switch::On && checked.roll.face == 1;
    let steps = ((dc - checked.roll.total()) / CHART.step).min(CHART.most_steps);
    match hazard {
        Hazard::Spell(dice) if failed && rules.spell_crits == Switch::On && steps > 0 => {
            blow.add(steps * dice, &format!("{steps} a die for the failed save"));
            if dice == 0 {
                let text =
                    format!("takes {steps} more for each of the spell's dice: dice= counts them");
                table.log(id, Fact::Reminder { source: "failed save".into(), text });
            }
        }
        Hazard::Trap if botched => blow.scale(3, 2, "and half again for the natural 1"),
        Hazard::Pit if checked.passed => return Ok(()),
        Hazard::Pit if botched => {
            let more = table.roll(Some(id), Label::Damage, &CHART.pit)?;
            blow.add(more, &format!("{} for the natural 1", CHART.pit));
        }
        _ => {}
    }
    let dealt = damage::deal(table, id, blow)?;
    if hazard == Hazard::Pit
        && botched
        && !table[id].status.dead
        && !checks::check(table, id, Label::Save, Test::Save(save), dc)?
    {
        let fall = &CHART.falls[table.face(id, Label::Location, CHART.falls.len())? - 1];
        effects::happen(
            table,
            id,
            fall,
            &Cause { dealt, base: Base::Known(0), ..Cause::named("fall") },
        )?;
    }
    Ok(())
}
