//! The doses that a creature carries. What nobody has counted is never short.

use crate::dice::LARGEST_FIGURE;
use crate::model::{CreatureId, Fact, Nursing, Slug};
use crate::rules::{Hint, Ruling, Table};

/// Adds doses, or with a negative number takes them away.
pub fn add(table: &mut Table, id: CreatureId, name: &Slug, more: i32) {
    let doses = table.status(id).supplies.entry(name.clone()).or_default();
    *doses = doses.saturating_add(more).clamp(0, LARGEST_FIGURE);
    let doses = *doses;
    table.log(id, Fact::Nursed(Nursing::Supplied { name: name.clone(), doses }));
}

/// Uses a dose, if the creature's are counted.
pub fn spend(table: &mut Table, id: CreatureId, name: &Slug) -> Ruling {
    match table[id].status.supplies.get(name) {
        Some(0) => {
            return Hint::Run("supply", "adds more")
                .refuse(format!("{} has no {name} left", table[id].name()));
        }
        Some(_) => add(table, id, name, -1),
        None => {}
    }
    Ok(())
}
