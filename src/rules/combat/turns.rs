//! Starting a fight, passing the turn, and ending it.

use std::sync::Arc;

use super::effects::{self, Cause};
use super::powers::class_features;
use super::timers::{self, Due};
use super::{
    agenda, conditions, deferred, experience, health, holds, order, readiness, repertoire, roster,
    stance, upkeep,
};
use crate::model::{
    Creature, CreatureId, Encounter, Fact, Fight, Hold, Out, PlaceId, Ruleset, State, Trigger,
    Turn, TurnReached, Waiting,
};
use crate::rules::engine::{Hint, Ruling, Table, catalog, refuse};

pub fn fight(encounter: &Encounter) -> Ruling<Fight> {
    encounter
        .fight
        .map_or_else(|| Hint::Run("start", "begins one").refuse("there is no fight yet"), Ok)
}

pub fn no_fight(encounter: &Encounter) -> Ruling {
    let refusal = |_| Hint::Run("end", "finishes it").refuse("that cannot be done during a fight");
    encounter.fight.map_or(Ok(()), refusal)
}

pub fn takes_turns(creature: &Creature) -> bool {
    !creature.status.dead && creature.status.out.is_none()
}

fn anyone_fights(encounter: &Encounter) -> bool {
    encounter.creatures.iter().any(takes_turns)
}

pub fn start(table: &mut Table) -> Ruling {
    no_fight(&table.encounter)?;
    // A foe who was beaten in an earlier fight, and is not up again, has no part in this one.
    let is_beaten = |it: &&Creature| {
        it.status.awarded && !it.in_party() && takes_turns(it) && it.status.stable.is_some()
    };
    let beaten: Vec<_> =
        table.encounter.creatures.iter().filter(is_beaten).map(|it| it.id).collect();
    roster::withdraw(table, &beaten, Some(Out::Away));
    if !anyone_fights(&table.encounter) {
        return Hint::Run("add", "brings in a creature").refuse("there is nobody to fight");
    }
    order::roll_missing(table)?;
    roster::hand_out_tags(&mut table.encounter);
    let fighters = || table.encounter.creatures.iter().filter(|it| takes_turns(it));
    let surprised = |creature: &Creature| creature.status.turn.surprised;
    let surprise = fighters().any(surprised) && !fighters().all(surprised);
    let always_caught = !table.encounter.rules.descends();
    for id in table.encounter.ids() {
        let status = table.status(id);
        status.repose = None;
        status.turn.flat_footed = always_caught || status.turn.surprised;
        Ruleset::HARMS.iter().for_each(|harm| harm.fight_begins(status));
        if !table[id].sheet.before_combat.is_empty() && takes_turns(&table[id]) {
            agenda::owe(table, id, &agenda::BEFORE_COMBAT.into());
        }
    }
    table.announce(Fact::FightBegan { surprise });
    advance(table, 1, surprise, 0)
}

pub fn next(table: &mut Table) -> Ruling {
    pass_by(table, pass)
}

/// As [`next`], but the turns of foes who are down and stable are resolved on the way.
pub fn next_up(table: &mut Table) -> Ruling {
    pass_by(table, pass_the_fallen)
}

fn pass_by(table: &mut Table, pass: fn(&mut Table) -> Ruling) -> Ruling {
    match table.roller().recall_turn() {
        Some(turn) => go_to(table, turn)?,
        None => pass(table)?,
    }
    if let Some(fight) = table.encounter.fight {
        table.roller().note_turn(TurnReached(fight.rounds_begun(), fight.active));
    }
    Ok(())
}

/// It stops at a fallen foe about whom the GM was asked, or from whom something is due.
fn pass_the_fallen(table: &mut Table) -> Ruling {
    let is_fallen = |table: &Table, id| {
        !table[id].in_party()
            && matches!(table.figures(id).state(), State::Stable | State::Unconscious)
    };
    let is_up = |table: &Table, it: &Creature| takes_turns(it) && !is_fallen(table, it.id);
    // Going once round the order is enough to reach anybody who is up.
    for _ in 0..table.encounter.order.len().max(1) {
        let answers = table.roller().inputs().answers.len();
        pass(table)?;
        let Some(id) = table.encounter.active().filter(|&id| is_fallen(table, id)) else { break };
        if table.roller().inputs().answers.len() > answers
            || !repertoire::due(&table.encounter, id).is_empty()
            || !table.encounter.creatures.iter().any(|it| is_up(table, it))
        {
            break;
        }
    }
    Ok(())
}

