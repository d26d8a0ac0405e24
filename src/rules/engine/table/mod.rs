//! Where a rule does its work: a copy of the encounter, the dice, and the log of what happened.

mod rolls;
mod unknown_figures;

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};
use std::ops::{Index, IndexMut};

use super::wait_log::WaitLog;
use super::{Question, Reason, Roller, Ruling, refuse};
use crate::model::{
    Answer, Creature, CreatureId, D20, Decision, Encounter, Event, Fact, Figure, Ongoing, Remark,
    Slug, State, Status, Test, Who,
};

/// Several times as deep as the built-in effects go, and far within the stack.
const DEEPEST_EFFECT: u8 = 64;

/// The most effects that one may lead to, which house rules could make endless.
const MOST_EFFECTS: u32 = 20_000;

/// Hears what share of long work is done, from 0 to 1, and answers whether to go on.
pub type OnProgress<'a> = &'a dyn Fn(f64) -> bool;

pub const ABANDONED: &str = "abandoned, with nothing changed";

/// What has to wait for the end of the command, when no rule is in the middle of anything.
pub enum Deferred {
    /// The condition has ended, and something follows from that.
    Ended(CreatureId, Box<Ongoing>),
    /// A summoned creature is to be removed.
    Vanishes(CreatureId),
    /// Whether it has died rests on a Con score that nobody has been asked for.
    MayDie(CreatureId),
    /// It has died, and may have a curse or a throe for that moment.
    Died(CreatureId),
}

/// For exact odds, which follow one roll of an attack at a time and stop short of its riders.
#[derive(Default)]
pub struct Weighing {
    /// The one roll to make.
    pub roll: usize,
    /// The attack answers with the first of its rolls that each one is just like,
    pub alike: Vec<usize>,
    /// and with the bystanders whom it names.
    pub named: Vec<CreatureId>,
}

pub struct Table<'a> {
    pub encounter: Encounter,
    pub events: Vec<Event>,
    pub deferred: Vec<Deferred>,
    /// What the present rolls are for, and whose it is.
    reason: (Slug, Option<CreatureId>),
    /// What they are for where they are no effect's, and whom they are made against.
    purpose: (Slug, Option<CreatureId>),
    pub test: Option<Test>,
    counts: Option<String>,
    /// Whether the present d20 is the greater or the lesser of two.
    twice: Option<Ordering>,
    /// A player's total for the next skill check or attack roll of this creature, which then needs no figure and no die.
    pub announced_total: Option<(CreatureId, i32)>,
    /// While one check of this creature's serves against several: that roll, once it is made.
    shared_check: Option<(CreatureId, Option<D20>)>,
    pub weighing: Option<Weighing>,
    pub progress: OnProgress<'a>,
    before: &'a Encounter,
    roller: Roller<'a>,
    /// Each settled creature's state as the command found it, and as the log now gives it.
    announced: HashMap<CreatureId, (State, State)>,
    /// The defaults that the log has told of.
    assumed: HashSet<(CreatureId, Figure)>,
    /// During a long wait only the players' saves are asked for, and what happens goes here in place of the log.
    wait_log: Option<WaitLog>,
    /// How many effects the present rule is inside.
    nesting: u8,
    /// How many the outermost of them has led to.
    followed: u32,
    /// How many reactions the present rule is inside.
    depth: u8,
}

impl<'a> Table<'a> {
    pub fn new(before: &'a Encounter, roller: Roller<'a>) -> Self {
        Self {
            encounter: before.clone(),
            events: Vec::new(),
            deferred: Vec::new(),
            reason: Default::default(),
            purpose: Default::default(),
            test: None,
            counts: None,
            twice: None,
            announced_total: None,
            shared_check: None,
            weighing: None,
            progress: &|_| true,
            before,
            roller,
            announced: HashMap::new(),
            assumed: HashSet::new(),
            wait_log: None,
            nesting: 0,
            followed: 0,
            depth: 0,
        }
    }

