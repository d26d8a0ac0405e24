//! Follows a rule through every answer to its rolls.
//!
//! Results that leave the rule in the same position are followed once, and a run of results whose
//! two ends agree is not followed at all. That keeps a critical's thousands of paths to dozens of runs.

use rand::SeedableRng;

use super::Odds;
use crate::dice::{Dice, Generator};
use crate::model::{Answer, Encounter, Fact, Label};
use crate::rules::combat::system::Places;
use crate::rules::engine::Weighing;
use crate::rules::{Asks, Gm, Question, Reading, Roller, Ruling, Stop, Table, refuse};

/// Enough for any weapon in the books, and still well under a second.
const MOST_RUNS: usize = 20_000;

/// The odds of one `roll` of the attack. When it is `brief`, nothing past its damage is followed.
pub fn all(
    duel: &Encounter,
    roll: usize,
    brief: bool,
    rule: impl Fn(&mut Table) -> Ruling,
) -> Ruling<Odds> {
    let (answers, asked, known, runs) = Default::default();
    let mut walk = Walk { duel, roll, brief, rule, answers, asked, known, runs };
    let start = walk.run()?;
    walk.follow(&start)
}

/// Where the rule stands after some answers.
#[derive(Clone, PartialEq)]
struct Position {
    so_far: Odds,
    events: usize,
    /// A defence has stopped the critical or the sneak attack, which the next roll may not show.
    is_foiled: bool,
    /// Nothing once the odds are settled.
    next: Option<Question>,
}

impl Position {
    fn label(&self) -> Option<Label> {
        if let Some(Question::Roll { label, .. }) = self.next { Some(label) } else { None }
    }

    /// Whether all that is still to come is the same for both, after a roll for `label`.
    fn goes_on_like(&self, other: &Self, label: Label, before: &Self, placed: bool) -> bool {
        let forgotten = match label {
            // The margin still matters to a critical, and to a roll that opposes it.
            Label::Attack | Label::Defense | Label::Threat => {
                self.so_far.critical == 0.0
                    && self.events > before.events
                    && matches!(
                        self.label(),
                        Some(Label::Damage | Label::Location | Label::FumbleCheck)
                    )
            }
            // Dice that have not been dealt yet are still being added up, and a part has yet to
            // take its share of those that have.
            Label::Damage => before.so_far.hit > 0.0 && self.events > before.events && !placed,
            Label::Location | Label::Chart => false,
            // The first of a lucky creature's two dice still matters.
            _ => self.events > before.events || self.label() != Some(label),
        };
        let verdicts = |it: &Self| Odds { damage: 0.0, ..it.so_far.clone() };
        forgotten
            && (self.events, self.is_foiled) == (other.events, other.is_foiled)
            && self.next == other.next
            && verdicts(self) == verdicts(other)
    }
}

struct Walk<'a, F> {
    duel: &'a Encounter,
    roll: usize,
    brief: bool,
    rule: F,
    answers: Vec<Answer>,
    /// The questions on the way here, each with how much had happened by then.
    asked: Vec<(Question, usize)>,
    /// The odds from each position that many paths reach, once it has been followed.
    known: Vec<(Position, Odds)>,
    runs: usize,
}

