//! A body as the hit points of its parts.

use super::parts;
use crate::model::{Creature, CreatureId, Slug};
use crate::rules::Table;
use crate::rules::anatomy::Anatomy;
use crate::rules::grid::{Band, Column, Grid};
use crate::rules::pathfinder::health;

pub const BANDS: [Band; 3] = [
    Band { name: "hurt", rows: &["light", "heavy"] },
    Band { name: "disabled", rows: &["broken"] },
    Band { name: "lost", rows: &["severed"] },
];
const SEVERED: (usize, usize) = (2, 0);

/// The boxes of a part that is still attached, each with the most hit points that it stands for.
fn boxes(whole: i32) -> [((usize, usize), i32); 3] {
    [((0, 0), whole - 1), ((0, 1), whole / 2), ((1, 0), 0)]
}

pub fn of(creature: &Creature) -> Grid<'_> {
    let columns = Anatomy::of(&creature.sheet.body).parts.into_iter().map(|part| {
        let lost =
            creature.status.has_lost(part.name) || parts::severed(creature, part.name).is_some();
        let (hp, whole) = (parts::hp(creature, part), parts::max_hp(creature, part.kind));
        let reached = boxes(whole).into_iter().rfind(|&(_, most)| hp <= most).map(|it| it.0);
        let (mark, figure) = if lost { (Some(SEVERED), None) } else { (reached, Some(hp)) };
        Column { mark, lost, figure, ..Column::new(part.name, part.kind) }
    });
    Grid { columns: columns.collect(), bands: BANDS.into() }
}

/// Puts a part in a box, and leaves the creature's total as it is.
pub fn mark(table: &mut Table, id: CreatureId, name: &Slug, spot: (usize, usize)) {
    let Some(part) = Anatomy::of(&table[id].sheet.body).part(name) else { return };
    let found = boxes(parts::max_hp(&table[id], part.kind)).into_iter().find(|it| it.0 == spot);
    match found {
        None => parts::sever(table, id, name),
        Some((_, hp)) => {
            table.status(id).parts.entry(name.clone()).or_default().severed = None;
            parts::set_hp(table, id, name, hp);
            parts::dies_without(table, id, name);
        }
    }
    health::settle(table, id);
}
