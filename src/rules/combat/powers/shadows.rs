//! Illusions that copy another spell.

use std::rc::Rc;

use super::{Power, apply};
use crate::model::{CreatureId, Fact, Instant, Label};
use crate::rules::combat::effects::Cause;
use crate::rules::engine::catalog::Category;
use crate::rules::engine::{Ruling, Table};

/// Plays [`Instant::Mimic`]. A choice that is no spell, or is itself a shadow's, is left to the GM.
pub fn mimic(table: &mut Table, id: CreatureId, share: u8, cause: &Cause) -> Ruling {
    let source = cause.name.clone();
    let chosen = cause.origin.choice.as_ref().filter(|_| cause.share.is_none());
    let Some(name) = chosen.filter(|it| Category::Spell.has(it)) else {
        let text = format!("meets the copied spell at {share}% of its strength");
        table.log(id, Fact::Reminder { source, text });
        return Ok(());
    };
    let spell = Power::spell(name);
    let is_chancy = share < 100 && !spell.rules.used.iter().any(Instant::harms);
    if is_chancy && table.face(id, Label::Chance, 100)? > share.into() {
        table.log(id, Fact::Unaffected { by: source });
        return Ok(());
    }
    let mut copy = cause.playing(Rc::new(spell), cause.other, cause.origin.level, cause.origin.dc);
    (copy.origin.choice, copy.share) = (None, Some(share));
    apply(table, id, &copy)
}
