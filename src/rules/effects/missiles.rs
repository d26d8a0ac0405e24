//! The effects that are attacks on the foe.

use super::Cause;
use super::outcomes::per_levels;
use crate::dice::Dice;
use crate::model::{Ability, Attack, CreatureId, Figure, Label};
use crate::rules::pathfinder::attack;
use crate::rules::{Ruling, Table};

pub fn volley(
    table: &mut Table,
    id: CreatureId,
    foe: CreatureId,
    shots: &Dice,
    missile: &Attack,
) -> Ruling {
    let count = table.roll(Some(id), Label::Chance, shots)?.clamp(1, Attack::MOST_REPEATS.into());
    attack::loose(table, id, foe, &Attack { count: Some(count as u8), ..missile.clone() })
}

/// With the caster's own ranged attack bonus, and a point of damage for every so many `levels`.
pub fn ray(
    table: &mut Table,
    id: CreatureId,
    foe: CreatureId,
    missile: &Attack,
    levels: Option<u8>,
    cause: &Cause,
) -> Ruling {
    table.need(id, Figure::Bab)?;
    table.need(id, Figure::Score(Ability::Dex))?;
    let sheet = &table[id].sheet;
    let own = sheet.figure(Figure::Bab) + sheet.modifier(Ability::Dex) + sheet.size.modifier();
    let more = levels.map_or(0, |levels| per_levels(cause, levels));
    let missile = Attack {
        bonuses: missile.bonuses.iter().map(|bonus| bonus + own).collect(),
        damage: missile.damage.clone().map(|dice| dice.plus(more)),
        ..missile.clone()
    };
    attack::loose(table, id, foe, &missile)
}
