//! What a badly failed Reflex save costs against a spell or a trap, where those options are on.

use serde::Deserialize;

use super::checks::{self, Check};
use super::damage::{self, Blow};
use super::effects::{self, Cause};
use crate::dice::Dice;
use crate::model::{CreatureId, Instant, Label, Remark, Switch};
use crate::rules::engine::assets::table;
use crate::rules::engine::validate::{FACTOR, POSITIVE, check_instant, check_sides, within};
use crate::rules::engine::{Ruling, Table};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BotchChart {
    /// Failing by this much costs a point for each of a spell's dice, and so does each further step.
    pub step: i32,
    pub most_steps: i32,
    pub pit: Dice,
    /// By the face of the die.
    pub falls: Vec<Vec<Instant>>,
}

table!(pub static CHART: BotchChart = "botched-saves", |it| {
    within("step", POSITIVE, [it.step])?;
    within("most_steps", FACTOR, [it.most_steps])?;
    check_sides("falls", it.falls.len())?;
    check_instant(it.falls.iter().flatten())
});

/// What a save for half is against.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Hazard {
    /// With the number of its dice, where the GM has given only their total.
    #[default]
    Spell,
    SpellOf(i32),
    Trap,
    Pit,
}

/// Deals a blow of so many `dice`, against which the creature has `failed` its Reflex save.
pub fn suffer(
    table: &mut Table,
    id: CreatureId,
    mut blow: Blow,
    dice: i32,
    hazard: Hazard,
    failed: Check,
) -> Ruling<i32> {
    let rules = &table.encounter.rules;
    let botched = rules.trap_crits == Switch::On && failed.roll.face == 1;
    let steps = ((failed.dc - failed.roll.total()) / CHART.step).min(CHART.most_steps);
    match hazard {
        Hazard::Spell | Hazard::SpellOf(_) if rules.spell_crits == Switch::On && steps > 0 => {
            match if let Hazard::SpellOf(given) = hazard { given } else { dice } {
                0 => table.remark(id, Remark::MorePerDie(steps)),
                dice => blow.add(steps * dice),
            }
        }
        Hazard::Trap if botched => blow.scale(3, 2),
        Hazard::Pit if botched => blow.add(table.roll(Some(id), Label::Damage, &CHART.pit)?),
        _ => {}
    }
    let dealt = damage::deal(table, id, blow)?;
    let may_fall = hazard == Hazard::Pit && botched && !table[id].status.dead;
    if may_fall && !checks::check(table, id, Label::Save, failed.test, failed.dc)? {
        let fall = &CHART.falls[table.face(id, Label::Location, CHART.falls.len())? - 1];
        effects::happen(table, id, fall, &Cause { dealt, ..Cause::named("fall") })?;
    }
    Ok(dealt)
}
