//! The auras that help an ally's save. There is no map, so the GM is asked who is near enough.

use std::sync::LazyLock;

use itertools::Itertools;

use crate::model::{Creature, CreatureId, Decision, Ongoing, Slug};
use crate::rules::combat::{conditions, turns};
use crate::rules::engine::catalog::{Category, Entry};
use crate::rules::engine::{Ruling, Table};

static AURAS: LazyLock<Vec<Entry>> =
    LazyLock::new(|| Category::Trait.entries().filter(|it| it.1.lends.is_some()).collect());

/// Works something out for a creature that is under each aura that helps against these tags, if it
/// stands in it. A script has nobody to ask, and so none helps there.
pub fn helped<T>(
    table: &mut Table,
    id: CreatureId,
    tags: &[Slug],
    rule: impl FnOnce(&mut Table) -> Ruling<T>,
) -> Ruling<T> {
    let lent = AURAS.iter().filter_map(|(name, it)| Some((*name, it.lends.as_ref()?)));
    let mut gained = Vec::new();
    for (name, (_, feet, effects)) in lent.filter(|(_, it)| tags.contains(&it.0)).collect_vec() {
        let is_owner = |it: &&Creature| {
            let is_ally = it.status.side == table[id].status.side && turns::takes_turns(it);
            is_ally && it.sheet.has(name) && table.figures(it.id).is_conscious()
        };
        let owner = table.encounter.creatures.iter().find(is_owner);
        let Some(owner) = owner.filter(|_| !table[id].sheet.has(name)) else { continue };
        let choices = vec![format!("within {feet} ft. of {}", owner.name()), "further away".into()];
        if table.offer(Decision::Near(table[id].name().to_owned(), name.clone()), choices)?
            == Some(0)
        {
            gained.push(Ongoing { effects: Some(effects.clone()), ..Ongoing::named(name.clone()) });
        }
    }
    conditions::briefly(table, id, gained, rule)
}