    /// The encounter as the command found it.
    pub fn before(&self) -> &'a Encounter {
        self.before
    }

    pub fn finish(self) -> (Encounter, Vec<Event>) {
        (self.encounter, self.events)
    }

    /// For a rule that may take long to call as it goes.
    pub fn report(&self, done: f64) -> Ruling {
        if (self.progress)(done) { Ok(()) } else { refuse(ABANDONED) }
    }

    pub fn roller(&mut self) -> &mut Roller<'a> {
        &mut self.roller
    }

    pub fn status(&mut self, id: CreatureId) -> &mut Status {
        &mut self[id].status
    }

    fn record(&mut self, event: Event) {
        match &mut self.wait_log {
            Some(wait_log) => wait_log.note(event),
            None => self.events.push(event),
        }
    }

    pub fn announce(&mut self, what: Fact) {
        self.record(Event { who: None, whom: None, what });
    }

    pub fn log(&mut self, id: CreatureId, what: Fact) {
        self.record(Event { who: Some(Who::from(&self[id])), whom: None, what });
    }

    pub fn remark(&mut self, id: CreatureId, remark: Remark) {
        self.log(id, Fact::Remarked(remark));
    }

    pub fn log_between(&mut self, id: Option<CreatureId>, target: CreatureId, what: Fact) {
        let (who, whom) = (id.map(|id| Who::from(&self[id])), Some(Who::from(&self[target])));
        self.record(Event { who, whom, what });
    }

    /// Logs that the creature is `now` in this state, if the command `found` it in another. A state
    /// that it only passed through is taken out again, so that one step's log cannot contradict itself.
    pub fn log_state(&mut self, id: CreatureId, now: State, found: impl FnOnce() -> State) {
        if self.is_quiet() {
            return;
        }
        let (found, told) = self.announced.entry(id).or_insert_with(|| {
            let found = found();
            (found, found)
        });
        let (found, told) = (*found, std::mem::replace(told, now));
        if told == now {
            return;
        }
        let tells = |event: &Event| {
            event.what == Fact::Became(told) && event.who.as_ref().is_some_and(|who| who.id == id)
        };
        if told != found
            && let Some(index) = self.events.iter().rposition(tells)
        {
            self.events.remove(index);
        }
        if now != found {
            self.log(id, Fact::Became(now));
        }
    }

    /// Whether a long wait is under way, in which only the party's saves are asked for.
    pub fn is_quiet(&self) -> bool {
        self.wait_log.is_some()
    }

    /// Runs a long wait, and returns what happened in it.
    pub fn quietly(&mut self, rule: impl FnOnce(&mut Self) -> Ruling) -> Ruling<WaitLog> {
        self.wait_log = Some(WaitLog::default());
        let ruling = rule(self);
        let wait_log = self.wait_log.take().unwrap_or_default();
        ruling.map(|()| wait_log)
    }

    /// Runs one effect of `source`. House rules can make effects set each other off in a circle.
    pub fn follow<T>(
        &mut self,
        (source, owner): (&Slug, Option<CreatureId>),
        rule: impl FnOnce(&mut Self) -> Ruling<T>,
    ) -> Ruling<T> {
        self.followed = if self.nesting == 0 { 0 } else { self.followed + 1 };
        if self.nesting >= DEEPEST_EFFECT || self.followed > MOST_EFFECTS {
            return refuse(format!("the effects of {source} set each other off without end"));
        }
        self.nesting += 1;
        let outer = std::mem::replace(&mut self.reason, (source.clone(), owner));
        let ruling = rule(self);
        self.reason = outer;
        self.nesting -= 1;
        ruling
    }

    /// Runs a rule whose questions say that they are for this, and against that creature.
    pub fn aiming<T>(
        &mut self,
        (purpose, target): (&str, Option<CreatureId>),
        rule: impl FnOnce(&mut Self) -> Ruling<T>,
    ) -> Ruling<T> {
        let outer = std::mem::replace(&mut self.purpose, (Slug::new(purpose), target));
        let ruling = rule(self);
        self.purpose = outer;
        ruling
    }

    /// Makes a roll whose question says that it is for so many of these.
    pub fn counting<T>(
        &mut self,
        what: &str,
        roll: impl FnOnce(&mut Self) -> Ruling<T>,
    ) -> Ruling<T> {
        self.counts = Some(what.to_owned());
        let ruling = roll(self);
        self.counts = None;
        ruling
    }

    /// Why this creature is asked. An attack that an effect makes is named for that effect.
    fn reason_for(&self, id: Option<CreatureId>) -> Reason {
        let name = |other: Option<CreatureId>| {
            let other = other.filter(|&it| Some(it) != id)?;
            Some(Who::from(self.encounter.creature(other)?).name)
        };
        let source = if self.reason.0.is_empty() { &self.purpose.0 } else { &self.reason.0 };
        let (owner, target) = (name(self.reason.1), name(self.purpose.1));
        Reason {
            test: self.test,
            counts: self.counts.clone(),
            twice: self.twice,
            after: Some(self.encounter.clock - self.before.clock).filter(|_| self.is_quiet()),
            source: source.clone(),
            owner,
            target,
        }
    }

    /// The effect that is being played, if any.
    pub fn source(&self) -> &Slug {
        &self.reason.0
    }

    /// Runs a reaction, unless it is already two reactions deep: two creatures that each strike
    /// back would otherwise never finish.
    pub fn react<T>(&mut self, rule: impl FnOnce(&mut Self) -> Ruling<T>) -> Ruling<Option<T>> {
        if self.depth >= 2 {
            return Ok(None);
        }
        self.depth += 1;
        let ruling = rule(self);
        self.depth -= 1;
        ruling.map(Some)
    }

    /// The index of the GM's choice. With nobody to ask it is the first, and the log says so.
    pub fn choose(&mut self, decision: Decision, choices: Vec<String>) -> Ruling<usize> {
        let first = choices.first().cloned();
        if let Some(index) = self.offer(decision.clone(), choices)? {
            return Ok(index);
        }
        if let Some(choice) = first {
            self.announce(Fact::Defaulted { decision, choice });
        }
        Ok(0)
    }

    /// The index of the GM's choice, if there is one to make and somebody to ask.
    pub fn offer(&mut self, decision: Decision, choices: Vec<String>) -> Ruling<Option<usize>> {
        Ok(self.offer_with_number(decision, choices)?.map(|it| it.0))
    }

    /// As [`Self::offer`], with any number that the GM has put after the choice: `rogue 2`.
    pub fn offer_with_number(
        &mut self,
        decision: Decision,
        choices: Vec<String>,
    ) -> Ruling<Option<(usize, Option<u8>)>> {
        if choices.len() < 2 || self.is_quiet() {
            return Ok(None);
        }
        match self.roller.answer(Question::Choice { decision, choices: choices.clone() })? {
            Some(Answer::Text(chosen)) => {
                let find = |text: &str| choices.iter().position(|it| it == text);
                let numbered = || {
                    let (name, number) = chosen.rsplit_once(' ')?;
                    Some((find(name)?, Some(number.parse().ok()?)))
                };
                let found = find(&chosen).map(|it| (it, None)).or_else(numbered);
                Ok(Some(found.ok_or_else(|| format!("\"{chosen}\" is no longer a choice"))?))
            }
            answer => Ok(answer.map(|_| (0, None))),
        }
    }
}

impl Index<CreatureId> for Table<'_> {
    type Output = Creature;

    fn index(&self, id: CreatureId) -> &Creature {
        &self.encounter[id]
    }
}

impl IndexMut<CreatureId> for Table<'_> {
    fn index_mut(&mut self, id: CreatureId) -> &mut Creature {
        &mut self.encounter[id]
    }
}
