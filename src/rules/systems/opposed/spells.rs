//! The text's changes to spells.

use crate::dice::Dice;
use crate::model::{Ability, Figure};
use crate::rules::combat::effects::Cause;
use crate::rules::combat::powers::Power;
use crate::rules::{Ruling, Table, refuse};

const MISSILE_DIE: u16 = 8;
const CANTRIP_DIE: u16 = 4;
const TELEPORTATION: i32 = 2;

pub fn dice(table: &mut Table, cause: &Cause, usual: Dice) -> Ruling<Dice> {
    if cause.name == *"magic-missile" {
        return Ok(Dice::d(MISSILE_DIE).times(usual.count() as i32).plus(usual.bonus()));
    }
    let Some(caster) = cause.other.filter(|_| cause.rules().level == 0) else { return Ok(usual) };
    table.need(caster, Figure::Score(Ability::Int))?;
    let least = Dice::d(CANTRIP_DIE).plus(table.figures(caster).modifier(Ability::Int));
    Ok(std::cmp::max_by_key(least, usual, |it| it.min() + it.max()))
}

pub fn level(spell: &Power, usual: i32) -> Ruling<i32> {
    let is = |tag: &str| spell.figures.tags.iter().any(|it| it == tag);
    if is("lawful") || is("chaotic") {
        return refuse(format!(
            "these rules have no spells of law or chaos, such as {}",
            spell.name
        ));
    }
    Ok(if is("teleportation") && spell.name != *"dimension-door" {
        usual + TELEPORTATION
    } else {
        usual
    })
}
