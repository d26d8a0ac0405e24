//! Verbs of initiative and the turn.

use super::{NAME, NAMES};
use crate::command::args::Args;
use crate::command::signature::{Kind, Need, Param, Verb};
use crate::model::{Fact, Waiting};
use crate::rules::combat::{order, turns};
use crate::rules::{Hint, Ruling, Table};

const WAITING: Need =
    Need::Creature("is not delaying or readied", |_, it| it.status.turn.waiting.is_some());

pub const VERBS: &[Verb] = &[
    Verb::new("init", "Give an initiative total, or `roll` one", init)
        .words(&[NAMES, Param("total", Kind::Among(|| vec!["roll"]))]),
    Verb::new("initiatives", "Ask for or roll every initiative that is missing", initiatives),
    Verb::new("surprise", "Before the fight, mark creatures as unaware", surprise)
        .words(&[NAMES])
        .flags(&["off"])
        .needs(Need::NoFight)
        .offered(Need::NoFight),
    Verb::new("start", "Roll the missing initiatives and begin the first turn", |t, _| {
        turns::start(t)
    })
    .needs(Need::NoFight),
    Verb::new("next", "Pass the turn, with all its bleeding and timers", |t, _| turns::next(t))
        .needs(Need::Fight),
    Verb::new(
        "next-up",
        "As next, and on through the turns of foes who are down and stable",
        |t, _| turns::next_up(t),
    )
    .needs(Need::Fight),
    Verb::new("delay", "The active creature waits, to act later", |t, _| {
        turns::wait(t, Waiting::Delay)
    })
    .needs(Need::Fight),
    Verb::new("ready", "The active creature readies an action", |t, _| {
        turns::wait(t, Waiting::Ready)
    })
    .needs(Need::Fight),
    Verb::new("act", "A waiting creature acts now, just before the active one", act)
        .words(&[NAME])
        .needs(WAITING),
    Verb::new("earlier", "Move a creature up one place in the order", |t, a| nudge(t, a, false))
        .words(&[NAME]),
    Verb::new("later", "Move a creature down one place in the order", |t, a| nudge(t, a, true))
        .words(&[NAME]),
    Verb::new("end", "End the fight, keeping the creatures", |t, _| turns::end(t))
        .needs(Need::Fight),
];

fn init(table: &mut Table, args: &Args) -> Ruling {
    let (ids, total) = (args.subjects()?, args.get("total")?);
    if total.text().eq_ignore_ascii_case("roll") {
        ids.iter().try_for_each(|&id| order::roll(table, &[id]))
    } else {
        order::set(table, &ids, total.signed()?)
    }
}

fn initiatives(table: &mut Table, _: &Args) -> Ruling {
    order::roll_missing(table)?;
    match table.events.is_empty() {
        true => Hint::Run("init", "changes one").refuse("nobody lacks an initiative"),
        false => Ok(()),
    }
}

fn surprise(table: &mut Table, args: &Args) -> Ruling {
    for id in args.subjects()? {
        table.status(id).turn.surprised = !args.flag("off");
        table.log(id, Fact::Surprised(!args.flag("off")));
    }
    Ok(())
}

fn act(table: &mut Table, args: &Args) -> Ruling {
    turns::act(table, args.subject()?)
}

fn nudge(table: &mut Table, args: &Args, down: bool) -> Ruling {
    order::nudge(table, args.subject()?, down)
}
