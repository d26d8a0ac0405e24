//! Oozes that some blows cut in two.

use super::damage::Blow;
use super::{health, roster};
use crate::model::{CreatureId, DamageType, Remark, Sheet, Slug};
use crate::rules::engine::{Ruling, Table};

/// What splits a creature whose block does not say, and the fewest hit points that it needs.
const USUAL: ([DamageType; 2], i32) = ([DamageType::Piercing, DamageType::Slashing], 10);

/// The types of damage that split it, and the fewest hit points at which they do.
fn terms(sheet: &Sheet) -> (Vec<DamageType>, i32) {
    let Some(special) = sheet.special("split") else { return (USUAL.0.into(), USUAL.1) };
    // Its first sentence names them, as in `split (slashing or fire, 46 hp)`.
    let printed = Slug::new(special.text.split(['.', '\n']).next().unwrap_or_default());
    let named =
        |words: Vec<&str>| words.iter().filter_map(|it| it.parse().ok()).collect::<Vec<_>>();
    let lists = [special.tags.iter().map(|it| &**it).collect(), printed.split('-').collect()];
    let types = lists.into_iter().map(named).find(|it| !it.is_empty());
    let points = special.points.as_ref().and_then(|it| it.fixed()).map(|it| it.bonus());
    (types.unwrap_or(USUAL.0.into()), special.hp.or(points).unwrap_or(USUAL.1))
}

/// Splits the creature if this blow does so, and then the blow does no damage.
pub fn splits(table: &mut Table, id: CreatureId, blow: &Blow) -> Ruling<bool> {
    if blow.types.is_empty() || !table[id].sheet.has("split") || table[id].status.dead {
        return Ok(false);
    }
    let ((types, least), hp) = (terms(&table[id].sheet), table.figures(id).hp());
    if blow.amount == 0 || hp < least.max(2) || !blow.types.iter().all(|it| types.contains(it)) {
        return Ok(false);
    }
    table.status(id).hp -= hp - hp / 2;
    table.remark(id, Remark::Splits(hp / 2));
    let twin = roster::duplicate(table, id)?;
    [id, twin].into_iter().for_each(|it| health::settle(table, it));
    Ok(true)
}