/// For a step that is played again: passes the turn as often as it takes to come to the same one.
fn go_to(table: &mut Table, TurnReached(round, id): TurnReached) -> Ruling {
    fight(&table.encounter)?;
    while let Some(fight) = table.encounter.fight {
        let Some(seat) = table.encounter.seat_of(id) else { return pass(table) };
        let here = (fight.rounds_begun(), table.encounter.position_of(fight.place).unwrap_or(0));
        if here < (round, seat) {
            pass(table)?;
            continue;
        }
        // A change of initiative has put its place behind us.
        if here.0 == round && fight.active != id && takes_turns(&table[id]) {
            let place = table.encounter.order[seat].id;
            table.encounter.fight = Some(Fight { place, active: id, ..fight });
            begin_turn(table, id, fight.surprise)?;
        }
        break;
    }
    Ok(())
}

fn pass(table: &mut Table) -> Ruling {
    let fight = fight(&table.encounter)?;
    if !anyone_fights(&table.encounter) {
        return Hint::Run("end", "finishes the fight").refuse("nobody is left to take a turn");
    }
    agenda::lapse(table);
    end_turn(table, fight.active)?;
    // Someone raised, or added to the save by hand, may have no place yet.
    let seated = table.encounter.order.iter().filter(|place| place.creature.is_some()).count();
    if seated < table.encounter.creatures.len() {
        order::roll_missing(table)?;
    }
    let from = table.encounter.position_of(fight.place).map_or(0, |index| index + 1);
    advance(table, fight.round, fight.surprise, from)
}

/// After the active creature has left: the next one's turn, or the end of the fight.
pub fn carry_on(table: &mut Table) -> Ruling {
    if anyone_fights(&table.encounter) { next(table) } else { end(table) }
}

/// Walks the order from `index` until somebody's turn begins and they live to take it.
fn advance(table: &mut Table, mut round: u32, mut surprise: bool, mut index: usize) -> Ruling {
    let mut due = Due::this_round(&table.encounter);
    loop {
        let Some(&place) = table.encounter.order.get(index) else {
            catch_up(table)?;
            if !anyone_fights(&table.encounter) {
                return end(table);
            }
            round = round.saturating_add((!surprise).into());
            (surprise, index) = (false, 0);
            table.encounter.clock = table.encounter.clock + table.encounter.rules.round();
            table.announce(Fact::RoundBegan { round });
            table.encounter.rules.attack_roll().round_begins(table)?;
            due = Due::this_round(&table.encounter);
            continue;
        };
        index += 1;
        for id in due.take(place.id) {
            timers::fire(table, id, Some(place.id))?;
        }
        let Some(active) = place.creature.filter(|&id| !table[id].status.dead) else { continue };
        table.encounter.fight = Some(Fight { round, surprise, place: place.id, active });
        if !takes_turns(&table[active]) || (surprise && table[active].status.turn.surprised) {
            // It takes no turn, but it still bleeds.
            once_a_round(table, active)?;
            continue;
        }
        begin_turn(table, active, surprise)?;
        if takes_turns(&table[active]) || !anyone_fights(&table.encounter) {
            return Ok(());
        }
    }
}

fn begin_turn(table: &mut Table, id: CreatureId, surprise: bool) -> Ruling {
    let again = table[id].status.turn.began == Some(table.encounter.clock);
    let turn = &mut table.status(id).turn;
    turn.waiting = None;
    turn.flat_footed &= surprise;
    table.log(id, Fact::TurnBegan { again });
    if !once_a_round(table, id)? {
        return Ok(());
    }
    stance::lapse(table, id);
    let reminders = |table: &Table| {
        let all = table.figures(id).reminders().collect::<Vec<_>>().into_iter();
        all.map(|(source, text)| Fact::Reminder { source: source.key(), text: text.to_owned() })
            .collect::<Vec<_>>()
    };
    class_features::keep_up(table, id)?;
    let mut due = reminders(table);
    effects::fire(table, id, Trigger::TurnBegins, &Cause::default())?;
    holds::endure(table, id)?;
    if table[id].status.dead {
        return Ok(());
    }
    if !due.is_empty() {
        // Its save may just have ended what it was to be reminded of.
        let still = reminders(table);
        due.retain(|it| still.contains(it));
    }
    readiness::note_turn(table, id, !due.is_empty());
    due.into_iter().for_each(|reminder| table.log(id, reminder));
    Ok(())
}

