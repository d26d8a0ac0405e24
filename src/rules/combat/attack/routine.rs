//! An attack that is rolled here, from its first roll to its last.

use itertools::Itertools;

use super::plan::{self, Planned};
use super::{Attacking, Attempt, Outcome, ensure_armed, tactics};
use crate::model::{Attack, Flag, Rating, Remark, Sheet, State, Trigger, UnfinishedAttack};
use crate::rules::combat::damage::{self, Blow};
use crate::rules::combat::powers::Power;
use crate::rules::combat::readiness;
use crate::rules::engine::{Ruling, Table, refuse};
use crate::rules::figures::Figures;

pub fn attack(table: &mut Table, attacking: &Attacking) -> Ruling {
    let &Attacking { attacker, after, situation, .. } = attacking;
    let state = table.figures(attacker).state();
    if !matches!(state, State::Ok | State::Disabled) {
        return refuse(format!("{} is {state} and cannot attack", table[attacker].name()));
    }
    ensure_armed(table, attacker)?;
    let sheet = table[attacker].sheet.clone();
    let mut rolls = plan::printed(table, &sheet, attacking)?;
    plan::leap(table, &sheet, attacking, &mut rolls)?;
    let attacks = rolls.iter().map(|it| &*it.attack).collect_vec();
    tactics::declare(table, attacker, &attacks, situation, attacking.is_full())?;
    let rolls = plan::complete(&table.figures(attacker), rolls, attacking);
    if after >= rolls.len() {
        return refuse(format!(
            "that attack has only {} rolls, and none after {after}",
            rolls.len()
        ));
    }
    let cleaves = cleaves(table, attacking, &rolls[0])?;
    if table.weighing.is_some() {
        return weigh(table, attacking, &rolls[after..]);
    }
    readiness::note_attack(table, attacker);
    if table[attacker].status.turn.unfinished.is_some() {
        table.status(attacker).turn.unfinished = None;
    }
    let outcome = make_rolls(table, attacking, &sheet, &rolls)?;
    if cleaves {
        cleave(table, attacking, &rolls[0], outcome)?;
    }
    situation.pay(table, attacker);
    if after == 0 && state == State::Disabled && !table.figures(attacker).is_ferocious() {
        damage::deal(table, attacker, Blow::exactly(1, "attacking while disabled"))?;
    }
    Ok(())
}

/// Makes each roll until something stops the attack, and returns how the last one went.
fn make_rolls(
    table: &mut Table,
    attacking: &Attacking,
    sheet: &Sheet,
    rolls: &[Planned],
) -> Ruling<Outcome> {
    let &Attacking { attacker, target, after, situation, .. } = attacking;
    let (could_act, mut hits) = (table.figures(attacker).can_act(), Hits::default());
    let mut outcome = Outcome::Missed;
    for (made, roll) in rolls.iter().enumerate().skip(after) {
        let swing = roll.swing();
        let attempt = swing.attempt(attacker, target, situation);
        if made == after {
            attempt.fire(table, Trigger::Attacks, 0)?;
        }
        outcome = swing.strike(table, &attempt)?;
        if matches!(outcome, Outcome::Hit { .. }) && rolls.len() > 1 {
            hits.count(table, &attempt, sheet, roll)?;
        }
        let is_stopped = || {
            let figures = table.figures(attacker);
            !figures.is_conscious() || (could_act && !figures.can_act())
        };
        let remark = match rolls.len() - made - 1 {
            0 => break,
            left if outcome == Outcome::Fumbled || is_stopped() => Remark::AttacksLost(left),
            left if !situation.anyway && !table.figures(target).is_conscious() => {
                let (with, made) = (attacking.with, made + 1);
                let tactics = situation.tactics.iter().map(|it| it.0.clone()).collect();
                table.status(attacker).turn.unfinished =
                    Some(UnfinishedAttack { with, made, left, tactics });
                Remark::AttacksLeft(left, made)
            }
            _ => continue,
        };
        table.remark(attacker, remark);
        break;
    }
    Ok(outcome)
}

/// The hits of one full attack, for what follows from several of them.
#[derive(Default)]
struct Hits<'a> {
    attacks: Vec<&'a Attack>,
    has_rent: bool,
    /// Whether the weapon in its main hand has hit, and the one in its off hand.
    hands: [bool; 2],
}

