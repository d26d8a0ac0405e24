//! One period of waiting or rest. Each creature jumps from one thing that is due to the next, so a
//! year costs what happens in it and no more.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::stretch::NIGHT;
use super::tending::Nurse;
use super::{Activity, Pause, Stretch, needs};
use crate::model::{
    Clock, Creature, CreatureId, Duration, Encounter, Figure, Healer, Label, Lasting, Ongoing,
    Origin, Regenerating, Ruleset, Slug, Stat, State, Trigger,
};
use crate::rules::combat::damage::{self, Blow};
use crate::rules::combat::powers::{class_features, uses};
use crate::rules::combat::{
    bleeding, conditions, deferred, effects, health, holds, timers, upkeep,
};
use crate::rules::engine::{Ruling, Table};
use crate::rules::figures::Figures;

#[derive(Clone, Copy)]
pub(super) struct Period {
    pub time: Duration,
    pub activity: Activity,
    pub party_awake: bool,
    /// No more rest follows at once, so what is over its whole days may make a night.
    pub ends: bool,
    /// It is over as soon as somebody in the party is dying.
    pub halts: bool,
}

/// A period as one creature lives through it.
#[derive(Clone, Copy)]
struct Stay<'a> {
    id: CreatureId,
    period: Period,
    start: Pause,
    nurse: Option<Nurse<'a>>,
}

/// One creature's next jump.
struct Step {
    until: Clock,
    /// The rounds in it, where the creature changes by the round.
    rounds: Option<u64>,
    /// A spell or a special does something to it in each round.
    ticks: bool,
    /// It is stable, and gets to try to wake.
    may_wake: bool,
}

impl Period {
    pub fn run(mut self, table: &mut Table) -> Ruling {
        let before = table.encounter.clone();
        let living = before.creatures.iter().filter(|it| !it.status.dead);
        // Those who can cut the period short go first, so that the rest know how long it was.
        let (party, others): (Vec<_>, Vec<_>) = living.partition(|it| self.halts && it.in_party());
        let (count, mut done) = ((party.len() + others.len()) as f64, 0.0);
        for group in std::iter::once(&party[..]).chain(others.chunks(1)) {
            let share = group.len() as f64 / count;
            self.time = self.run_abreast(table, &before, group, |lived| done + lived * share)?;
            done += share;
        }
        table.encounter.clock = before.clock + self.time;
        Ok(())
    }

    /// Takes these creatures through the period, always the one whose next step ends first, so
    /// that none is past the moment at which another falls. Returns the time that has passed.
    fn run_abreast(
        mut self,
        table: &mut Table,
        before: &Encounter,
        group: &[&Creature],
        progress: impl Fn(f64) -> f64,
    ) -> Ruling<Duration> {
        let (mut stays, mut queue) = (Vec::new(), BinaryHeap::new());
        let place = |table: &mut Table, stay: Stay, index: usize| {
            let now = table.encounter.clock;
            Reverse((if group.len() > 1 { stay.plan(table).until } else { now }, index, now))
        };
        for (index, creature) in group.iter().enumerate() {
            stays.push(self.begin(table, before, creature)?);
            queue.push(place(table, stays[index], index));
        }
        while let Some(Reverse((_, index, now))) = queue.pop() {
            let stay = Stay { period: self, ..stays[index] };
            if now >= stay.end() || table[stay.id].status.dead {
                continue;
            }
            table.report(progress((now - before.clock).0 as f64 / self.time.0 as f64))?;
            table.encounter.clock = now;
            stay.step(table)?;
            deferred::catch_up(table)?;
            if self.halts && table[stay.id].in_party() && table.figures(stay.id).is_dying() {
                self.time = table.encounter.clock - before.clock;
            }
            queue.push(place(table, stay, index));
        }
        table.encounter.clock = before.clock + self.time;
        stays.into_iter().for_each(|stay| Stay { period: self, ..stay }.finish(table));
        Ok(self.time)
    }