/// What happens as a turn ends does so once a round, and a delay ends no turn.
fn end_turn(table: &mut Table, id: CreatureId) -> Ruling {
    let now = Some(table.encounter.clock);
    let is_over = |it: &Creature| {
        it.status.turn.waiting != Some(Waiting::Delay) && it.status.turn.ended != now
    };
    let has_cause = |it: &Creature| {
        !it.status.ongoing.is_empty()
            || !it.status.holding.is_empty()
            || !it.status.held_by.is_empty()
    };
    if table
        .encounter
        .creature(id)
        .is_some_and(|it| takes_turns(it) && is_over(it) && has_cause(it))
    {
        table.status(id).turn.ended = now;
        holds::keep_through_turn(table, id)?;
        effects::fire(table, id, Trigger::TurnEnds, &Cause::default())?;
    }
    Ok(())
}

/// Runs the creature's upkeep and says so, unless it has already had this round's.
fn once_a_round(table: &mut Table, id: CreatureId) -> Ruling<bool> {
    let now = Some(table.encounter.clock);
    if std::mem::replace(&mut table.status(id).turn.began, now) == now {
        return Ok(false);
    }
    upkeep::run(table, id, 1)?;
    Ok(true)
}

/// As a round ends: the upkeep of anyone whose place it never reached, or who has none.
fn catch_up(table: &mut Table) -> Ruling {
    let now = Some(table.encounter.clock);
    let missed = table
        .encounter
        .creatures
        .iter()
        .filter(|it| !it.status.dead && it.status.turn.began != now);
    for id in missed.map(|it| it.id).collect::<Vec<_>>() {
        once_a_round(table, id)?;
    }
    Ok(())
}

/// The active creature delays or readies, and the turn passes.
pub fn wait(table: &mut Table, waiting: Waiting) -> Ruling {
    let id = fight(&table.encounter)?.active;
    let figures = table.figures(id);
    if !figures.is_conscious() {
        return refuse(format!("{} is {} and cannot {waiting}", table[id].name(), figures.state()));
    }
    if let Some(out) = table[id].status.out {
        return refuse(format!(
            "{} is out of the fight ({out}) and cannot {waiting}",
            table[id].name()
        ));
    }
    table.status(id).turn.waiting = Some(waiting);
    table.log(id, Fact::Waits(waiting));
    next(table)
}

/// A waiting creature takes a place just before the active one, so that `next` resumes that turn.
pub fn act(table: &mut Table, id: CreatureId) -> Ruling {
    let fight = fight(&table.encounter)?;
    let figures = table.figures(id);
    if !figures.is_conscious() {
        return refuse(format!("{} is {} and cannot act", table[id].name(), figures.state()));
    }
    let index = table.encounter.position_of(fight.place).unwrap_or(0);
    let place: PlaceId = order::seat_beside(&mut table.encounter, id, index, false);
    table.encounter.fight = Some(Fight { place, active: id, ..fight });
    begin_turn(table, id, fight.surprise)
}

/// Clears the initiatives and keeps the creatures. It adds no time and fires nothing.
pub fn end(table: &mut Table) -> Ruling {
    // First, while the fight still knows who has had a turn in this round.
    table.encounter.ids().into_iter().for_each(|id| class_features::wind_down(table, id));
    deferred::catch_up(table)?;
    let rounds = table.encounter.fight.take().map_or(0, |fight| fight.round);
    table.encounter.order = Arc::default();
    table.announce(Fact::FightEnded { rounds });
    experience::award(table);
    for id in table.encounter.ids() {
        if table[id].in_party() && table[id].status.out.is_some_and(|out| out != Out::Away) {
            roster::withdraw(table, &[id], None);
        }
        let is_down =
            |it: &Hold| table.encounter.creature(it.other).is_none_or(|it| it.status.hp < 0);
        let holding = &table[id].status.holding;
        // The party lets go of the beaten, and cuts its own out of a beast that is down.
        let is_over = if table[id].in_party() {
            holding.iter().all(is_down)
        } else {
            table[id].status.hp < 0
        };
        if !holding.is_empty() && is_over {
            holds::release(table, id);
        }
        conditions::end_those(table, id, |it| {
            catalog::ongoing(&it.name).is_some_and(|it| it.1.for_the_fight)
        });
        table.encounter.rules.recovery().after_fight(table, id)?;
        let status = table.status(id);
        status.turn = Turn::default();
        status.moments_mut().for_each(|moment| moment.place = None);
        Ruleset::HARMS.iter().for_each(|harm| harm.fight_ends(table, id));
        health::settle(table, id);
    }
    Ok(())
}
