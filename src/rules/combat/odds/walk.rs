//! Follows a rule through every answer to its rolls.
//!
//! Results that leave the rule in the same position are followed once, which is what keeps a
//! critical's thousands of paths down to hundreds of runs.

use rand::SeedableRng;

use super::Odds;
use crate::dice::{Dice, Generator};
use crate::model::{Answer, Encounter, Fact, Label};
use crate::rules::combat::system::Places;
use crate::rules::{Asks, Gm, Question, Reading, Roller, Ruling, Stop, Table, refuse};

/// Enough for any weapon in the books, and still well under a second.
const MOST_RUNS: usize = 20_000;

pub fn all(duel: Encounter, rule: impl Fn(&mut Table) -> Ruling) -> Ruling<Odds> {
    let mut walk =
        Walk { duel, rule, answers: Vec::new(), asked: Vec::new(), known: Vec::new(), runs: 0 };
    let start = walk.run()?;
    walk.follow(&start)
}

/// Where the rule stands after some answers.
#[derive(Clone, PartialEq)]
struct Position {
    so_far: Odds,
    events: usize,
    /// The miss chance, in percent, once one has been rolled against.
    concealment: Option<i32>,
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
            _ => true,
        };
        let verdicts = |it: &Self| Odds { damage: 0.0, ..it.so_far.clone() };
        forgotten
            && self.events == other.events
            && self.next == other.next
            && verdicts(self) == verdicts(other)
    }
}

struct Walk<F> {
    duel: Encounter,
    rule: F,
    answers: Vec<Answer>,
    /// The questions on the way here, each with how much had happened by then.
    asked: Vec<(Question, usize)>,
    /// The odds from each position that many paths reach, once it has been followed.
    known: Vec<(Position, Odds)>,
    runs: usize,
}

impl<F: Fn(&mut Table) -> Ruling> Walk<F> {
    fn run(&mut self) -> Ruling<Position> {
        self.runs += 1;
        if self.runs > MOST_RUNS {
            return refuse("that attack has too many dice for exact odds");
        }
        let (mut generator, gm) =
            (Generator::seed_from_u64(0), Gm { asks: Asks::every(true), answers: &self.answers });
        let mut table = Table::new(&self.duel, Roller::new(&mut generator, Some(gm)));
        let next = match (self.rule)(&mut table) {
            Ok(()) => None,
            Err(Stop::Asks(question)) => Some(*question),
            Err(refusal) => return Err(refusal),
        };
        let concealment = table.events.iter().find_map(|event| match event.what {
            Fact::Concealed { chance, .. } => Some(chance),
            _ => None,
        });
        let mut position = Position {
            concealment,
            so_far: Odds::of(&table.events, self.duel.rules.grid()),
            events: table.events.len(),
            next,
        };
        let has_swung =
            table.events.iter().any(|event| matches!(event.what, Fact::Attacked { .. }));
        match position.label() {
            Some(Label::Fumble) => (position.so_far.fumble, position.next) = (1.0, None),
            Some(Label::Attack) if has_swung => position.next = None,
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

    /// The totals to follow, with their chances. Of a miss chance's hundred, two stand for all.
    fn results(&mut self, here: &Position, dice: &Dice) -> Ruling<Vec<(i32, f64)>> {
        if here.label() == Some(Label::Chance)
            && here.concealment.is_none()
            && *dice == Dice::d(100)
            && let Some(percent) = self.with(Answer::Number(100), Self::run)?.concealment
        {
            let misses = f64::from(percent.min(100)) / 100.0;
            return Ok(vec![(1, misses), (100, 1.0 - misses)]);
        }
        Ok(dice.distribution())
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
        let (mut odds, mut weight) = (Odds::default(), 0.0);
        let mut followed: Vec<(Position, Odds)> = Vec::new();
        for (total, chance) in self.results(here, dice)? {
            let number =
                if *reading == Reading::Total { total.max(0) } else { total - dice.bonus() };
            let next = self.with(Answer::Number(number), Self::run)?;
            // A face that is rolled again shares its chance out among the others.
            let repeats = |(question, events): &(Question, usize)| {
                next.next.as_ref() == Some(question) && next.events == *events
            };
            if *label == Label::Location && self.asked.iter().any(repeats) {
                continue;
            }
            weight += chance;
            if let Some((like, theirs)) = followed.iter().find(|(other, _)| {
                next.goes_on_like(
                    other,
                    *label,
                    here,
                    self.duel.rules.health().places() != Places::None,
                )
            }) {
                odds.add(theirs, chance);
                odds.damage += (next.so_far.damage - like.so_far.damage) * chance;
                continue;
            }
            let own = self.with(Answer::Number(number), |walk| walk.follow(&next))?;
            odds.add(&own, chance);
            followed.extend(next.next.is_some().then_some((next, own)));
        }
        self.asked.pop();
        let mut scaled = Odds::default();
        scaled.add(&odds, if weight > 0.0 { weight.recip() } else { 0.0 });
        Ok(scaled)
    }
}
