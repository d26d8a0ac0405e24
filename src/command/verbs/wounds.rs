//! Verbs of wounds, their care, and the time that heals them.

use super::{NAME, PART, among};
use crate::command::args::Args;
use crate::command::signature::{Kind, Param, Verb};
use crate::model::{Duration, Fact, Physical, Severity};
use crate::rules::downtime::{self, Activity};
use crate::rules::torn_asunder::care::{self, Level, Medic};
use crate::rules::torn_asunder::{self, Base, Wounding};
use crate::rules::{Ruling, Table, refuse, timers};

const TIME: Param = Param("time", Kind::Time);
const MEDIC: &[Param] =
    &[Param("level", Kind::Number), Param("by", Kind::Creature), Param("bonus", Kind::Number)];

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
    Verb::new(
        "first-aid",
        "A DC 15 Heal check that stabilises, and stops bleeding and shock",
        first_aid,
    )
    .words(&[NAME])
    .options(MEDIC),
    Verb::new("wait", "Let time pass outside a fight", |t, a| pass(t, a, Activity::Waiting))
        .words(&[TIME])
        .flags(&["anyway"]),
    Verb::new("rest", "Let time pass and regain hit points, twice as many in bed", rest)
        .words(&[TIME])
        .flags(&["bed", "anyway"]),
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

fn medic(table: &Table, args: &Args) -> Ruling<(Medic, Level)> {
    let level = args.maybe("level", |it| it.at_least(0))?.unwrap_or(0);
    let level = Level::new(level).ok_or_else(|| "level must be from 0 to 3".to_owned())?;
    let bonus = args.maybe("bonus", |it| it.signed())?;
    match (args.maybe("by", |it| it.creature(&table.encounter))?, bonus) {
        (Some(_), Some(_)) => refuse("give the healer or a bonus, not both"),
        (Some(healer), None) => Ok((Medic::Creature(healer), level)),
        (None, bonus) => Ok((Medic::Other(bonus), level)),
    }
}

fn first_aid(table: &mut Table, args: &Args) -> Ruling {
    let (medic, level) = medic(table, args)?;
    care::first_aid(table, args.subject(&table.encounter)?, medic, level)
}

fn pass(table: &mut Table, args: &Args, activity: Activity) -> Ruling {
    let time: Duration = args.get("time")?.parsed()?;
    downtime::ensure_calm(table, args.flag("anyway"))?;
    downtime::pass(table, time, activity)
}

fn rest(table: &mut Table, args: &Args) -> Ruling {
    pass(table, args, if args.flag("bed") { Activity::BedRest } else { Activity::Resting })
}
