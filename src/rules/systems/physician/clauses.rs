//! Rolls out the clauses of one entry, taking a stand-in for each value that is lost.

use super::tables::{Clause, Faculty, Lasts, STAND_INS};
use super::{medic, note};
use crate::dice::{Dice, LARGEST_FIGURE};
use crate::model::{
    Ability, BleedingMethod, Consequence, CreatureId, Duration, Fact, Figure, Finding, Gap, Label,
    Lasting, PartKind, RecurringLoss, Slug, Symptom, Term, Trial,
};
use crate::rules::combat::{conditions, health, timers};
use crate::rules::{Ruling, Table};

pub struct Unfolding<'w, 't> {
    table: &'w mut Table<'t>,
    id: CreatureId,
    kind: PartKind,
    pub consequences: Vec<Consequence>,
    /// The time last rolled. An entry gives one time for a run of losses, so they share the roll.
    timed: Option<(Lasts, Duration)>,
}

/// The entry's own value, or else the stand-in, with the gap noted.
fn or<'v, T>(own: &'v Option<T>, stand_in: &'v T, gap: Gap, gaps: &mut Vec<Gap>) -> &'v T {
    own.as_ref().unwrap_or_else(|| {
        gaps.push(gap);
        stand_in
    })
}

impl<'w, 't> Unfolding<'w, 't> {
    pub fn new(table: &'w mut Table<'t>, id: CreatureId, kind: PartKind) -> Self {
        Self { table, id, kind, consequences: Vec::new(), timed: None }
    }

    pub fn follow(&mut self, clauses: &[Clause], gaps: &[Gap]) -> Ruling {
        clauses.iter().try_for_each(|clause| match self.table[self.id].status.dead {
            true => Ok(()),
            false => self.apply(clause, gaps.to_vec()),
        })
    }

    fn apply(&mut self, clause: &Clause, mut gaps: Vec<Gap>) -> Ruling {
        let (id, ours) = (self.id, &*STAND_INS);
        match clause {
            Clause::Bleed(dice, lasts) | Clause::Burn(dice, lasts) => {
                let dice = or(dice, &ours.bleeding, Gap::Amount, &mut gaps);
                gaps.push(Gap::Interval);
                let toll = self.toll(dice, ours.interval);
                let burns = matches!(clause, Clause::Burn(..));
                let symptom = if burns { Symptom::Burns(toll) } else { Symptom::Bleeds(toll) };
                let time = self.time(lasts, &ours.bleeds_for, &mut gaps)?;
                self.add(symptom, time, gaps);
            }
            Clause::BleedEvery(dice, every) => {
                self.add(Symptom::Bleeds(self.toll(dice, *every)), None, gaps);
            }
            Clause::Lose(faculties, dice, lasts) => self.lose(faculties, dice, lasts, gaps)?,
            Clause::Suffer(name, lasts) => {
                let name = or(name, &ours.condition, Gap::Condition, &mut gaps).clone();
                let time = self.time(lasts, &ours.lasts, &mut gaps)?;
                self.add(Symptom::Condition(name), time, gaps);
            }
            Clause::Lost => {
                gaps.push(Gap::Outcome);
                let time = self.time(&ours.outcome_lasts, &ours.lasts, &mut gaps)?;
                self.add(Symptom::Condition(ours.condition.clone()), time, gaps);
            }
            Clause::Permanent(faculties) => self.fix(&gaps, |symptom| {
                let named =
                    |stats: &[_]| faculties.iter().any(|it| it.stat() == stats.first().copied());
                matches!(symptom, Symptom::Penalty(Lasting::Modify(_, stats)) if named(stats))
            }),
            Clause::Incurable(name) => {
                self.fix(&gaps, |it| *it == Symptom::Condition(name.clone()))
            }
            Clause::Fatigue(points) => {
                let points = *or(points, &ours.fatigue, Gap::Amount, &mut gaps);
                gaps.extend([Gap::Duration, Gap::Effects]);
                let time = ours.fatigue_point_lasts.several(points);
                self.add(Symptom::Fatigue(points), Some(time), gaps);
            }
            Clause::Sever(cut) => self.add(Symptom::Severed(self.kind, *cut), None, gaps),
            Clause::Hits(organ) => note(self.table, id, Finding::Reaches(organ.clone())),
            Clause::Death | Clause::DeathCheck(_) if !self.table.figures(id).has_con() => {}
            Clause::Death => self.kill(),
            Clause::DeathCheck(by) => {
                if !medic::save(self.table, id, Trial::Death, *by, ours.death_dc, true)? {
                    self.kill();
                }
            }
            Clause::Chance(bands) => {
                let (roll, mut up_to) = (self.table.face(id, Label::Chance, 100)?, 0_u8);
                for (end, clauses) in bands {
                    up_to = *or(end, &up_to.saturating_add(ours.chance), Gap::Chance, &mut gaps);
                    if roll <= up_to.into() {
                        return self.follow(clauses, &gaps);
                    }
                }
            }
        }
        Ok(())
    }

