//! Verbs that mark, erase and correct wounds.

use super::{BASE, DAMAGE, NAME, PART, among};
use crate::command::args::Args;
use crate::command::signature::{Kind, Param, Verb};
use crate::model::{Fact, Physical, Severity, Slug};
use crate::rules::combat::attack::Base;
use crate::rules::combat::{harm, timers};
use crate::rules::{Ruling, Table, refuse};

pub const VERBS: &[Verb] = &[
    Verb::new("wound", "Mark a box of the wound grid, with all that follows from it", wound)
        .words(&[
            NAME,
            PART,
            Param("severity", among::<Severity>()),
            Param("type", among::<Physical>()),
        ])
        .options(&[DAMAGE, BASE]),
    Verb::new("mend", "Erase a wound as if it had never been", mend).words(&[NAME, PART]),
    Verb::new("timer", "Correct when a wound heals or kills: a time from now, or never", timer)
        .words(&[NAME, PART])
        .options(&[Param("heals", Kind::Time), Param("kills", Kind::Time)]),
];

/// The words that name a wound's severity and type name any grid's band and row.
fn wound(table: &mut Table, args: &Args) -> Ruling {
    let id = args.subject()?;
    let (part, figures) = (args.get("part")?.place(&table[id])?, table.figures(id));
    let bands = figures.rules.grids().iter().flat_map(|&rules| {
        let bands = rules.grid(&figures).bands.into_iter().zip(0..);
        bands.map(move |(band, index)| (band.name, (rules, index, band.rows)))
    });
    let (rules, band, rows) = args.get("severity")?.choose("severity", Vec::from_iter(bands))?;
    let row = args.get("type")?.choose("type", rows.iter().copied().zip(0..))?;
    let blow = args.at_least("damage", 0)?.unwrap_or(0);
    let base = args.at_least("base", 0)?.map_or(Base::Unknown(None), Base::Known);
    rules.mark(table, id, &part, (band, row), (blow, base))
}

fn mend(table: &mut Table, args: &Args) -> Ruling {
    let (id, typed) = (args.subject()?, args.get("part")?);
    let part = typed.wounded_part(&table[id]).or_else(|_| typed.place(&table[id]))?;
    harm::erase(table, id, &part)
}

fn timer(table: &mut Table, args: &Args) -> Ruling {
    let id = args.subject()?;
    let part = args.get("part")?.wounded_part(&table[id])?;
    let moment = |name| {
        args.maybe(name, |it| match it.text().eq_ignore_ascii_case("never") {
            true => Ok(None),
            false => Ok(Some(timers::after(&table.encounter, it.time()?))),
        })
    };
    let (heals, kills) = (moment("heals")?, moment("kills")?);
    let told = |name| Some((Slug::new(&format!("{part} {name}")), args.option(name)?.text()));
    let fields: Vec<_> = ["heals", "kills"].into_iter().filter_map(told).collect();
    let Some(wound) = table.status(id).wound_mut(&part).filter(|_| !fields.is_empty()) else {
        return refuse("name a wounded part, and give heals= or kills=");
    };
    wound.heals = heals.map_or(wound.heals, |moment| moment.map(|it| it.clock));
    wound.kills = kills.unwrap_or(wound.kills);
    table.log(id, Fact::Edited { fields });
    Ok(())
}
