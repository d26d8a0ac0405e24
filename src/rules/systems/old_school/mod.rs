//! House rules over AD&D's second edition: THAC0, charts, and death's door.

pub mod attack;
pub mod charts;
pub mod dying;
pub mod edition;
pub mod herbs;
pub mod initiative;
mod physic;
pub mod recovery;
pub mod shots;
pub mod strikes;

use crate::model::{Ability, CreatureId, Duration, Fact, Figure, Label, OldSchoolFact};
use crate::rules::engine::catalog::catalog;
use crate::rules::{Ruling, Table};

pub struct OldSchool;

catalog!(Aftermath "old-school/conditions");

/// Ten rounds of a minute.
const TURN: Duration = Duration::MINUTE.times(10);

fn log(table: &mut Table, id: CreatureId, fact: OldSchoolFact) {
    table.log(id, Fact::OldSchool(fact));
}

/// A check is made by rolling the score or under. A 20 always fails.
fn roll_under(
    table: &mut Table,
    id: CreatureId,
    label: Label,
    ability: Option<Ability>,
    score: i32,
) -> Ruling<bool> {
    let (face, score) = (table.face(id, label, 20)? as i32, score.min(19));
    log(table, id, OldSchoolFact::RolledUnder { ability, face, score });
    Ok(face <= score)
}

/// The score that checks are made against, or nothing for a creature without it.
fn score(table: &mut Table, id: CreatureId, ability: Ability) -> Ruling<Option<i32>> {
    table.need(id, Figure::Score(ability))?;
    let damage = table[id].status.ability_damage.get(&ability).unwrap_or(&0);
    Ok(table.figures(id).score(ability).map(|score| score.value() - damage))
}

/// A creature without the score has nothing there to be tested, and passes.
pub fn ability_check(table: &mut Table, id: CreatureId, ability: Ability) -> Ruling<bool> {
    let Some(score) = score(table, id, ability)? else { return Ok(true) };
    roll_under(table, id, Label::Save, Some(ability), score)
}