impl<F: Fn(&mut Table) -> Ruling> Walk<'_, F> {
    fn run(&mut self) -> Ruling<Position> {
        self.runs += 1;
        if self.runs > MOST_RUNS {
            return refuse("that attack has too many dice for exact odds");
        }
        let (mut generator, gm) =
            (Generator::seed_from_u64(0), Gm { asks: Asks::every(true), answers: &self.answers });
        let mut table = Table::new(self.duel, Roller::new(&mut generator, Some(gm)));
        table.weighing = Some(Weighing { roll: self.roll, ..Weighing::default() });
        let next = match (self.rule)(&mut table) {
            Ok(()) => None,
            Err(Stop::Asks(question)) => Some(*question),
            Err(refusal) => return Err(refusal),
        };
        let mut position = Position {
            so_far: Odds::of(&table.events, self.duel.rules.grid()),
            events: table.events.len(),
            is_foiled: table.events.iter().any(|it| matches!(it.what, Fact::Foiled { .. })),
            next,
        };
        let has_swung =
            table.events.iter().any(|event| matches!(event.what, Fact::Attacked { .. }));
        match position.label() {
            Some(Label::Fumble) => (position.so_far.fumble, position.next) = (1.0, None),
            Some(Label::Attack) if has_swung => position.next = None,
            Some(label) if self.brief && label != Label::Damage && position.so_far.damage > 0.0 => {
                position.next = None
            }
            _ if position.so_far.void > 0.0
                || table.events.iter().any(|it| it.what.tally().wound) =>
            {
                position.next = None
            }
            _ => {}
        }
        Ok(position)
    }

    /// Does `step` with one more answer given.
    fn with<T>(&mut self, answer: Answer, step: impl FnOnce(&mut Self) -> Ruling<T>) -> Ruling<T> {
        self.answers.push(answer);
        let result = step(self);
        self.answers.pop();
        result
    }

    /// Follows a position, by a short cut where one leads to the same odds.
    fn follow(&mut self, here: &Position) -> Ruling<Odds> {
        match (self.duel.rules.health().places(), here.label()) {
            // A strike counts the same wherever it falls, and however long it lasts.
            (Places::Alike, Some(Label::Location)) => self.pass(),
            (_, Some(Label::Location)) if self.brief => self.pass(),
            (Places::Alike, Some(Label::Chance | Label::Save)) if here.so_far.damage > 0.0 => {
                self.pass()
            }
            _ if !self.forgets_its_path(here) => self.branch(here),
            _ => {
                if let Some((_, odds)) = self.known.iter().find(|(other, _)| other == here) {
                    return Ok(odds.clone());
                }
                let odds = self.branch(here)?;
                self.known.push((here.clone(), odds.clone()));
                Ok(odds)
            }
        }
    }

    /// Whether it no longer matters by which rolls the rule came here.
    fn forgets_its_path(&self, here: &Position) -> bool {
        let Some((Question::Roll { label: last, .. }, logged)) = self.asked.last() else {
            return false;
        };
        let rules = &self.duel.rules;
        match (last, here.label()) {
            (
                Label::Defense | Label::Threat | Label::Confirm | Label::Chance | Label::Damage,
                Some(Label::Damage),
            ) => {
                let margin_counts =
                    here.so_far.critical > 0.0 && rules.criticals().goes_by_margin();
                here.events > *logged && here.so_far.damage == 0.0 && !margin_counts
            }
            (Label::Location, _) => false,
            (_, next) => {
                next == Some(Label::Location) && rules.health().places() == Places::Counted
            }
        }
    }

    fn pass(&mut self) -> Ruling<Odds> {
        self.with(Answer::Pass, |walk| walk.run().and_then(|next| walk.follow(&next)))
    }

    fn branch(&mut self, here: &Position) -> Ruling<Odds> {
        let Some(question) = &here.next else { return Ok(here.so_far.clone()) };
        let Question::Roll { label, dice, reading, .. } = question else {
            return self.pass();
        };
        if dice.max().abs_diff(dice.min()) as usize > MOST_RUNS / 10 {
            return refuse("that attack has too many dice for exact odds");
        }
        self.asked.push((question.clone(), here.events));
        let results = dice.distribution();
        let mut fork = Fork { here, label: *label, dice, reading: *reading, followed: Vec::new() };
        let mut outcomes = vec![None; results.len()];
        let is_table = matches!(label, Label::Location | Label::Chart)
            || (*label == Label::Chance && *dice != Dice::d(100));
        if is_table {
            for (outcome, &(total, _)) in outcomes.iter_mut().zip(&results) {
                *outcome = self.outcome(&mut fork, total)?;
            }
        } else if let Some(&(lowest, _)) = results.first() {
            self.fill(&mut fork, lowest, &mut outcomes)?;
        }
        self.asked.pop();
        // A face that is rolled again shares its chance out among the others.
        let counted = || {
            outcomes
                .iter()
                .zip(&results)
                .filter_map(|(it, (_, chance))| Some((it.as_ref()?, chance)))
        };
        let (mut odds, weight) = (Odds::default(), counted().map(|it| it.1).sum::<f64>());
        counted().for_each(|(outcome, chance)| odds.add(outcome, chance / weight));
        Ok(odds)
    }

    /// Finds the outcome of each total from `lowest` up. A higher total is never the worse one, so
    /// where the two ends agree, or differ only by their own damage, so does all that lies between.
    fn fill(&mut self, fork: &mut Fork, lowest: i32, outcomes: &mut [Option<Odds>]) -> Ruling {
        let Some(last) = outcomes.len().checked_sub(1) else { return Ok(()) };
        for end in [0, last] {
            if outcomes[end].is_none() {
                outcomes[end] = self.outcome(fork, lowest + end as i32)?;
            }
        }
        if last <= 1 {
            return Ok(());
        }
        if let (Some(low), Some(high)) = (outcomes[0].clone(), &outcomes[last])
            && let Some(slope) = fork.slope(&low, high, last)
        {
            for (index, outcome) in outcomes.iter_mut().enumerate() {
                *outcome = Some(Odds { damage: low.damage + slope * index as f64, ..low.clone() });
            }
            return Ok(());
        }
        let Some(cut) = fork.turning_point(lowest, last) else {
            self.fill(fork, lowest, &mut outcomes[..=last / 2])?;
            return self.fill(fork, lowest + (last / 2) as i32, &mut outcomes[last / 2..]);
        };
        self.fill(fork, lowest, &mut outcomes[..cut])?;
        self.fill(fork, lowest + cut as i32, &mut outcomes[cut..])
    }

    /// The odds once the roll has come to this total, or nothing if it is then rolled again.
    fn outcome(&mut self, fork: &mut Fork, total: i32) -> Ruling<Option<Odds>> {
        let number =
            if fork.reading == Reading::Total { total.max(0) } else { total - fork.dice.bonus() };
        let next = self.with(Answer::Number(number), Self::run)?;
        let repeats = |(question, events): &(Question, usize)| {
            next.next.as_ref() == Some(question) && next.events == *events
        };
        if fork.label == Label::Location && self.asked.iter().any(repeats) {
            return Ok(None);
        }
        let placed = self.duel.rules.health().places() != Places::None && !self.brief;
        let is_like = |other: &Position| next.goes_on_like(other, fork.label, fork.here, placed);
        if let Some((like, theirs)) = fork.followed.iter().find(|it| is_like(&it.0)) {
            let damage = theirs.damage + next.so_far.damage - like.so_far.damage;
            return Ok(Some(Odds { damage, ..theirs.clone() }));
        }
        let own = self.with(Answer::Number(number), |walk| walk.follow(&next))?;
        fork.followed.extend(next.next.is_some().then(|| (next, own.clone())));
        Ok(Some(own))
    }
}

