//! A body as the hit points of its parts, as the rest of the rules asks about it.

use itertools::Itertools;

use super::{Opposed, parts};
use crate::model::{Creature, CreatureId, Fact, OpposedFact, Slug};
use crate::rules::Table;
use crate::rules::combat::attack::Base;
use crate::rules::combat::grid::{Band, Column, Grid, GridRules};
use crate::rules::combat::harm::HarmRules;
use crate::rules::combat::health;
use crate::rules::engine::Ruling;
use crate::rules::engine::anatomy::Anatomy;
use crate::rules::engine::anatomy::Part;
use crate::rules::engine::validate::{Checked, NATURAL, check_part, within};
use crate::rules::figures::{Extent, Figures, HarmFigures, Source};

const BANDS: [Band; 3] = [
    Band { name: "hurt", rows: &["light", "heavy"] },
    Band { name: "disabled", rows: &["broken"] },
    Band { name: "lost", rows: &["severed"] },
];
const SEVERED: (usize, usize) = (2, 0);

/// The boxes of a part that is still attached, each with the most hit points that it stands for.
fn boxes(whole: i32) -> [((usize, usize), i32); 3] {
    [((0, 0), whole - 1), ((0, 1), whole / 2), ((1, 0), 0)]
}

impl HarmFigures for Opposed {
    fn influence(&self, figures: &mut Figures) {
        parts::lasting(figures.creature)
            .for_each(|(part, effects)| figures.take(Source::Wound(part), effects));
    }

    /// A part that still has hit points is no more injured than a creature that has.
    fn injuries<'a>(&self, creature: &'a Creature) -> Vec<(&'a Slug, Extent)> {
        let extent = |part: Part| match parts::severed(creature, part.name) {
            Some(_) => Some(Extent::Lost),
            None => (parts::hp(creature, part) <= 0).then_some(Extent::Hurt),
        };
        let harmed = parts::harmed(creature).into_iter().sorted_by_key(|it| it.name);
        harmed.filter_map(|it| Some((it.name, extent(it)?))).collect()
    }

    fn wants_healing(&self, creature: &Creature) -> bool {
        creature.status.parts.values().any(|it| it.severed.is_none())
    }

    fn check(&self, creature: &Creature) -> Checked {
        within("damage", NATURAL, creature.status.parts.values().map(|it| it.damage))?;
        creature.status.parts.keys().try_for_each(|part| check_part(creature, part))
    }
}

impl HarmRules for Opposed {
    fn erase(&self, table: &mut Table, id: CreatureId, place: &Slug) -> bool {
        table.status(id).parts.remove(place).is_some()
    }

    fn restore(&self, table: &mut Table, id: CreatureId, part: &Slug, reattached: bool) -> Ruling {
        if self.erase(table, id, part) && reattached {
            parts::set_hp(table, id, part, 1);
        }
        Ok(())
    }

    fn healed(&self, table: &mut Table, id: CreatureId, amount: i32) {
        parts::heal(table, id, amount);
    }
}

impl GridRules for Opposed {
    fn degrees(&self) -> [&'static str; 3] {
        BANDS.map(|band| band.name)
    }

    fn degree(&self, fact: &Fact) -> Option<usize> {
        match fact {
            Fact::Opposed(OpposedFact::Part { hp, .. }) => {
                (hp.1 < hp.0).then_some((hp.1 <= 0).into())
            }
            Fact::LostPart { .. } => Some(SEVERED.0),
            _ => None,
        }
    }

    fn grid<'a>(&self, &Figures { creature, .. }: &Figures<'a>) -> Grid<'a> {
        let columns = Anatomy::of(&creature.sheet.body).parts.into_iter().map(|part| {
            let lost = creature.has_lost(part.name);
            let (hp, whole) = (parts::hp(creature, part), parts::max_hp(creature, part.kind));
            let reached = boxes(whole).into_iter().rfind(|&(_, most)| hp <= most).map(|it| it.0);
            let (mark, figure) = if lost { (Some(SEVERED), None) } else { (reached, Some(hp)) };
            Column { mark, lost, figure, ..Column::new(part.name, part.kind) }
        });
        Grid { columns: columns.collect(), bands: BANDS.into() }
    }

    /// Puts a part in a box, and leaves the creature's total as it is.
    fn mark(
        &self,
        table: &mut Table,
        id: CreatureId,
        name: &Slug,
        spot: (usize, usize),
        _: (i32, Base),
    ) -> Ruling {
        let Some(part) = Anatomy::of(&table[id].sheet.body).part(name) else { return Ok(()) };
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
        Ok(())
    }
}
