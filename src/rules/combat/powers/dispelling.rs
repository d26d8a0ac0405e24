//! Ending spells before their time.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::model::{CreatureId, Fact, Figure, Label, Obstacle, Ongoing, Origin, Slug};
use crate::rules::combat::effects::Cause;
use crate::rules::combat::{conditions, summons};
use crate::rules::engine::catalog::Category;
use crate::rules::engine::{Ruling, Table};

/// Ends everything that this caster's spell has left on anyone, and says whether there was any.
pub fn dismiss(table: &mut Table, caster: CreatureId, spell: &Slug) -> bool {
    let is_its = |it: &Ongoing| it.origin().source == *spell && it.origin().from == Some(caster);
    let bearers =
        table.encounter.creatures.iter().filter(|it| it.status.ongoing.iter().any(is_its));
    bearers
        .map(|it| it.id)
        .collect_vec()
        .into_iter()
        .fold(false, |any, id| conditions::end_those(table, id, is_its) | any)
}

/// One caster level check, which ends up to `most` of the creature's spells, the strongest first.
pub fn dispel(
    table: &mut Table,
    id: CreatureId,
    most: i32,
    tags: &[Slug],
    cause: &Cause,
) -> Ruling {
    let is_open = |it: &&Origin| {
        // A curse, or what an instantaneous spell has left, gives way only to what is meant for it.
        Category::Spell.get(&it.source).is_some_and(|(_, spell)| {
            if tags.is_empty() {
                spell.lasts.is_some() && spell.tags.iter().all(|it| it != "curse")
            } else {
                spell.tags.iter().any(|it| tags.contains(it))
            }
        })
    };
    let cast = table[id].status.ongoing.iter().filter(|it| !Category::Modifier.has(&it.name));
    let origins = cast.map(Ongoing::origin).filter(is_open);
    let mut spells =
        origins.map(|it| (it.source.clone(), it.level, it.from, it.lingers)).unique().collect_vec();
    if let Some(summoned) = table[id].status.summoned.filter(|_| tags.is_empty()) {
        let level = table
            .encounter
            .creature(summoned.by)
            .map_or(1, |it| it.sheet.figure(Figure::CasterLevel));
        spells.push(("summoning".into(), level, Some(summoned.by), false));
    }
    spells.sort_by_key(|it| Reverse(it.1));
    let Some(strongest) = spells.first() else {
        table.log(id, Fact::Unaffected { by: cause.name.clone() });
        return Ok(());
    };
    let (caster, mut left) = (cause.other.unwrap_or(id), most);
    let roll = table.d20(caster, Label::Resistance, cause.origin.level, 11 + strongest.1)?;
    for (name, level, from, lingers) in spells {
        // A caster ends its own spells without fail.
        let dc = if from.is_some() && from == cause.other { 0 } else { 11 + level };
        if left > 0 {
            table.log(
                caster,
                Fact::CasterChecked { against: Obstacle::Spell(name.clone()), roll, dc },
            );
        }
        if left <= 0 || roll.total() < dc {
            continue;
        }
        left -= 1;
        match from {
            Some(_) if name == *"summoning" => summons::vanish(table, id),
            Some(from) if lingers => _ = dismiss(table, from, &name),
            _ => {
                _ = conditions::end_those(table, id, |it| {
                    it.origin().source == name && it.origin().level == level
                })
            }
        }
    }
    Ok(())
}