/// A roll whose results are being followed.
struct Fork<'a> {
    here: &'a Position,
    label: Label,
    dice: &'a Dice,
    reading: Reading,
    /// The positions that its results have led to, with their odds.
    followed: Vec<(Position, Odds)>,
}

impl Fork<'_> {
    /// What each point adds to the damage between two results so far apart, if that is all it does.
    fn slope(&self, low: &Odds, high: &Odds, apart: usize) -> Option<f64> {
        let is_near = |one: f64, other: f64| (one - other).abs() < 1e-9;
        let verdicts =
            |it: &Odds| [it.hit, it.critical, it.fumble, it.void].into_iter().chain(it.wounds);
        let steepest = if self.label == Label::Damage { 1.0 } else { 0.0 };
        let fits = |slope: &f64| is_near(high.damage - low.damage, slope * apart as f64);
        let agrees = verdicts(low).zip(verdicts(high)).all(|(one, other)| is_near(one, other));
        [0.0, steepest].into_iter().find(fits).filter(|_| agrees)
    }

    /// Where in a run of totals a d20 is likeliest to change its outcome: at the number that it
    /// needs, after a natural 1, and at a natural 20.
    fn turning_point(&self, lowest: i32, last: usize) -> Option<usize> {
        let Reading::Face { against: Some(needed) } = self.reading else { return None };
        let totals = [needed, self.dice.min() + 1, self.dice.max()].into_iter();
        totals
            .filter_map(|it| usize::try_from(it.saturating_sub(lowest)).ok())
            .find(|it| (1..=last).contains(it))
    }
}
