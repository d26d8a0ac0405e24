//! Taking back one earlier step, and keeping the play since.
//!
//! Each later step's result is laid in turn on the encounter as it was before the mistake. Nothing
//! is rolled again, so what the table saw stands unless the mistake alone was its cause.

use std::collections::HashSet;

use itertools::Itertools;

use super::figures::Figures;
use super::pathfinder::{health, upkeep};
use super::torn_asunder::bleeding;
use super::{Ruling, Table, soundness};
use crate::model::{Clash, Creature, Effect, Encounter, Event, Fact, Shift, State, Status};

/// Each step since is read and merged, so this bounds the wait.
pub const FURTHEST: u16 = 1_000;
/// As many of a mistake's events as it takes to say what it was.
const RECALLED: usize = 8;

/// A step as the history has it.
pub struct Played {
    pub line: String,
    pub events: Vec<Event>,
    pub after: Encounter,
}

pub fn retract(
    table: &mut Table,
    before: &Encounter,
    mistake: &Played,
    since: &[Played],
) -> Ruling {
    let now = table.before();
    let mut mended = without(before, mistake, since).map_err(objection)?;
    // An id or a copy's number is never given out twice.
    mended.issued = now.issued.clone();
    soundness::check(&mended).map_err(|flaw| format!("without that step, {}", flaw.message))?;
    let changed = mended.creatures.since(&now.creatures).filter_map(|pair| pair.both());
    let changed = changed.map(|(was, _)| was.id).collect_vec();

    table.encounter = mended;
    let events = mistake.events.iter().take(RECALLED).cloned().collect();
    table.announce(Fact::Retracted { back: since.len() + 1, line: mistake.line.clone(), events });
    for id in changed {
        let was = Figures::of(&now[id], &now.rules);
        differences(&was, &table.figures(id)).into_iter().for_each(|fact| table.log(id, fact));
        health::settle(table, id);
    }
    Ok(())
}

fn without(before: &Encounter, mistake: &Played, since: &[Played]) -> Result<Encounter, Clash> {
    let touched = mistake.after.creatures.since(&before.creatures).filter_map(|pair| pair.both());
    let touched: HashSet<_> = touched.map(|(creature, _)| creature.id).collect();
    let mut mended = before.clone();
    for (earlier, step) in [mistake].into_iter().chain(since).tuple_windows() {
        let mut after = step.after.clone();
        let changed =
            step.after.creatures.since(&earlier.after.creatures).filter_map(|it| it.both());
        let changed = changed.filter(|(was, _)| touched.contains(&was.id)).collect_vec();
        for (was, is) in &changed {
            let Some(spared) = mended.creature(was.id) else { continue };
            after[was.id].status = deserved(&Figures::of(spared, &mended.rules), was, is, step);
        }
        mended = mended.merged(&earlier.after, &after)?;
        for (was, _) in changed {
            if mended.creature(was.id).is_some_and(|it| Figures::of(it, &mended.rules).is_slain()) {
                mended[was.id].status.dead = true;
            }
        }
    }
    Ok(mended)
}

/// What a later step made of a creature, less what could not have befallen it as it is `spared`.
fn deserved(spared: &Figures, was: &Creature, is: &Creature, step: &Played) -> Status {
    let own = || {
        let own =
            step.events.iter().filter(|it| it.who.as_ref().is_some_and(|who| who.id == is.id));
        own.map(|event| &event.what)
    };

    let mut status = is.status.clone();
    if step.events.iter().any(Event::begins_turn) && is_at_ease(spared) {
        status.ongoing.retain(|ongoing| was.status.ongoing.contains(ongoing));
        return Status { turn: status.turn, ongoing: status.ongoing, ..was.status.clone() };
    }
    if !bleeding::is_bleeding(spared) {
        let bled = own().map(|fact| if let Fact::Bled { hp, .. } = fact { hp.0 - hp.1 } else { 0 });
        status.hp = bled.fold(status.hp, i32::saturating_add);
    }
    // A death by the figures is judged again from the mended ones.
    let by_figures = Figures::of(is, spared.rules).is_slain();
    let by_wound = own().any(|fact| *fact == Fact::Doomed { rounds: 0 })
        && !spared.creature.status.is_doomed();
    if !was.status.dead && (by_figures || by_wound) {
        status.dead = false;
    }
    status
}

/// Nothing happens to it as the turns pass, but that its conditions run out.
fn is_at_ease(figures: &Figures) -> bool {
    let status = &figures.creature.status;
    let rolls = figures.influences().iter().any(|it| matches!(it.effect, Effect::EachTurn(_)));
    figures.state() == State::Ok
        && !(rolls || status.is_doomed() || bleeding::is_bleeding(figures))
        && upkeep::mending(figures).is_none()
        && status.afflictions.is_empty()
        && status.chart.is_empty()
}

/// What the retraction has given back and lifted.
fn differences(was: &Figures, is: &Figures) -> Vec<Fact> {
    let (then, now) = (&was.creature.status, &is.creature.status);
    let hp = (was.hp() != is.hp()).then(|| Fact::Recovered { hp: Shift(was.hp(), is.hp()) });
    let mended = then.wounds.iter().filter(|wound| now.wound(&wound.part).is_none());
    let mended = mended.map(|wound| Fact::Mended { part: wound.part.clone() });
    let staunched = then.bleeding.is_some() && now.bleeding.is_none();
    let ended = then.ongoing.iter().map(|it| &it.name).unique();
    let ended = ended.filter(|&name| now.ongoing.iter().all(|it| it.name != *name));
    let ended = ended.map(|name| Fact::Ended { name: name.clone() });
    hp.into_iter()
        .chain(mended)
        .chain(staunched.then_some(Fact::BleedingStopped))
        .chain(ended)
        .collect()
}

fn objection(Clash { creature, field }: Clash) -> String {
    let whose = creature.map_or("the".into(), |name| name + "'s");
    format!("a later step changed {whose} {field} too: correct it by hand, or undo back to there")
}
