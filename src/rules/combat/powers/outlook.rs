//! What a special or a spell is likely to do to one creature, worked out without rolling.

use rand::SeedableRng;

use super::casting::{self, Declared};
use super::playing::effects_of;
use super::shielding::{looks_away, passes_through, shield};
use super::specials::{course_of, printed_effects};
use super::{Power, resistance};
use crate::dice::Generator;
use crate::model::{Amount, CreatureId, D20, Encounter, Harm, Instant, Slug, Test};
use crate::rules::combat::checks;
use crate::rules::combat::effects::{self, Cause};
use crate::rules::engine::{Roller, Ruling, Table, catalog};
use crate::rules::figures::Figures;

/// Damage that can pass this is too slow to weigh for a menu.
const MOST_WEIGHED: i32 = 2_000;

/// Chances from 0 to 1. A figure that a sheet does not give counts as the usual one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outlook {
    /// That it gets past immunities, limits and spell resistance.
    pub reaches: f64,
    /// That it does so and the target fails its first save, if there is one.
    pub fails: Option<f64>,
    /// The hit points that it is expected to cost at once, where that is simple to say.
    pub damage: Option<f64>,
}

/// For the user's special, or its feat, of this name. One that starts with an attack roll or a
/// maneuver has neither `fails` nor `damage`.
pub fn outlook_of_special(
    encounter: &Encounter,
    user: CreatureId,
    name: &str,
    target: CreatureId,
) -> Option<Outlook> {
    let power = Power::owned(&encounter[user].sheet, name)?;
    let outer = Cause { other: Some(user), ..Cause::default() };
    outlook(encounter, target, |table| Ok(power.cause(&table.figures(user), &outer)))
}

/// As [`outlook_of_special`], for a spell that it would cast.
pub fn outlook_of_spell(
    encounter: &Encounter,
    caster: CreatureId,
    name: &Slug,
    target: CreatureId,
) -> Option<Outlook> {
    let declared = Declared { name: name.clone(), targets: vec![target], ..Declared::default() };
    outlook(encounter, target, |table| casting::rehearse(table, caster, &declared))
}

fn outlook(
    encounter: &Encounter,
    id: CreatureId,
    cause: impl FnOnce(&mut Table) -> Ruling<Cause<'static>>,
) -> Option<Outlook> {
    let table = &mut Table::new(encounter, Roller::new(&mut Generator::seed_from_u64(0), None));
    let mut cause = Cause { alone: true, ..cause(table).ok()? };
    let power = cause.power.clone()?;
    cause.origin.choice = power.rules.choices.first().cloned();
    let reaches = match shield(table, id, &power, &cause) {
        Some(_) => return Some(Outlook::default()),
        None if power.is_spell => resistance::chance_to_overcome(table, id, &power, &cause),
        None => 1.0,
    } * (1.0 - f64::from(passes_through(table, id, &power, &cause)) / 100.0)
        * (1.0 - f64::from(looks_away(table, id, &cause)) / 100.0);
    let shots = power.rules.shots.as_ref().map(|it| effects::dice(table, id, it, &cause));
    let shots = shots.transpose().ok()?.map_or(1, |it| it.average());

    let mut reckoning =
        Reckoning { table, id, fails: None, damage: None, is_simple: power.metamagic.is_empty() };
    reckoning.weigh(&effects_of(&power, true), &cause, reaches).ok()?;
    let damage = reckoning.damage.filter(|_| reckoning.is_simple).map(|it| it * f64::from(shots));
    Some(Outlook { reaches, fails: reckoning.fails, damage })
}

/// Goes through effects as playing them would, adding up chances in place of rolling.
struct Reckoning<'t, 'e> {
    table: &'t mut Table<'e>,
    id: CreatureId,
    fails: Option<f64>,
    damage: Option<f64>,
    is_simple: bool,
}

impl Reckoning<'_, '_> {
    /// Adds what these effects do, given the `chance` of their happening at all.
    fn weigh(&mut self, all: &[Instant], cause: &Cause, chance: f64) -> Ruling {
        for effect in all {
            let holds = |when| effects::holds(self.table, self.id, when, cause);
            match effect {
                Instant::If(when, then) if holds(when) => self.weigh(then, cause, chance)?,
                Instant::If(..) | Instant::Other(_) => {}
                Instant::Cases(cases) => {
                    let then = cases.iter().find(|it| holds(&it.0)).map_or(&[][..], |it| &it.1);
                    self.weigh(then, cause, chance)?;
                }
                Instant::Halved(then) => self.weigh(then, &halved(cause, 1), chance)?,
                Instant::Printed => self.printed(cause, chance)?,
                Instant::Check { test, dc, half, pass, fail, .. } => {
                    self.check((*test, dc.as_ref()), [half, pass, fail], cause, chance)?;
                }
                Instant::Damage(harm) => self.harm(harm, cause, chance)?,
                other => self.is_simple &= !other.harms() && !other.attacks(),
            }
        }
        Ok(())
    }