    /// What happens to the creature as the period begins.
    fn begin<'a>(
        self,
        table: &mut Table,
        before: &'a Encounter,
        creature: &Creature,
    ) -> Ruling<Stay<'a>> {
        let id = creature.id;
        let nurse = Nurse::of(before, id).filter(|_| self.activity != Activity::Waiting);
        let resumed = Pause::resumed(creature.status.repose, self.activity, before.clock);
        let start = Pause { tended: nurse.is_some(), ..resumed };
        table.encounter.clock = before.clock;
        if self.activity != Activity::Waiting || self.time >= Duration::MINUTE.times(5) {
            class_features::wind_down(table, id);
            deferred::catch_up(table)?;
        }
        if self.activity != Activity::Waiting {
            get_up(table, id);
        }
        timers::fire(table, id, None)?;
        Ok(Stay { id, period: self, start, nurse })
    }
}

/// One who can act does not stay prone through a rest, unless a wound or a timer keeps it so.
fn get_up(table: &mut Table, id: CreatureId) {
    if table.figures(id).can_act() {
        conditions::end_those(table, id, |it| {
            it.name == *"prone" && it.until.is_none() && it.part.is_none()
        });
    }
}

/// How much more rest it takes for anything of the creature's to heal.
pub(super) fn next_gain(figures: &Figures, pause: Pause) -> Duration {
    let own = Ruleset::HARMS.iter().filter_map(|it| it.next_gain(figures, pause));
    let closings = figures.creature.closings(pause.tended.then_some(pause.now));
    own.chain(closings.map(|at| at - pause.now)).fold(pause.until_morning(), Duration::min)
}

/// Whether what heals can change what happens next, so that nights cannot be run together.
fn counts_days(figures: &Figures) -> bool {
    let closes = figures.rules.recovery().closes_by_hit_points(figures);
    let is_tended = figures.creature.status.tending.is_some();
    figures.hp() < 0 || ((is_tended || closes) && needs::wants_rest(figures))
}

