//! Verbs that mark, erase and correct wounds.

use super::{NAME, PART, among};
use crate::command::args::Args;
use crate::command::signature::{Kind, Param, Verb};
use crate::model::{Fact, Physical, Severity};
use crate::rules::torn_asunder::{self, Base, Wounding};
use crate::rules::{Ruling, Table, refuse, timers};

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
    let id = args.subject(&table.encounter)?;
    let wounding = Wounding {
        part: args.get("part")?.part(&table[id])?,
        severity: args.get("severity")?.word()?,
        damage_type: args.get("type")?.word()?,
        blow: args.maybe("damage", |it| it.at_least(0))?.unwrap_or(0),
        base: args.maybe("base", |it| it.at_least(0))?.map_or(Base::Unknown(None), Base::Known),
    };
    torn_asunder::wound(table, id, &wounding)
}

fn mend(table: &mut Table, args: &Args) -> Ruling {
    let id = args.subject(&table.encounter)?;
    let part = args.get("part")?.wounded_part(&table[id])?;
    torn_asunder::mend(table, id, &part)
}

fn timer(table: &mut Table, args: &Args) -> Ruling {
    let id = args.subject(&table.encounter)?;
    let part = args.get("part")?.wounded_part(&table[id])?;
    let moment = |name| {
        args.maybe(name, |it| match it.text().eq_ignore_ascii_case("never") {
            true => Ok(None),
            false => Ok(Some(timers::after(&table.encounter, it.parsed()?))),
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
