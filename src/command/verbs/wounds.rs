//! Verbs that mark, erase and correct wounds.

use super::{NAME, PART, among};
use crate::command::args::Args;
use crate::command::names::choose;
use crate::command::signature::{Kind, Param, Verb};
use crate::model::{CreatureId, Fact, Health, Physical, Severity};
use crate::rules::grid::Grid;

use crate::rules::torn_asunder::{self, Base, Wounding};
use crate::rules::{Ruling, Table, choices, refuse, timers};

pub const VERBS: &[Verb] = &[
    Verb::new("wound", "Mark a box of the wound grid, with all that follows from it", wound)
        .words(&[
            NAME,
            PART,
            Param("severity", among::<Severity>()),
            Param("type", among::<Physical>()),
        ])
        .options(&[Param("damage", Kind::Number), Param("base", Kind::Number)]),
    Verb::new("mend", "Erase a wound as if it had never been", mend).words(&[NAME, PART]),
    Verb::new("timer", "Correct when a wound heals or kills: a time from now, or never", timer)
        .words(&[NAME, PART])
        .options(&[Param("heals", Kind::Time), Param("kills", Kind::Time)]),
];

fn wound(table: &mut Table, args: &Args) -> Ruling {
    if super::physician::is_box(args) {
        return super::physician::mark(table, args);
    }
    let id = args.subject(&table.encounter)?;
    if table.encounter.rules.health != Health::HitPoints {
        return mark(table, args, id);
    }
    let wounding = Wounding {
        part: args.get("part")?.part(&table[id])?,
        severity: args.get("severity")?.word()?,
        damage_type: args.get("type")?.word()?,
        blow: args.maybe("damage", |it| it.at_least(0))?.unwrap_or(0),
        base: args.maybe("base", |it| it.at_least(0))?.map_or(Base::Unknown(None), Base::Known),
    };
    torn_asunder::wound(table, id, &wounding)
}

/// The words that name a wound's severity and type name any grid's band and row.
fn mark(table: &mut Table, args: &Args, id: CreatureId) -> Ruling {
    let part = args.get("part")?.place(&table.encounter, id)?;
    let bands = Grid::under(&table.encounter.rules, &table[id]).bands;
    let band =
        choose("band", &args.get("severity")?.text(), bands.iter().map(|it| it.name).zip(0..))?;
    let row = choose("row", &args.get("type")?.text(), bands[band].rows.iter().copied().zip(0..))?;
    choices::grid::mark(table, id, &part, (band, row));
    Ok(())
}

fn mend(table: &mut Table, args: &Args) -> Ruling {
    let (id, typed) = (args.subject(&table.encounter)?, args.get("part")?);
    let struck = table[id].status.strikes.iter().map(|it| (&*it.location, &it.location));
    let part = typed
        .wounded_part(&table[id])
        .or_else(|_| choose("part", &typed.text(), struck).cloned())
        .or_else(|_| typed.place(&table.encounter, id))?;
    choices::grid::mend(table, id, &part)
}

fn timer(table: &mut Table, args: &Args) -> Ruling {
    let id = args.subject(&table.encounter)?;
    let part = args.get("part")?.wounded_part(&table[id])?;
    let moment = |name| {
        args.maybe(name, |it| match it.text().eq_ignore_ascii_case("never") {
            true => Ok(None),
            false => Ok(Some(timers::after(&table.encounter, it.time(&table.encounter)?))),
        })
    };
    let (heals, kills) = (moment("heals")?, moment("kills")?);
    let told = |name| Some(format!("{} {name} {}", part.spoken(), args.option(name)?.text()));
    let fields: Vec<_> = ["heals", "kills"].into_iter().filter_map(told).collect();
    let Some(wound) = table.status(id).wound_mut(&part).filter(|_| !fields.is_empty()) else {
        return refuse("name a wounded part, and give heals= or kills=");
    };
    wound.heals = heals.map_or(wound.heals, |moment| moment.map(|it| it.clock));
    wound.kills = kills.unwrap_or(wound.kills);
    table.log(id, Fact::Edited { fields });
    Ok(())
}
