//! Taking back one earlier step: the steps since are played again without it.

mod learned;

use std::collections::BTreeMap;

use itertools::Itertools;

use super::storage::Remembered;
use crate::command::{Command, Context, Line, names};
use crate::dice::Dice;
use crate::model::{Die, Encounter, Event, Fact, Inputs, TurnReached, Who, retracted_from};
use crate::rules::combat::differences;
use crate::rules::{ABANDONED, Refusal, Roller, Ruling, Stop, Table, refuse, validate};
use crate::store::{Past, SaveFile, Step};

/// How many of the retracted step's events are kept, for the log to say which step it was.
const RECALLED: usize = 8;

/// The steps that have to be played again, the latest first: the one at index `n` is `n + 1` back.
struct History<'a> {
    now: &'a Encounter,
    steps: Vec<Past>,
    /// For each step that is left out, how far back its retraction is. The new one is 0 back.
    withdrawn: BTreeMap<usize, usize>,
}

pub fn retract(table: &mut Table, save: &SaveFile, back: usize) -> Ruling {
    let history = History::read(save, back, table)?;
    let Replayed { mut encounter, told, rolled_anew, assumed } = history.replay(table)?;
    // An id or a copy's number is never given out twice.
    encounter.issued = history.now.issued.clone();
    learned::keep(
        &mut encounter,
        history.step(back),
        (history.before(back), history.before(back - 1)),
    );
    validate::check(&encounter).map_err(|flaw| format!("without that step, {}", flaw.message))?;
    table.encounter = encounter;

    let Step { line, events, .. } = history.step(back);
    let events = events.iter().take(RECALLED).cloned().collect();
    let replayed = history.amendments(told);
    table.announce(Fact::Retracted { back, line: line.clone(), events, replayed });
    table.events.extend(assumed);
    for (Die(who, label, sides), count) in rolled_anew {
        let who = who.and_then(|id| table.encounter.creature(id)).map(Who::from);
        let [count, sides] =
            [count, sides.unsigned_abs()].map(|it| it.try_into().unwrap_or(u16::MAX));
        let what = Fact::RolledAnew { label, dice: Dice::new(count, sides) };
        table.events.push(Event { who, whom: None, what });
    }
    differences::log(table);
    Ok(())
}

/// What the steps have come to when played again.
#[derive(Default)]
struct Replayed {
    encounter: Encounter,
    /// Each step's events, by how far back it is.
    told: BTreeMap<usize, Vec<Event>>,
    rolled_anew: BTreeMap<Die, u32>,
    /// The defaults that were taken for questions that the GM was never asked.
    assumed: Vec<Event>,
}

impl<'a> History<'a> {
    /// Reads as far back as the mistake, and as any step that a retraction since has taken back.
    fn read(save: &'a SaveFile, back: usize, table: &Table) -> Ruling<Self> {
        let (mut steps, mut furthest) = (Vec::<Past>::new(), back);
        let mut withdrawn = BTreeMap::from([(back, 0)]);
        while steps.len() < furthest {
            table.report(0.0)?;
            let Some(past) = save.before(steps.last()).map_err(|error| error.to_string())? else {
                return refuse(format!("the history is only {} steps long", steps.len()));
            };
            let here = steps.len() + 1;
            if let Some(target) =
                retracted_from(&past.step.events).map(|it| it.saturating_add(here))
            {
                furthest = furthest.max(target);
                if !withdrawn.contains_key(&here) && withdrawn.insert(target, here).is_some() {
                    return refuse("that step has been retracted already");
                }
            }
            steps.push(past);
        }
        Ok(Self { now: save.encounter(), steps, withdrawn })
    }

    fn step(&self, back: usize) -> &Step {
        &self.steps[back - 1].step
    }

    /// The encounter as this step found it. Step 0 is the one that is about to be taken.
    fn before(&self, back: usize) -> &Encounter {
        back.checked_sub(1).map_or(self.now, |index| &self.steps[index].encounter)
    }

    fn replay(&self, table: &Table) -> Ruling<Replayed> {
        let encounter = self.before(self.steps.len()).clone();
        let mut replay = Replayed { encounter, ..Replayed::default() };
        for back in (1..=self.steps.len()).rev() {
            let done = 1.0 - back as f64 / self.steps.len() as f64;
            table.report(done)?;
            let Step { line, events, .. } = self.step(back);
            if self.withdrawn.contains_key(&back) || retracted_from(events).is_some() {
                continue;
            }
            // One step can be a long wait, which reports by itself.
            let progress = |_| (table.progress)(done);
            self.play_again(&mut replay, back, &progress).map_err(|stop| match stop {
                Stop::Refused(Refusal { message, .. }) if message != ABANDONED => {
                    Stop::from(format!("`{line}`, {back} back, cannot be played again: {message}"))
                }
                other => other,
            })?;
        }
        Ok(replay)
    }

