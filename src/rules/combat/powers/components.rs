//! The words and the gestures of a spell, which a wound, a hook or armour can spoil.

use super::Power;
use super::spell_lists::Way;
use crate::model::{Casting, CreatureId, Fact, Label, Metamagic, Rating, Slug};
use crate::rules::combat::checks;
use crate::rules::engine::assets::table;
use crate::rules::engine::{Hint, Ruling, Table};

table!(static STILL: Vec<Slug> = "pathfinder/still", |_| Ok(()));

/// A spell-like ability or an item has neither.
fn has_components(way: Option<&Way>) -> bool {
    way.is_none_or(|it| matches!(it.list.casting, Casting::Prepared | Casting::Spontaneous))
}

/// Whether one who is deaf, or hurt in the mouth, gets the words right. One whom no spell can
/// touch can cast none.
pub fn speaks(table: &mut Table, id: CreatureId, way: Option<&Way>, spell: &Power) -> Ruling<bool> {
    if table.figures(id).is_immune("spell") {
        table.log(
            id,
            Fact::Reminder { source: spell.name.clone(), text: "no magic works here".into() },
        );
        return Ok(false);
    }
    let chance = table.figures(id).rating(Rating::SpellFailure);
    if chance == 0
        || !has_components(way)
        || spell.rules.silent
        || spell.metamagic.contains(&Metamagic::Silent)
    {
        return Ok(true);
    }
    let roll = if chance >= 100 { 0 } else { table.face(id, Label::Chance, 100)? as i32 };
    table.log(id, Fact::Stammered { roll, chance });
    Ok(roll > chance)
}

fn has_gestures(way: Option<&Way>, spell: &Power) -> bool {
    has_components(way)
        && !STILL.contains(&spell.name)
        && !spell.metamagic.contains(&Metamagic::Still)
}

/// Refuses a spell with gestures to one who is pinned. A class's power has no words, and no gestures.
pub fn ensure_free(table: &Table, id: CreatureId, way: Option<&Way>, spell: &Power) -> Ruling {
    if has_gestures(way, spell) && !spell.rules.silent && table.figures(id).is("pinned") {
        return Hint::Add("anyway", "casts it all the same").refuse(format!(
            "{} is pinned, and cannot make the gestures of {}",
            table[id].name(),
            spell.name.spoken()
        ));
    }
    Ok(())
}

pub fn gestures(
    table: &mut Table,
    id: CreatureId,
    way: Option<&Way>,
    spell: &Power,
) -> Ruling<bool> {
    let chance = table.figures(id).rating(Rating::GestureFailure);
    let chance = chance.saturating_add(way.and_then(|it| it.list.failure).unwrap_or(0));
    if chance == 0 || !has_gestures(way, spell) {
        return Ok(true);
    }
    if chance >= 100 {
        table.log(
            id,
            Fact::Reminder { source: spell.name.clone(), text: "cannot make its gestures".into() },
        );
    }
    Ok(chance < 100 && !checks::holds_by_chance(table, id, "arcane-spell-failure", chance)?)
}
