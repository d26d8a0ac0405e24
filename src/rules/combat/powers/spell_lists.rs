//! What a caster has left, over all the lists of its stat block.

use itertools::Itertools;

use super::uses::Limit;
use crate::model::{Duration, KnownSpell, Sheet, Slug, SpellList, Status};
use crate::rules::figures::Figures;

/// One way in which a creature has a spell.
pub struct Way<'a> {
    pub list: &'a SpellList,
    pub spell: &'a KnownSpell,
    pub limit: Limit,
}

/// The spells of its block, each once, in the printed order.
pub fn names(sheet: &Sheet) -> impl Iterator<Item = &Slug> {
    sheet.spell_lists.iter().flat_map(|it| &it.spells).map(|it| &it.name).unique()
}

pub fn ways<'a>(sheet: &'a Sheet, name: &str) -> Vec<Way<'a>> {
    let mut ways: Vec<Way> = Vec::new();
    for list in &sheet.spell_lists {
        for spell in list.spells.iter().filter(|it| it.name == *name) {
            let slots = spell
                .level
                .and_then(|level| list.slots.get(&level))
                .filter(|_| spell.uses.is_none());
            let pool = match (slots, spell.level) {
                (Some(_), Some(level)) => format!("{} level {level}", list.name),
                (_, Some(level)) => format!("{} {level} {name}", list.name),
                _ => format!("{} {name}", list.name),
            };
            let (most, every) =
                (spell.uses.or(slots.copied()), spell.every.unwrap_or(Duration::DAY));
            let limit = Limit { pool: Slug::new(&pool), most, every, recharge: None };
            match ways.iter_mut().find(|it| it.limit.pool == limit.pool) {
                Some(_) if slots.is_some() => {}
                Some(Way { limit, .. }) => {
                    limit.most = limit.most.zip(most).map(|(a, b)| a.saturating_add(b))
                }
                None => ways.push(Way { list, spell, limit }),
            }
        }
    }
    ways
}

/// `None` when any of the ways has no limit.
pub fn left(ways: &[Way], status: &Status) -> Option<usize> {
    ways.iter().map(|it| it.limit.left(status)).sum()
}

/// The highest that is printed, as the caster's scores now make it.
pub fn printed_dc(ways: &[Way], caster: &Figures) -> Option<i32> {
    ways.iter().filter_map(|it| Some(it.spell.dc? + caster.shift(it.list.ability()))).max()
}

/// The way in which it casts the spell next: one that costs nothing, or else the strongest left.
pub fn next<'w, 'a>(ways: &'w [Way<'a>], status: &Status) -> Option<&'w Way<'a>> {
    ways.iter().rev().max_by_key(|it| {
        (it.limit.is_ready(status), it.limit.most.is_none(), it.spell.dc, it.caster_level())
    })
}

impl Way<'_> {
    pub fn caster_level(&self) -> Option<i32> {
        self.spell.cl.or(self.list.cl)
    }

    /// The printed DC, or else what the list's other figures make it for a spell of this level.
    pub fn dc(&self, level: i32) -> Option<i32> {
        let by_others =
            || self.list.spells.iter().filter_map(|it| Some(it.dc? - i32::from(it.level?))).min();
        let by_concentration = || Some(10 + self.list.concentration? - self.list.cl?);
        self.spell.dc.or_else(|| Some(by_others().or_else(by_concentration)? + level))
    }
}