    fn printed(&mut self, cause: &Cause, chance: f64) -> Ruling {
        let Some(power) = &cause.power else { return Ok(()) };
        let (mut cause, target) = (cause.clone(), self.table.figures(self.id));
        if let Some(condition) = &power.figures.condition {
            cause
                .tags
                .extend(catalog::ongoing(condition).into_iter().flat_map(|it| it.1.tags.clone()));
            if target.immunity_to(condition).is_some() {
                self.fails.get_or_insert(0.0);
            }
        }
        self.is_simple &= power.figures.attack.is_none();
        self.weigh(&printed_effects(&power.figures), &cause, chance)?;
        if let Some(course) = course_of(self.table, power, cause.origin.from) {
            cause.tags.push(Slug::new(course.kind.into()));
            let is_immune = self.table.figures(self.id).is_immune(course.kind.into());
            let fails = self.failure(Test::Save(course.save), course.dc, &cause)?;
            self.fails.get_or_insert(if is_immune { 0.0 } else { chance * fails });
        }
        Ok(())
    }

    fn failure(&mut self, test: Test, dc: i32, cause: &Cause) -> Ruling<f64> {
        let bonus = checks::bonus_against(self.table, self.id, test, cause.other, &cause.tags)?;
        let fails = 1.0 - D20::chance(bonus, dc, matches!(test, Test::Save(_)));
        let tries = 1 + i32::from(checks::second_chance(&self.table[self.id], test).is_some());
        Ok(fails.powi(tries))
    }

    fn check(
        &mut self,
        (test, dc): (Option<Test>, Option<&Amount>),
        [half, pass, fail]: [&[Instant]; 3],
        cause: &Cause,
        chance: f64,
    ) -> Ruling {
        let Some(test) = test.or(cause.origin.save.map(Test::Save)) else {
            return [half, fail].iter().try_for_each(|it| self.weigh(it, cause, chance));
        };
        if checks::shrugs(self.table, self.id, test, &cause.tags) {
            self.fails.get_or_insert(0.0);
            return Ok(());
        }
        let dc = dc.map(|it| effects::dice(self.table, self.id, it, cause)).transpose()?;
        let fails = self.failure(test, dc.map_or(cause.origin.dc, |it| it.average()), cause)?;
        self.fails.get_or_insert(chance * fails);
        for (passed, chance) in [(true, chance * (1.0 - fails)), (false, chance * fails)] {
            if let Some(halvings) = checks::halvings(&self.table.figures(self.id), test, passed) {
                self.weigh(half, &halved(cause, halvings), chance)?;
            }
            self.weigh(if passed { pass } else { fail }, cause, chance)?;
        }
        Ok(())
    }

    fn harm(&mut self, harm: &Harm, cause: &Cause, chance: f64) -> Ruling {
        for part in effects::resolved(self.table, harm, cause) {
            self.is_simple &= part.amount.times.is_none() && part.amount.ceiling.is_none();
            let dice = effects::dice(self.table, self.id, &part.amount, cause)?;
            self.is_simple &= dice.max() <= MOST_WEIGHED;
            if !self.is_simple {
                break;
            }
            let (table, blow) = (&*self.table, effects::blow(self.table, self.id, &part, cause));
            let (tags, from) = (blow.all_tags(), blow.from.map(|it| &table[it]));
            let target = Figures::against(&table[self.id], &table.encounter.rules, from, &tags);
            let left = |total: i32| {
                blow.left_of(total.max(dice.count().min(1) as i32) >> cause.halvings, &target)
            };
            // Where the defences make no difference, as mostly, the totals need no weighing one by one.
            let is_whole = |total: i32| left(total) == total >> cause.halvings;
            let is_plain = is_whole(dice.min()) && is_whole(dice.max());
            let left = |total: i32| if is_plain { total >> cause.halvings } else { left(total) };
            let mean: f64 = dice
                .distribution()
                .into_iter()
                .map(|(total, odds)| f64::from(left(total)) * odds)
                .sum();
            *self.damage.get_or_insert(0.0) += chance * mean;
        }
        Ok(())
    }
}

fn halved<'a>(cause: &Cause<'a>, more: u8) -> Cause<'a> {
    Cause { halvings: cause.halvings.saturating_add(more).min(30), ..cause.clone() }
}