impl<'a> Hits<'a> {
    fn count(
        &mut self,
        table: &mut Table,
        attempt: &Attempt,
        sheet: &Sheet,
        roll: &'a Planned,
    ) -> Ruling {
        let attack = &*roll.attack;
        self.attacks.push(attack);
        let repeats = self.attacks.iter().filter(|it| it.name == attack.name).count();
        if attack.count() > 1 && !self.has_rent {
            let rend =
                Power::owned(sheet, "rend").filter(|it| sheet.has("rend") && it.suits(attack));
            let needed = rend.as_ref().and_then(|it| it.figures.points.as_ref()?.fixed());
            if repeats == needed.map_or(2, |it| it.bonus().max(2) as usize) {
                self.has_rent = rend.is_some();
                attempt.fire(table, Trigger::HitsWithAll, 0)?;
            }
        }
        if !attack.is_natural() && self.hands != [true; 2] {
            let is_off = roll.nth > 0 || table.figures(attempt.roller()).is_lesser(attack);
            self.hands[usize::from(is_off)] = true;
            if self.hands == [true; 2] {
                attempt.fire(table, Trigger::HitsWithBoth, 0)?;
            }
        }
        Ok(())
    }
}

/// Whether a hit carries on to another foe. Refuses more foes than it can reach.
fn cleaves(table: &Table, attacking: &Attacking, roll: &Planned) -> Ruling<bool> {
    let &Attacking { attacker, target, situation, .. } = attacking;
    if situation.tactics.is_empty() && situation.then.is_empty() {
        return Ok(false);
    }
    let most = reach(&table.figures(attacker).wielding(&roll.attack), true, true);
    match situation.then.len() {
        1.. if most == 0 => {
            refuse("then= names those whom a `cleave` or a piercing shot carries on to")
        }
        named if named > most as usize => {
            refuse(format!("{}'s cleave carries on to only {most}", table[attacker].name()))
        }
        _ if !situation.then.iter().chain([&attacker, &target]).all_unique() => {
            refuse("a cleave strikes each foe once")
        }
        _ => Ok(most > 0),
    }
}

/// How many further foes a hit can carry on to, if it has felled the last or was a critical.
fn reach(wielder: &Figures, has_felled: bool, critical: bool) -> i32 {
    let pierces = if has_felled { wielder.rating(Rating::Pierces) } else { 0 };
    wielder
        .rating(Rating::Cleaves)
        .max(pierces)
        .max((critical && wielder.has(Flag::Penetrates)).into())
}

fn cleave(
    table: &mut Table,
    attacking: &Attacking,
    roll: &Planned,
    mut outcome: Outcome,
) -> Ruling {
    let &Attacking { attacker, mut target, situation, .. } = attacking;
    let may_cleave = table.figures(attacker).wielding(&roll.attack).rating(Rating::Cleaves) > 0;
    let sweeps = situation.tactics.iter().any(|it| it.1.tags.iter().any(|it| it == "sweeps"));
    if situation.then.is_empty() && may_cleave && !sweeps && matches!(outcome, Outcome::Hit { .. })
    {
        table.remark(attacker, Remark::MayCleave);
    }
    let swing = roll.swing();
    for (&next, made) in situation.then.iter().zip(0..) {
        let critical = match outcome {
            Outcome::Hit { critical, .. } => critical,
            Outcome::Missed if sweeps => false,
            _ => break,
        };
        let wielder = table.figures(attacker).wielding(&roll.attack);
        if !wielder.is_conscious()
            || made >= reach(&wielder, !table.figures(target).is_conscious(), critical)
        {
            break;
        }
        (outcome, target) = (swing.strike(table, &swing.attempt(attacker, next, situation))?, next);
    }
    Ok(())
}

/// Makes only the roll whose odds are wanted, as if the target were still unhurt.
fn weigh(table: &mut Table, attacking: &Attacking, rolls: &[Planned]) -> Ruling {
    let &Attacking { attacker, target, situation, .. } = attacking;
    let status = &table[attacker].status;
    // The first roll may use something up, such as a feint or invisibility.
    let is_primed = !status.ongoing.is_empty() || status.turn.stance != Default::default();
    let is_whole = status.wounds.is_empty();
    let is_like = |one: &Planned, other: &Planned| {
        (&one.attack, one.bonus) == (&other.attack, other.bonus)
            && (is_whole || one.nth == other.nth)
    };
    let Some(weighing) = &mut table.weighing else { return Ok(()) };
    if weighing.alike.is_empty() {
        let first_like = |(index, roll)| {
            (usize::from(is_primed)..index).find(|&it| is_like(&rolls[it], roll)).unwrap_or(index)
        };
        weighing.alike = rolls.iter().enumerate().map(first_like).collect();
        weighing.named = situation.then.iter().copied().chain(situation.ally).collect();
    }
    let index = weighing.roll;
    let swing = rolls[index].swing();
    let attempt = swing.attempt(attacker, target, situation);
    if is_primed {
        attempt.fire(table, if index == 0 { Trigger::Attacks } else { Trigger::HasAttacked }, 0)?;
    }
    if index > 0 && is_primed {
        table.status(attacker).turn.stance = Default::default();
    }
    swing.strike(table, &attempt).map(drop)
}
