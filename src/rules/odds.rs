//! Exact odds, from running the real rule over every result of its dice.
//!
//! Results that leave the rule in the same position are followed once, which is what keeps a
//! critical's thousands of paths down to hundreds of runs.

use std::collections::HashSet;

use rand::SeedableRng;

use super::{
    Answer, Asks, Gm, Question, Reading, Roller, Ruling, Stop, Table, refuse, torn_asunder,
};
use crate::dice::Generator;
use crate::model::{Encounter, Event, Fact, Label};

/// Enough for any weapon in the books, and still well under a second.
const MOST_RUNS: usize = 20_000;

/// Chances from 0 to 1, and the damage expected of the attack, misses included.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Odds {
    pub hit: f64,
    pub critical: f64,
    pub fumble: f64,
    /// By the band of the wound grid.
    pub wounds: [f64; 3],
    pub damage: f64,
}

impl Odds {
    /// One outcome, as certainties.
    pub fn of(events: &[Event]) -> Self {
        let target = events.iter().find_map(|event| event.whom.as_ref()).map(|who| who.id);
        let mut odds = Self::default();
        for event in events {
            let on_target = event.who.as_ref().map(|who| who.id) == target;
            match &event.what {
                Fact::Attacked { hit: true, .. } => odds.hit = 1.0,
                Fact::Concealed { missed: true, .. } => odds.hit = 0.0,
                Fact::Threat { confirmed: true, .. } => odds.critical = 1.0,
                Fact::Fumbled { .. } => odds.fumble = 1.0,
                Fact::Damaged { amount, .. } | Fact::Nonlethal { amount, .. } if on_target => {
                    odds.damage += f64::from(*amount)
                }
                // What a wound goes on to cost is not the attack's damage.
                Fact::Wounded { injury, .. } if on_target => {
                    odds.wounds[torn_asunder::mark(injury).0.min(2)] = 1.0;
                    break;
                }
                _ => {}
            }
        }
        odds
    }

    pub fn add(&mut self, other: &Self, weight: f64) {
        self.hit += other.hit * weight;
        self.critical += other.critical * weight;
        self.fumble += other.fumble * weight;
        self.damage += other.damage * weight;
        self.wounds.iter_mut().zip(other.wounds).for_each(|(sum, chance)| *sum += chance * weight);
    }
}

/// The odds of the first attack that `rule` makes.
pub fn of(encounter: &Encounter, rule: impl Fn(&mut Table) -> Ruling) -> Ruling<Odds> {
    let mut generator = Generator::seed_from_u64(0);
    let mut table = Table::new(encounter, Roller::new(&mut generator, None));
    rule(&mut table)?;
    // Every run copies the encounter, so the bystanders are left out of it.
    let named = table.events.iter().flat_map(|event| event.who.iter().chain(&event.whom));
    let involved: HashSet<_> = named.map(|who| who.id).chain(encounter.active()).collect();
    let mut duel = encounter.clone();
    duel.creatures.retain(|creature| involved.contains(&creature.id));

    let mut walk = Walk { duel, rule, answers: Vec::new(), asked: Vec::new(), runs: 0 };
    let start = walk.run()?;
    walk.follow(&start)
}

/// Where the rule stands after some answers.
struct Position {
    so_far: Odds,
    events: usize,
    /// Nothing once the odds are settled.
    next: Option<Question>,
}

impl Position {
    fn label(&self) -> Option<Label> {
        if let Some(Question::Roll { label, .. }) = self.next { Some(label) } else { None }
    }

    /// Whether all that is still to come is the same for both, after a roll for `label`.
    fn goes_on_like(&self, other: &Self, label: Label, before: &Self) -> bool {
        let forgotten = match label {
            // The margin still matters to a critical, and to a roll that opposes it.
            Label::Attack | Label::Defense | Label::Threat => {
                self.so_far.critical == 0.0
                    && matches!(
                        self.label(),
                        Some(Label::Damage | Label::Location | Label::FumbleCheck)
                    )
            }
            // Dice that have not been dealt yet are still being added up.
            Label::Damage => self.events > before.events,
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
        let mut position =
            Position { so_far: Odds::of(&table.events), events: table.events.len(), next };
        let has_swung =
            table.events.iter().any(|event| matches!(event.what, Fact::Attacked { .. }));
        match position.label() {
            Some(Label::Fumble) => (position.so_far.fumble, position.next) = (1.0, None),
            Some(Label::Attack) if has_swung => position.next = None,
            _ if position.so_far.wounds.contains(&1.0) => position.next = None,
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

    fn follow(&mut self, here: &Position) -> Ruling<Odds> {
        let Some(question) = &here.next else { return Ok(here.so_far.clone()) };
        let Question::Roll { label, dice, reading, .. } = question else {
            return self.with(Answer::Pass, |walk| walk.run().and_then(|next| walk.follow(&next)));
        };
        if dice.max().abs_diff(dice.min()) as usize > MOST_RUNS / 10 {
            return refuse("that attack has too many dice for exact odds");
        }
        self.asked.push((question.clone(), here.events));
        let (mut odds, mut weight) = (Odds::default(), 0.0);
        let mut followed: Vec<(Position, Odds)> = Vec::new();
        for (total, chance) in dice.distribution() {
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
            if let Some((like, theirs)) =
                followed.iter().find(|(other, _)| next.goes_on_like(other, *label, here))
            {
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
