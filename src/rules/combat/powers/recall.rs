//! Getting back a prepared spell that has been cast, for points from a pool.

use itertools::Itertools;

use super::{Power, spell_lists};
use crate::model::{Casting, CreatureId, Decision, Fact, Slug};
use crate::rules::combat::effects::Cause;
use crate::rules::engine::{Ruling, Table, refuse};

/// Plays [`Instant::Recall`](crate::model::Instant::Recall). The GM picks the spell, and a script
/// gets the first in the block that the pool can pay for.
pub fn recall(
    table: &mut Table,
    id: CreatureId,
    (pool, levels_a_point): (&Slug, u8),
    cause: &Cause,
) -> Ruling {
    if table[id].sheet.spell_lists.is_empty() {
        let text = "has a spell back, which its player keeps count of".into();
        table.log(id, Fact::Reminder { source: cause.name.clone(), text });
        return Ok(());
    }
    let (sheet, status) = (table[id].sheet.clone(), &table[id].status);
    let points = sheet.special(pool).map(|it| Power::of_special(it).limit());
    let left = points.as_ref().and_then(|it| it.left(status)).unwrap_or(usize::MAX);
    let ways = spell_lists::names(&sheet).flat_map(|it| spell_lists::ways(&sheet, it));
    let spent = ways.filter(|it| it.list.casting == Casting::Prepared).filter_map(|way| {
        let cost = usize::from((way.spell.level? / levels_a_point.max(1)).max(1));
        let copies = way.limit.left(status)?;
        (copies < usize::from(way.limit.most?) && cost <= left).then_some((way, copies, cost))
    });
    let spent = spent.collect_vec();
    let index = match spent.len() {
        0 => {
            return refuse(format!(
                "{} has cast no spell that it has the points to recall",
                table[id].name()
            ));
        }
        1 => 0,
        _ => table.choose(
            Decision::Form(cause.name.clone()),
            spent.iter().map(|it| it.0.spell.name.spoken()).collect(),
        )?,
    };
    let (way, copies, cost) = &spent[index];
    points.iter().try_for_each(|it| (0..*cost).try_for_each(|_| it.spend(table, id, false)))?;
    way.limit.set(table, id, copies + 1);
    table.log(id, Fact::Spent { name: way.spell.name.clone(), left: copies + 1 });
    Ok(())
}
