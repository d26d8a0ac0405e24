//! Time outside a fight. Each creature jumps from one thing that is due to the next, so a year
//! costs what happens in it and no more.

use super::stretch::NIGHT;
use super::tending::Nurse;
use super::{Activity, Stretch, prognosis};
use crate::model::{
    Clock, CreatureId, Duration, Encounter, Fact, Figure, Healer, Lasting, Ongoing, Origin,
    Regenerating, Ruleset, Slug, State, Trigger,
};
use crate::rules::combat::damage::{self, Blow};
use crate::rules::combat::powers::uses;
use crate::rules::combat::{
    bleeding, conditions, differences, effects, health, timers, turns, upkeep,
};
use crate::rules::engine::{Hint, Ruling, Table, WaitLog};
use crate::rules::figures::Figures;
use itertools::Itertools;

#[derive(Clone, Copy)]
struct Period<'a> {
    start: Clock,
    end: Clock,
    activity: Activity,
    /// Someone in the party is awake to look after the fallen.
    party_tended: bool,
    /// The long-term care of the creature that is living through it.
    nurse: Option<Nurse<'a>>,
}

impl Period<'_> {
    fn next_morning(&self, clock: Clock) -> Clock {
        self.start + Duration::DAY.times((clock - self.start).whole(Duration::DAY) + 1)
    }
}

/// Why time should not be let pass over this creature by accident.
pub fn peril(figures: &Figures) -> Option<&'static str> {
    let doomed = figures.creature.status.is_doomed();
    let perils = [
        (doomed, "mortally wounded"),
        (figures.is_dying(), "dying"),
        (figures.is_bleeding(), "bleeding"),
    ];
    perils.into_iter().find(|(holds, _)| *holds).map(|(_, peril)| peril)
}

pub fn ensure_calm(table: &Table, anyway: bool) -> Ruling {
    turns::no_fight(&table.encounter)?;
    let party = table.encounter.creatures.iter().filter(|it| it.in_party() && !anyway);
    let perils =
        party.filter_map(|it| Some(format!("{} is {}", it.name(), peril(&table.figures(it.id))?)));
    match perils.collect_vec().join(", ") {
        perils if perils.is_empty() => Ok(()),
        perils => {
            Hint::Run("first-aid", "stops that, as does a cure; or add `anyway`").refuse(perils)
        }
    }
}

pub fn pass(table: &mut Table, time: Duration, activity: Activity) -> Ruling {
    elapse(table, activity, time, |_| None)
}

/// Lets `first` pass and then as much more as `more` asks for, and logs it all as one.
pub fn elapse(
    table: &mut Table,
    activity: Activity,
    first: Duration,
    more: impl Fn(&Encounter) -> Option<Duration>,
) -> Ruling {
    let before = table.encounter.clone();
    let wait_log = table.quietly(|table| {
        let mut next = Some(first);
        while let Some(time) = next {
            run_period(table, time, activity)?;
            next = more(&table.encounter);
        }

        Ok(())
    })?;
    let now = table.encounter.clock;
    table.announce(Fact::TimePassed {
        time: now - before.clock,
        rest: activity != Activity::Waiting,
        now,
    });
    log_net_changes(table, &before, wait_log);
    Ok(())
}

/// Logs what happened to each creature since `before`, its net change, and the state it ends in.
fn log_net_changes(table: &mut Table, before: &Encounter, mut wait_log: WaitLog) {
    table.events.extend(wait_log.take(None));
    // The party comes last, where a short log still shows it.
    for was in before.creatures.iter().sorted_by_key(|it| it.in_party()) {
        table.events.extend(wait_log.take(Some(was.id)));
        for fact in
            differences::in_figures(&Figures::of(was, &before.rules), &table.figures(was.id))
        {
            table.log(was.id, fact);
        }
        health::log_state(table, was.id);
    }
}