    fn lose(
        &mut self,
        faculties: &[Faculty],
        dice: &Option<Dice>,
        lasts: &Lasts,
        mut gaps: Vec<Gap>,
    ) -> Ruling {
        let (id, ours) = (self.id, &*STAND_INS);
        let of_ability = faculties.iter().all(|it| it.is_ability());
        let usual = if of_ability { &ours.ability_loss } else { &ours.feet_lost };
        let by =
            self.table.roll(Some(id), Label::Chance, or(dice, usual, Gap::Amount, &mut gaps))?;
        let time = self.time(lasts, &ours.lasts, &mut gaps)?;
        for &faculty in faculties {
            if faculty == Faculty::Con {
                if !self.table.figures(id).has_con() {
                    continue;
                }
                // Both decide how many hit points go with it.
                self.table.need(id, Figure::Score(Ability::Con))?;
                self.table.need(id, Figure::Level)?;
            }
            self.add(
                Symptom::Penalty(faculty.loss(by.clamp(1, LARGEST_FIGURE))),
                time,
                gaps.clone(),
            );
        }
        Ok(())
    }

    /// A wing that is wounded as an arm stops flight as well, for a time that the text does not give.
    pub fn ground(&mut self, gaps: &[Gap]) -> Ruling {
        let gone = self.consequences.iter().any(|it| matches!(it.symptom, Symptom::Severed(..)));
        let (name, lasts) =
            (Slug::new("no-flight"), if gone { Lasts::Untreated } else { Lasts::Lost });
        self.follow(&[Clause::Suffer(Some(name), lasts)], gaps)
    }

    fn kill(&mut self) {
        self.table.log(self.id, Fact::Doomed { rounds: 0 });
        health::kill(self.table, self.id);
    }

    fn toll(&self, dice: &Dice, every: Duration) -> RecurringLoss {
        RecurringLoss {
            dice: dice.clone(),
            every,
            next: timers::after(&self.table.encounter, every),
        }
    }

    fn time(
        &mut self,
        lasts: &Lasts,
        ours: &Lasts,
        gaps: &mut Vec<Gap>,
    ) -> Ruling<Option<Duration>> {
        let (unit, dice) = match lasts {
            Lasts::Untreated => return Ok(None),
            Lasts::Hours(dice) => (Duration::HOUR, dice),
            Lasts::Days(dice) => (Duration::DAY, dice),
            Lasts::Weeks(dice) => (Duration::WEEK, dice),
            Lasts::Months(dice) => (Duration::MONTH, dice),
            Lasts::Lost => {
                gaps.push(Gap::Duration);
                return self.time(ours, &Lasts::Untreated, gaps);
            }
        };
        if self.timed.as_ref().is_none_or(|(last, _)| last != lasts) {
            let time = unit.several(self.table.roll(Some(self.id), Label::Duration, dice)?);
            self.timed = Some((lasts.clone(), time));
        }
        Ok(self.timed.as_ref().map(|(_, time)| *time))
    }

    fn add(&mut self, symptom: Symptom, time: Option<Duration>, mut stand_ins: Vec<Gap>) {
        let (table, id) = (&mut *self.table, self.id);
        let immunity = match &symptom {
            Symptom::Bleeds(_) if table.encounter.rules.bleeding == BleedingMethod::Off => return,
            Symptom::Bleeds(_) => (!table.figures(id).can_bleed()).then(|| Slug::new("bleed")),
            Symptom::Fatigue(_) => conditions::immunity(table, id, &Slug::new("fatigued")),
            Symptom::Condition(name) => conditions::immunity(table, id, name),
            _ => None,
        };
        if let Some(to) = immunity {
            return table.log(id, Fact::Immune { to });
        }
        let ours = match &symptom {
            Symptom::Condition(name) => STAND_INS.conditions.get(name),
            Symptom::Severed(kind, _) => STAND_INS.severed.get(kind),
            _ => None,
        };
        stand_ins.extend(ours.map(|_| Gap::Effects));
        stand_ins.sort();
        stand_ins.dedup();
        let term = match (&symptom, time) {
            (Symptom::Severed(..), _) => Term::Permanent,
            (_, Some(time)) => Term::Until(timers::after(&table.encounter, time)),
            (_, None) => Term::UntilTreated,
        };
        let finding =
            Finding::Suffers { symptom: symptom.clone(), time, stand_ins: stand_ins.clone() };
        note(table, id, finding);
        self.consequences.push(Consequence { symptom, term, stand_ins });
    }

    /// Makes permanent what this wound has already done.
    fn fix(&mut self, gaps: &[Gap], is_meant: impl Fn(&Symptom) -> bool) {
        for consequence in self.consequences.iter_mut().filter(|it| is_meant(&it.symptom)) {
            consequence.term = Term::Permanent;
            consequence.stand_ins.retain(|gap| *gap != Gap::Duration && !gaps.contains(gap));
            consequence.stand_ins.extend(gaps);
            let (symptom, stand_ins) = (consequence.symptom.clone(), consequence.stand_ins.clone());
            note(self.table, self.id, Finding::Permanent { symptom, stand_ins });
        }
    }
}
