//! Critical misses.

use super::{Vitality, d05s, log};
use crate::model::{Attack, CreatureId, Decision, Figure, Label, VitalityFact};
use crate::rules::combat::attack::fumbles::check_mishaps;
use crate::rules::combat::attack::fumbles::{self, Mishap};
use crate::rules::combat::effects::Cause;
use crate::rules::combat::system::FumbleRules;
use crate::rules::combat::turns;
use crate::rules::engine::assets::table;
use crate::rules::engine::validate::check_sides;
use crate::rules::figures::Guard;
use crate::rules::{Ruling, Table};

table!(pub static MISHAPS: Vec<Mishap> = "vitality/misses", |it| check_sides("[", it.len()).and_then(|()| check_mishaps(it)));

impl FumbleRules for Vitality {
    fn mishaps(&self, _: Option<&Attack>) -> Vec<&'static Mishap> {
        MISHAPS.iter().collect()
    }

    fn roll(&self, table: &mut Table, id: CreatureId, cause: &Cause) -> Ruling<bool> {
        let mishap = roll(table, id, cause.other)?;
        fumbles::suffer(table, id, mishap, cause)
    }
}

/// What follows a natural 1, if the attacker's skill does not save it.
fn roll(
    table: &mut Table,
    id: CreatureId,
    target: Option<CreatureId>,
) -> Ruling<Option<&'static Mishap>> {
    let target = match target {
        None => choose_target(table, id)?,
        named => named,
    };
    target.map_or(Ok(()), |target| table.need(target, Figure::Ac))?;
    let ac = target.map_or(Figure::Ac.usual(), |it| table.figures(it).ac(Guard::default()).value());
    table.need(id, Figure::Bab)?;
    let dice = d05s(table[id].sheet.figure(Figure::Bab));
    let total = table.roll(Some(id), Label::Threat, &dice)?;
    log(table, id, VitalityFact::Wild { dice, total, ac });
    if total >= ac {
        return Ok(None);
    }
    Ok(MISHAPS.get(table.face(id, Label::Fumble, MISHAPS.len())? - 1))
}

/// A player who announces a natural 1 has not said whom the attack was for.
fn choose_target(table: &mut Table, id: CreatureId) -> Ruling<Option<CreatureId>> {
    let others = table.encounter.creatures.iter().filter(|it| turns::takes_turns(it));
    let enemies = others.filter(|it| it.status.side != table[id].status.side);
    let (ids, names): (Vec<_>, Vec<_>) = enemies.map(|it| (it.id, it.name().to_owned())).unzip();
    Ok(ids.get(table.choose(Decision::AttackTarget, names)?).copied())
}