fn run_period(table: &mut Table, time: Duration, activity: Activity) -> Ruling {
    let before = table.encounter.clone();
    let (start, resting) = (before.clock, activity != Activity::Waiting);
    let party_tended =
        before.creatures.iter().any(|it| it.in_party() && table.figures(it.id).is_conscious());
    let living = before.creatures.iter().filter(|it| !it.status.dead).map(|it| it.id).collect_vec();
    for (done, &id) in living.iter().enumerate() {
        let nurse = Nurse::of(&before, id).filter(|_| resting);
        let period = Period { start, end: start + time, activity, party_tended, nurse };
        table.encounter.clock = start;
        timers::fire(table, id, None)?;
        while table.encounter.clock < period.end && !table[id].status.dead {
            let lived = (table.encounter.clock - start).0 as f64 / time.0 as f64;
            table.report((done as f64 + lived) / living.len() as f64)?;
            step(table, id, period)?;
        }
        if resting && !table[id].status.dead {
            shake_off_fatigue(table, id, time);
            if time >= NIGHT {
                uses::restore(table, id, start);
            }
        }
    }
    table.encounter.clock = start + time;
    Ok(())
}

/// Whether what a night heals can change what happens next, so that nights cannot be run together.
fn counts_days(figures: &Figures) -> bool {
    let status = &figures.creature.status;
    let closes = figures.rules.recovery().closes_by_hit_points(figures);
    let is_tended = status.tending.is_some();
    figures.hp() < 0 || ((is_tended || closes) && needs_rest(figures))
}

fn needs_rest(figures: &Figures) -> bool {
    let status = &figures.creature.status;
    figures.heals_by_rest()
        && (status.hp < figures.whole_hp()
            || !status.ability_damage.is_empty()
            || figures.rules.recovery().lingers(figures))
}

/// Advances the clock to the next thing that can change the creature's course.
fn step(table: &mut Table, id: CreatureId, period: Period) -> Ruling {
    let now = table.encounter.clock;
    // Left alone, a body that mends by the round closes its own bleeding. Otherwise the two
    // could race for ever.
    if upkeep::mending(&table.figures(id)).is_some() && table.figures(id).bleed_rate().is_some() {
        bleeding::stop(table, id);
    }
    let figures = table.figures(id);
    let status = &figures.creature.status;
    let mut until = status.pending().map(|it| it.clock).fold(period.end, Clock::min);
    let waking = status.stable.filter(|it| !it.awake).map(|it| it.since + Duration::HOUR);
    until = waking.into_iter().fold(until, Clock::min);
    if period.activity != Activity::Waiting && counts_days(&figures) {
        until = until.min(period.next_morning(now));
    }
    if period.nurse.is_some() {
        until =
            figures.creature.closings(Some(now)).filter(|&it| it >= now).fold(until, Clock::min);
    }
    let round = figures.rules.round();
    let ticks = ticks(&figures, now);
    let rounds = ticks
        .then_some(1)
        .or_else(|| urgent_rounds(&figures))
        .map(|most| (until - now).whole(round).clamp(1, most));
    until = rounds.map_or(until, |rounds| now + round.times(rounds));
    until = until.max(now + Duration::ROUND).min(period.end);

    table.encounter.clock = until;
    if period.nurse.is_some() {
        Ruleset::HARMS.iter().for_each(|harm| harm.tended(table, id, until - now));
    }
    if let Some(rounds) = rounds {
        upkeep::run(table, id, rounds as i32)?;
    }
    for trigger in [Trigger::TurnBegins, Trigger::TurnEnds].into_iter().filter(|_| ticks) {
        effects::fire_spells(table, id, trigger)?;
    }
    if waking.is_some_and(|waking| waking <= until) {
        try_to_wake(table, id, period)?;
    }
    if !table[id].status.dead {
        recover(table, id, period, now)?;
        timers::fire(table, id, None)?;
    }
    Ok(())
}

/// Whether a spell or a special that will soon be over does something to it each round.
fn ticks(figures: &Figures, now: Clock) -> bool {
    let is_brief = |origin: &Origin| {
        let mut all = figures
            .creature
            .status
            .ongoing
            .iter()
            .filter(|it| it.origin.as_deref() == Some(origin));
        all.any(|it| it.until.is_some_and(|until| until.clock <= now + Duration::HOUR))
    };
    let mut each_turn = figures.influences().iter().filter(|it| {
        matches!(it.effect, Lasting::When(Trigger::TurnBegins | Trigger::TurnEnds, _))
    });
    each_turn.any(|it| is_brief(it.origin))
}