/// Whether a spell or a special that will soon be over does something to it each round.
fn ticks(figures: &Figures, now: Clock) -> bool {
    let is_brief = |origin: &Origin| {
        let all = figures.creature.status.ongoing.iter();
        let mut own = all.filter(|it| it.origin.as_deref() == Some(origin));
        own.any(|it| it.until.is_some_and(|until| until.clock <= now + Duration::HOUR))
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
        || holds::is_breathless(figures)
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

impl Stay<'_> {
    fn end(self) -> Clock {
        self.start.now + self.period.time
    }

    fn stretch(self, from: Clock, to: Clock, heals: bool) -> Stretch {
        let Period { activity, ends, .. } = self.period;
        let is_last = ends && to == self.end();
        Stretch { activity, from: self.start.at(from), to: self.start.at(to), heals, is_last }
    }

    /// Finds the next thing that can change the creature's course.
    fn plan(self, table: &mut Table) -> Step {
        let (id, now) = (self.id, table.encounter.clock);
        // Left alone, a body that mends by the round closes its own bleeding. Otherwise the two
        // could race for ever.
        if upkeep::mending(&table.figures(id)).is_some() && table.figures(id).bleed_rate().is_some()
        {
            bleeding::stop(table, id);
        }
        let figures = table.figures(id);
        let status = &figures.creature.status;
        let mut until = status.pending().map(|it| it.clock).fold(self.end(), Clock::min);
        let waking = status.stable.filter(|it| !it.awake).map(|it| it.since + Duration::HOUR);
        until = waking.into_iter().fold(until, Clock::min);
        if self.period.activity != Activity::Waiting && counts_days(&figures) {
            until = until.min(now + next_gain(&figures, self.start.at(now)));
        }
        let round = figures.rules.round();
        let ticks = ticks(&figures, now);
        let rounds = ticks
            .then_some(1)
            .or_else(|| urgent_rounds(&figures))
            .map(|most| (until - now).whole(round).clamp(1, most));
        until = rounds.map_or(until, |rounds| now + round.times(rounds));
        until = until.max(now + Duration::ROUND).min(self.end());
        Step { until, rounds, ticks, may_wake: waking.is_some_and(|waking| waking <= until) }
    }

    /// Advances the clock that far.
    fn step(self, table: &mut Table) -> Ruling {
        let (id, now) = (self.id, table.encounter.clock);
        let Step { until, rounds, ticks, may_wake } = self.plan(table);
        table.encounter.clock = until;
        if self.nurse.is_some() {
            Ruleset::HARMS.iter().for_each(|harm| harm.tended(table, id, until - now));
        }
        if let Some(rounds) = rounds {
            upkeep::run(table, id, rounds as i32)?;
        }
        holds::breathe(table, id)?;
        for trigger in [Trigger::TurnBegins, Trigger::TurnEnds].into_iter().filter(|_| ticks) {
            effects::fire_spells(table, id, trigger)?;
        }
        if may_wake {
            self.try_to_wake(table)?;
        }
        if !table[id].status.dead {
            self.recover(table, now)?;
            timers::fire(table, id, None)?;
        }
        Ok(())
    }

    fn is_looked_after(self, table: &Table) -> bool {
        table[self.id].status.stable.is_none_or(|it| it.tended)
            || (self.period.party_awake && table[self.id].in_party())
    }

    /// The Con check of a stable creature, on which one that nobody tends loses a hit point.
    fn rallies(self, table: &mut Table, purpose: Label) -> Ruling<bool> {
        let id = self.id;
        let rallied = upkeep::rally(table, id, purpose)?;
        if !rallied && !self.is_looked_after(table) {
            let stable = table[id].status.stable;
            damage::deal(table, id, Blow::exactly(1, "untended"))?;
            if !table[id].status.dead {
                table.status(id).stable = stable;
            }
        }
        Ok(rallied)
    }

    fn try_to_wake(self, table: &mut Table) -> Ruling {
        if table[self.id].status.stable.is_some() {
            let (awake, since) = (self.rallies(table, Label::Wake)?, table.encounter.clock);
            if let Some(stable) = &mut table.status(self.id).stable {
                (stable.awake, stable.since) = (awake, since);
            }
            health::settle(table, self.id);
        }
        Ok(())
    }

    /// Natural healing from `since` until now.
    fn recover(self, table: &mut Table, since: Clock) -> Ruling {
        let (id, now) = (self.id, table.encounter.clock);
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
        let heals = lives && !table[id].bars_rest() && !table.figures(id).is_sinking();
        let (stretch, recovery) =
            (self.stretch(since, now, heals), table.encounter.rules.recovery());
        if heals {
            recovery.natural(table, id, stretch)?;
        }
        Ruleset::HARMS.iter().try_for_each(|it| it.passed(table, id, stretch))?;
        if stretch.nights() == 0 || !heals {
            return Ok(());
        }
        if !self.is_looked_after(table)
            && (table.figures(id).state() == State::Stable
                || !self.rallies(table, Label::Recover)?)
        {
            return Ok(());
        }
        let nurse =
            self.nurse.filter(|_| recovery.is_nightly() && needs::is_weak(&table.figures(id)));
        let nights = nurse.map_or(Ok(stretch.nights()), |it| it.attend(table, id, stretch))?;
        let nights = nights * needs::vigor(&table.figures(id));
        if recovery.is_nightly() && needs::lacks_hit_points(&table.figures(id)) {
            table.assume(id, Figure::Level);
            let percent = (100 + table.figures(id).bonus_to(Stat::Rest).value()).max(0);
            health::heal(table, id, by_level(nights).saturating_mul(percent) / 100, Healer::Rest);
        }
        for ability in table[id].status.ability_damage.clone().into_keys() {
            let healable = needs::healable(&table.figures(id), ability);
            if healable > 0 {
                let points = i32::try_from(nights).unwrap_or(i32::MAX).min(healable);
                health::weaken(table, id, ability, -points, false)?;
            }
        }
        Ok(())
    }

    /// Shakes off fatigue, and notes how far it has come, for as long as that can matter.
    fn finish(self, table: &mut Table) {
        let (id, whole) = (self.id, self.stretch(self.start.now, self.end(), true));
        if whole.is_rest() && !table[id].status.dead {
            get_up(table, id);
            let time = whole.to.awake;
            let was_exhausted = time >= Duration::HOUR && conditions::lift(table, id, "exhausted");
            if time >= NIGHT {
                conditions::lift(table, id, "fatigued");
                uses::restore(table, id, self.start.now);
                class_features::rest(table, id);
            } else if was_exhausted {
                conditions::impose(table, id, Ongoing::named(Slug::new("fatigued")), None);
            }
        }
        let matters =
            needs::wants_rest(&table.figures(id)) || table[id].status.pending().next().is_some();
        let repose = (matters && !table[id].status.dead).then(|| whole.repose());
        if table[id].status.repose != repose {
            table.status(id).repose = repose;
        }
    }
}
