//! Spells that are cast on one weapon.

use itertools::Itertools;

use crate::model::{Attack, CreatureId, Decision, Slug};
use crate::rules::combat::effects::Cause;
use crate::rules::engine::{Ruling, Table};
use crate::rules::figures::Occasion;

/// Asks which of the creature's attacks the power of `cause` is cast on. If the program knows of
/// none that will do, it counts for any that the creature turns out to have.
pub fn choose_weapon(table: &mut Table, id: CreatureId, cause: &mut Cause) -> Ruling {
    let kind = cause.power.as_ref().and_then(|it| it.rules.weapon.as_ref());
    let Some(kind) = kind.filter(|_| cause.origin.weapon.is_none()) else { return Ok(()) };
    let figures = table.figures(id);
    let suits =
        |it: &&Attack| figures.holds(kind, &Occasion { attack: Some(it), ..cause.occasion() });
    let attacks = table[id].sheet.attacks.iter().filter(suits);
    let names = attacks.map(|it| it.name.clone()).unique().collect_vec();
    let index = match names.len() {
        0 | 1 => 0,
        _ => table.choose(Decision::Weapon(cause.name.clone()), names.clone())?,
    };
    cause.origin.weapon = names.get(index).map(|it| Slug::new(it));
    Ok(())
}
