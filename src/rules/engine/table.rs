//! Where a rule does its work: a copy of the encounter, the dice, and the log of what happened.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};
use std::ops::{Index, IndexMut};

use super::wait_log::WaitLog;
use super::{Question, Reading, Reason, Roller, Ruling, classes, refuse};
use crate::dice::Dice;
use crate::model::{
    Answer, Creature, CreatureId, D20, Decision, Encounter, Event, Fact, Figure, Label, Ongoing,
    Remark, Slug, State, Status, Test, Who,
};

/// Several times as deep as the built-in effects go, and far within the stack.
const DEEPEST_EFFECT: u8 = 64;

/// The most effects that one may lead to, which house rules could make endless.
const MOST_EFFECTS: u32 = 20_000;

/// Players like to roll their own saves against a poison, but not a year of them.
const SAVES_ASKED_IN_A_WAIT: usize = 12;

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

    /// Whether a long wait is under way, in which no figure or choice is asked for.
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
        if choices.len() < 2 || self.is_quiet() {
            return Ok(None);
        }
        match self.roller.answer(Question::Choice { decision, choices: choices.clone() })? {
            Some(Answer::Text(chosen)) => {
                let index = choices.iter().position(|it| *it == chosen);
                Ok(Some(index.ok_or_else(|| format!("\"{chosen}\" is no longer a choice"))?))
            }
            answer => Ok(answer.map(|_| 0)),
        }
    }

    /// The total of `dice`, which are `id`'s to roll.
    pub fn roll(&mut self, id: Option<CreatureId>, label: Label, dice: &Dice) -> Ruling<i32> {
        self.read(id, label, dice, Reading::Total)
    }

    /// The face of one die, such as a location's.
    pub fn face(&mut self, id: CreatureId, label: Label, sides: usize) -> Ruling<usize> {
        let die = Dice::d(sides.try_into().unwrap_or(u16::MAX));
        Ok(self.read(Some(id), label, &die, Reading::Face { against: None })? as usize)
    }

    pub fn d20(&mut self, id: CreatureId, label: Label, bonus: i32, against: i32) -> Ruling<D20> {
        if let Some((_, total)) =
            self.announced_total.take_if(|it| it.0 == id && label == Label::Attack)
        {
            return Ok(D20::totalling(total, 0));
        }
        let luck = self.luck(id);
        self.twice = Some(luck).filter(|it| it.is_ne());
        let first = self.one_d20(id, label, bonus, against);
        self.twice = None;
        let (first, is_told) = first?;
        // A player rolls both dice, and gives the one that counts.
        if luck.is_eq() || (is_told && self.weighing.is_none()) {
            return Ok(first);
        }
        let second = match self.weighing {
            Some(_) => self.one_d20(id, label, bonus, against)?.0.face,
            None => self.roller.roll(Some(id), label, &Dice::d(20))?,
        };
        Ok(if second.cmp(&first.face) == luck { D20 { face: second, bonus } } else { first })
    }

    /// With whether the GM has given it.
    fn one_d20(
        &mut self,
        id: CreatureId,
        label: Label,
        bonus: i32,
        against: i32,
    ) -> Ruling<(D20, bool)> {
        let (dice, reading) = (Dice::d(20).plus(bonus), Reading::Face { against: Some(against) });
        Ok(match self.ask(Some(id), label, &dice, reading)? {
            Some(Answer::Number(face)) => (D20 { face, bonus }, true),
            Some(Answer::Total(total)) => (D20::totalling(total, bonus), true),
            _ => (D20 { face: self.roller.roll(Some(id), label, &dice)? - bonus, bonus }, false),
        })
    }

    fn read(
        &mut self,
        id: Option<CreatureId>,
        label: Label,
        dice: &Dice,
        reading: Reading,
    ) -> Ruling<i32> {
        match self.ask(id, label, dice, reading)? {
            Some(Answer::Number(number)) => Ok(number),
            _ => self.roller.roll(id, label, dice),
        }
    }

    /// The GM's answer, if this roll is made with real dice.
    fn ask(
        &mut self,
        id: Option<CreatureId>,
        label: Label,
        dice: &Dice,
        reading: Reading,
    ) -> Ruling<Option<Answer>> {
        let creature = id.map(|id| &self.encounter[id]);
        let is_players_save = label == Label::Save
            && creature.is_some_and(Creature::in_party)
            && self.roller.inputs().answers.len() < SAVES_ASKED_IN_A_WAIT;
        let is_open = !self.is_quiet() || self.roller.is_preview() || is_players_save;
        let may_ask = is_open && dice.count() > 0;
        if !may_ask || !self.roller.asks(label, creature.map(Creature::in_party)) {
            return Ok(None);
        }
        let (who, reason) = (creature.map(Who::from), self.reason_for(id));
        self.roller.answer(Question::Roll { who, label, dice: dice.clone(), reading, reason })
    }

    /// Makes sure of a figure that a rule is about to use: the GM is asked once and the sheet
    /// remembers. With nobody to ask, the usual figure stands in and the log says so.
    pub fn need(&mut self, id: CreatureId, figure: Figure) -> Ruling {
        let descends = figure == Figure::Ac && self.encounter.rules.descends();
        let figure = if descends { Figure::DescendingAc } else { figure };
        self.need_or(id, figure, figure.usual()).map(drop)
    }

    /// As [`Self::need`], for a figure with a better stand-in than the usual one. Returns it.
    pub fn need_or(&mut self, id: CreatureId, figure: Figure, usual: i32) -> Ruling<i32> {
        self.learn(id, figure, usual)?;
        self.assume_as(id, figure, usual);
        Ok(self[id].sheet.known(figure).unwrap_or(usual))
    }

    /// Asks for a figure that the sheet does not know, if there is somebody to ask.
    pub fn learn(&mut self, id: CreatureId, figure: Figure, usual: i32) -> Ruling {
        if self[id].sheet.known(figure).is_none()
            && let usual = self.likely(id, figure).unwrap_or(usual)
            && let Some(value) = self.ask_figure(Who::from(&self[id]), figure, usual)?
        {
            self[id].sheet_mut().learn(figure, value);
            self.log(id, Fact::Learned { figure, value });
        }
        Ok(())
    }

    /// What its other figures, or its companions' levels, make this one likely to be.
    fn likely(&self, id: CreatureId, figure: Figure) -> Option<i32> {
        let level_of = |it: &Creature| it.sheet.level.or(it.sheet.cl);
        let party = || {
            self.encounter
                .creatures
                .iter()
                .filter(|it| it.in_party() && it.status.summoned.is_none())
        };
        let level = || {
            level_of(&self[id])
                .or_else(|| self[id].in_party().then(|| party().find_map(level_of))?)
        };
        match figure {
            Figure::Level | Figure::CasterLevel => level(),
            Figure::Bab => Some(i32::from(classes::of(&self[id].sheet)?.bab) * level()? / 4),
            _ => None,
        }
    }

    /// A figure of somebody who is not in the encounter, needed for what is happening to `id`.
    pub fn ask_once(&mut self, id: CreatureId, whose: &str, figure: Figure) -> Ruling<i32> {
        let who = Who { name: whose.to_owned(), ..Who::from(&self[id]) };
        // Whoever helps a character is most likely of the same level.
        let alike = self[id].sheet.level.filter(|_| figure == Figure::Level && self[id].in_party());
        let value = self.ask_figure(who.clone(), figure, alike.unwrap_or(figure.usual()))?;
        if value.is_none() {
            let what = Fact::Assumed { figure, value: figure.usual() };
            self.record(Event { who: Some(who), whom: None, what });
        }
        Ok(value.unwrap_or(figure.usual()))
    }

    /// `None` when there is nobody to ask.
    fn ask_figure(&mut self, who: Who, figure: Figure, usual: i32) -> Ruling<Option<i32>> {
        if self.is_quiet() {
            return Ok(None);
        }
        let reason = self.reason_for(Some(who.id));
        let answer = self.roller.answer(Question::Figure { who, figure, usual, reason })?;
        Ok(answer.map(|it| if let Answer::Number(value) = it { value } else { usual }))
    }

    /// Logs the default for an unknown figure that is not worth a question.
    pub fn assume(&mut self, id: CreatureId, figure: Figure) {
        self.assume_as(id, figure, figure.usual());
    }

    /// Whether the sheet lacks the figure, and this command has yet to ask for it or assume it.
    pub fn is_unsure(&self, id: CreatureId, figure: Figure) -> bool {
        self[id].sheet.known(figure).is_none() && !self.assumed.contains(&(id, figure))
    }

    fn assume_as(&mut self, id: CreatureId, figure: Figure, value: i32) {
        if self[id].sheet.known(figure).is_none() && self.assumed.insert((id, figure)) {
            self.log(id, Fact::Assumed { figure, value });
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