    fn play_again(
        &self,
        replay: &mut Replayed,
        back: usize,
        progress: &dyn Fn(f64) -> bool,
    ) -> Ruling {
        let (step, was, became) = (self.step(back), self.before(back), self.before(back - 1));
        if step.is_outside_edit() {
            let merged = replay.encounter.merged(was, became);
            replay.encounter = merged.map_err(|it| format!("both changed `{}`", it.field))?;
            return Ok(validate::check(&replay.encounter).map_err(|flaw| flaw.message)?);
        }
        let inputs =
            step.inputs.as_ref().ok_or_else(|| "it is too old to have its dice".to_owned())?;
        let context = Context { shelf: &Remembered(inputs), subject: inputs.selected };
        let line = Line::parse(&step.line, context.subject.is_some())?;
        let Command::Rule(invocation) = line.command(context)? else {
            return refuse("it is no longer a command");
        };
        // With its own creature gone, a name may be the start of another's.
        let mut meant =
            line.creature_names().filter_map(|it| Some((it, names::creature(was, it).ok()?)));
        if let Some((_, id)) =
            meant.find(|&(it, id)| names::creature(&replay.encounter, it) != Ok(id))
        {
            return refuse(format!("{} is not there", was[id].name()));
        }
        // Those who join keep the ids that later steps know them by, and the numbers in their names.
        replay.encounter.issued = was.issued.clone();
        let recalled = self.recalled(inputs, back, &replay.encounter);
        let mut table = Table::new(&replay.encounter, Roller::again(recalled));
        table.progress = progress;
        invocation.run(&mut table)?;
        for (die, &count) in &table.roller().inputs().rolled {
            let more = count.saturating_sub(inputs.rolled.get(die).copied().unwrap_or(0));
            if more > 0 {
                *replay.rolled_anew.entry(*die).or_default() += more;
            }
        }
        let (encounter, events) = table.finish();
        let is_default =
            |it: &&Event| matches!(it.what, Fact::Assumed { .. } | Fact::Defaulted { .. });
        for event in events.iter().filter(is_default) {
            if !step.events.contains(event) && !replay.assumed.contains(event) {
                replay.assumed.push(event.clone());
            }
        }
        replay.encounter = encounter;
        replay.told.insert(back, events);
        Ok(())
    }

    /// The dice, answers and turns to give a step again, less any turn that no longer exists.
    fn recalled(&self, inputs: &Inputs, back: usize, now: &Encounter) -> Inputs {
        let Inputs { seed, answers, turns, .. } = inputs;
        let mut recalled = Inputs { seed: *seed, answers: answers.clone(), ..Inputs::default() };
        let mut is_a_turn_behind = false;
        for (&mistake, &retraction) in self.withdrawn.range(back..) {
            let Step { line, inputs, .. } = self.step(mistake);
            is_a_turn_behind |= retraction < back
                && Line::parse(line, true)
                    .is_ok_and(|it| it.has_verb("next") || it.has_verb("next-up"));
            let answers = inputs.iter().flat_map(|it| &it.answers);
            recalled.answers.extend(answers.filter(|it| learned::lasts(&it.0)).cloned());
        }
        if !is_a_turn_behind {
            let became = self.before(back - 1);
            let is_there =
                |id| now.creature(id).is_some() || self.before(back).creature(id).is_none();
            let stand_in = |&turn: &TurnReached| {
                let order = became.order.iter().filter_map(|place| place.creature);
                let rounds =
                    [turn.0, turn.0.saturating_add(1)].into_iter().cartesian_product(order);
                let turns = rounds.map(|(round, id)| TurnReached(round, id));
                turns.skip_while(|it| *it != turn).find(|it| is_there(it.1)).unwrap_or(turn)
            };
            // The turn of a creature that never joined goes to whoever came after it.
            recalled.turns = turns.iter().map(stand_in).collect();
        }
        recalled
    }

    /// The steps whose events are no longer those that the log and earlier retractions give them.
    fn amendments(&self, told: BTreeMap<usize, Vec<Event>>) -> Vec<(usize, Vec<Event>)> {
        let log = self.steps.iter().rev().map(|past| past.step.events.clone()).collect();
        let standing = crate::model::as_retracted(log);
        told.into_iter()
            .filter(|(back, events)| standing[standing.len() - back] != *events)
            .collect()
    }
}
