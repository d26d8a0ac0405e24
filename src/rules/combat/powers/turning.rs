//! Spell turning, which sends a spell back at its caster.

use super::Power;
use crate::model::{CreatureId, Fact, Flag, Instant, Label, Lasting};
use crate::rules::combat::conditions;
use crate::rules::combat::effects::Cause;
use crate::rules::engine::{Ruling, Table};

/// Whom a spell that is aimed at `id` falls on. One of more levels than are left to turn it has
/// that fraction of a chance to go back.
pub fn victim(
    table: &mut Table,
    id: CreatureId,
    spell: &Power,
    cause: &Cause,
) -> Ruling<CreatureId> {
    let rules = spell.rules;
    let is_aimed = spell.is_spell
        && !(rules.harmless || rules.area || rules.lingers)
        && !rules.used.iter().any(Instant::attacks);
    let Some(caster) = cause.other.filter(|&it| it != id && is_aimed) else { return Ok(id) };
    let (figures, all) = (table.figures(id), &table[id].status.ongoing);
    let ward = figures.influences().iter().find(|it| *it.effect == Lasting::Has(Flag::TurnsSpells));
    let index =
        ward.and_then(|ward| all.iter().position(|it| std::ptr::eq(it.origin(), ward.origin)));
    let Some(index) = index else { return Ok(id) };
    let (source, left) = (all[index].name.clone(), all[index].origin().points);
    let is_turned =
        left >= rules.level || table.face(id, Label::Chance, rules.level as usize)? as i32 <= left;
    if is_turned {
        table.log(id, Fact::Foiled { source, wholly: true });
    }
    conditions::draw_on(table, id, index, rules.level);
    Ok(if is_turned { caster } else { id })
}
