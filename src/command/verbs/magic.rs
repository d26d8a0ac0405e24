//! Verbs that cast a spell, or use an item or a special ability.

use super::care::WOUND;
use super::{BY, DC, NAME, NAMES, entries};
use crate::command::args::Args;
use crate::command::names;
use crate::command::signature::{Kind, Param, Verb};
use crate::model::CreatureId;
use crate::rules::combat::effects::{self, Cause};
use crate::rules::combat::{presumed, uses};
use crate::rules::engine::catalog::{self, Category};
use crate::rules::{Ruling, Table};

pub const VERBS: &[Verb] = &[
    Verb::new("cast", "Cast a spell on creatures, at a caster level", cast)
        .words(&[Param("spell", entries!(Spell)), NAMES])
        .options(&[Param("cl", Kind::Number), DC, BY, WOUND])
        .required(&["cl"]),
    Verb::new("use", "Use an item or a special ability on creatures", use_item)
        .words(&[
            Param("item", Kind::Among(|| catalog::usable().map(|(name, _)| &**name).collect())),
            NAMES,
        ])
        .options(&[BY, WOUND]),
    Verb::new("uses", "Correct how many uses are left today, and end any recharge", set_uses)
        .words(&[NAME, Param("item", Kind::Text), Param("left", Kind::Number)]),
];

fn set_uses(table: &mut Table, args: &Args) -> Ruling {
    let entry = args.get("item")?.entry(catalog::limited())?;
    uses::set(
        table,
        args.subject(&table.encounter)?,
        entry,
        args.get("left")?.at_least(0)? as usize,
    );
    Ok(())
}

/// The living targets, and the cause with whoever `by=` names as the other creature.
fn parties(table: &Table, args: &Args) -> Ruling<(Vec<CreatureId>, Cause<'static>)> {
    let targets = args.living(&table.encounter)?;
    let other = args.maybe("by", |it| it.creature(&table.encounter))?;
    let part = args.maybe("wound", |it| it.wounded_part(&table[targets[0]]))?;
    Ok((targets, Cause { other, part, ..Cause::default() }))
}

fn cast(table: &mut Table, args: &Args) -> Ruling {
    let spell = args.get("spell")?.entry(Category::Spell.entries())?;
    let (targets, cause) = parties(table, args)?;
    let active = presumed::actor(&table.encounter, &targets);

    let dc = args.maybe("dc", |it| it.signed())?.unwrap_or(spell.1.least_dc());
    let cause =
        Cause { level: args.get("cl")?.at_least(1)?, dc, other: cause.other.or(active), ..cause };
    effects::activate(table, spell, &targets, &cause)
}

fn use_item(table: &mut Table, args: &Args) -> Ruling {
    let usable = catalog::usable().map(|entry| (&**entry.0, entry));
    let item = names::choose("item or ability", &args.get("item")?.text(), usable)?;
    let (targets, cause) = parties(table, args)?;
    effects::activate(table, item, &targets, &cause)
}