/// For a creature that changes by the round: how many rounds may safely be run at once.
fn urgent_rounds(figures: &Figures) -> Option<u64> {
    let (sinking, bleeds) = (figures.is_sinking(), figures.bleed_rate().is_some());
    // One that bleeds or rages on makes no check to stabilise, so its course is known.
    let doomed = (bleeds || figures.is_ferocious()) && upkeep::mending(figures).is_none();
    if (sinking && !doomed)
        || figures.rules.health().is_restless(figures)
        || figures.creature.status.regeneration != Regenerating::Working
    {
        Some(1)
    } else if sinking {
        Some(bleeding::safe_rounds(figures, figures.hp() - figures.dead_at(), 1))
    } else if bleeds {
        Some(bleeding::safe_rounds(figures, figures.hp(), 0))
    } else {
        let mends = upkeep::mending(figures).is_some() && figures.is_hurt();
        mends.then_some(crate::dice::LARGEST_FIGURE as u64)
    }
}

fn is_tended(table: &Table, id: CreatureId, period: Period) -> bool {
    table[id].status.stable.is_none_or(|it| it.tended)
        || (period.party_tended && table[id].in_party())
}

/// The Con check of a stable creature, on which one that nobody tends loses a hit point.
fn rallies(table: &mut Table, id: CreatureId, period: Period) -> Ruling<bool> {
    let rallied = upkeep::rally(table, id)?;
    if !rallied && !is_tended(table, id, period) {
        let stable = table[id].status.stable;
        damage::deal(table, id, Blow::exactly(1, "untended"))?;
        if !table[id].status.dead {
            table.status(id).stable = stable;
        }
    }
    Ok(rallied)
}

fn try_to_wake(table: &mut Table, id: CreatureId, period: Period) -> Ruling {
    if table[id].status.stable.is_some() {
        let (awake, since) = (rallies(table, id, period)?, table.encounter.clock);
        if let Some(stable) = &mut table.status(id).stable {
            (stable.awake, stable.since) = (awake, since);
        }
        health::settle(table, id);
    }
    Ok(())
}

/// Natural healing from `since` until now.
fn recover(table: &mut Table, id: CreatureId, period: Period, since: Clock) -> Ruling {
    let now = table.encounter.clock;
    let figures = table.figures(id);
    let (level, lives) = (figures.level(), figures.heals_by_rest());
    let by_level = |times: u64| i32::try_from(times).unwrap_or(i32::MAX).saturating_mul(level);
    if table[id].status.nonlethal > 0 {
        // Hours are counted on the clock, so that a wait in pieces heals as much as a whole one.
        let hours = now.0 / Duration::HOUR.0 - since.0 / Duration::HOUR.0;
        let status = table.status(id);
        status.nonlethal = (status.nonlethal - by_level(hours)).max(0);
        health::settle(table, id);
    }
    let mends = lives && !table[id].bars_rest() && !table.figures(id).is_sinking();
    let (from, to) = (since - period.start, now - period.start);
    let stretch = Stretch { activity: period.activity, from, to, is_last: now == period.end };
    if mends {
        table.encounter.rules.recovery().natural(table, id, stretch)?;
    }
    let nights = stretch.nights();
    if nights == 0 || !mends {
        return Ok(());
    }
    if !is_tended(table, id, period)
        && (table.figures(id).state() == State::Stable || !rallies(table, id, period)?)
    {
        return Ok(());
    }
    let is_morning = (now - period.start).0.is_multiple_of(Duration::DAY.0);
    let nurse = period.nurse.filter(|_| is_morning && needs_rest(&table.figures(id)));
    let nursed = nurse.map_or(Ok(0), |it| it.attend(table, id))?;
    let nights = nights.max(nursed) * prognosis::vigor(&table.figures(id));
    let hurt = table[id].status.hp < table.figures(id).whole_hp() || table[id].wants_healing();
    if hurt && table.encounter.rules.recovery().is_nightly() {
        table.assume(id, Figure::Level);
        health::heal(table, id, by_level(nights), Healer::Rest);
    }
    for ability in table[id].status.ability_damage.clone().into_keys() {
        if !prognosis::festers(&table[id].status.afflictions, ability) {
            health::weaken(table, id, ability, -i32::try_from(nights).unwrap_or(i32::MAX), false)?;
        }
    }
    Ok(())
}

fn shake_off_fatigue(table: &mut Table, id: CreatureId, time: Duration) {
    let was_exhausted = time >= Duration::HOUR && conditions::lift(table, id, "exhausted");
    if time >= NIGHT {
        conditions::lift(table, id, "fatigued");
    } else if was_exhausted {
        conditions::impose(table, id, Ongoing::named(Slug::new("fatigued")), None);
    }
}
