//! What a spell or a special does to those who are named: who is passed over, and then its effects.

use super::{Power, casting, printed_effects};
use crate::model::{
    Attack, CreatureId, Decision, Duration, Fact, Figure, Instant, Label, Ongoing, Origin, Slug,
    Span, Trigger, Ward,
};
use crate::rules::combat::effects::{self, Cause};
use crate::rules::combat::{conditions, timers};
use crate::rules::engine::catalog::Entry;
use crate::rules::engine::{Ruling, Table};
use itertools::Itertools;
use std::rc::Rc;

/// Asks which form the power of `cause` takes, unless it has only one or that is settled.
pub fn choose_form(table: &mut Table, cause: &mut Cause) -> Ruling {
    let forms = cause.power.as_ref().map_or(&[][..], |it| &it.rules.choices);
    if cause.origin.choice.is_none() && !forms.is_empty() {
        let index = table
            .choose(Decision::Form(cause.name.clone()), forms.iter().map(Slug::spoken).collect())?;
        cause.origin.choice = Some(forms[index].clone());
    }
    Ok(())
}

/// Plays the power of `cause` on each of `targets`. One roll of damage serves them all.
pub fn activate(table: &mut Table, targets: &[CreatureId], cause: &Cause) -> Ruling {
    let Some(power) = cause.power.clone() else { return Ok(()) };
    let mut cause = Cause { shared: Some(Default::default()), ..cause.clone() };
    choose_form(table, &mut cause)?;
    let is_first_use = cause.until.is_none();
    if let Some(user) =
        cause.other.filter(|_| is_first_use && (power.rules.lingers || targets.is_empty()))
    {
        linger(table, user, &mut cause)?;
    }
    let effects = effects_of(&power, is_first_use);
    let within = within_budget(table, targets, &power, &cause)?;
    let mut shots = match (&power.rules.shots, targets.first()) {
        (Some(shots), Some(&first)) => {
            Some(effects::roll(table, first, shots, Label::Chance, &cause)? as usize)
        }
        _ => None,
    };
    shots = shots.map(|it| it.min(Attack::MOST_REPEATS.into()));
    let mut reached = Vec::new();
    for (index, &id) in targets.iter().enumerate().take(shots.unwrap_or(usize::MAX)) {
        let cause = Cause { secondary: index > 0, ..cause.clone() };
        table.log_between(cause.other, id, Fact::Used { name: power.name.clone(), secret: false });
        reached.push(reaches(
            table,
            id,
            within.as_ref().is_none_or(|it| it.contains(&id)),
            &cause,
        )?);
        if reached[index] {
            play(
                table,
                id,
                &effects,
                &if shots.is_some() { cause.with_fresh_dice() } else { cause },
            )?;
        }
    }
    let dealt = targets.iter().zip(reached).cycle().take(shots.unwrap_or(0)).skip(targets.len());
    for (&id, _) in dealt.filter(|(_, reached)| *reached) {
        play(table, id, &effects, &cause.with_fresh_dice())?;
    }
    finish(table, targets, &power, &cause)
}

/// Plays it on one creature, as part of something else: a hit, or a potion.
pub fn apply(table: &mut Table, id: CreatureId, cause: &Cause) -> Ruling {
    let Some(power) = cause.power.clone() else { return Ok(()) };
    let mut cause = cause.clone();
    choose_form(table, &mut cause)?;
    if reaches(table, id, true, &cause)? {
        play(table, id, &effects_of(&power, true), &cause)
    } else {
        Ok(())
    }
}

fn effects_of(power: &Power, is_first_use: bool) -> Vec<Instant> {
    let rules = power.rules;
    if !is_first_use && !rules.again.is_empty() {
        return rules.again.clone();
    }
    if !rules.used.is_empty() || !rules.again.is_empty() {
        return rules.used.clone();
    }
    if !power.is_spell {
        return vec![Instant::Printed];
    }
    let fail = Vec::from_iter(rules.lasts.is_some().then_some(Instant::Begin {
        form: None,
        lasts: None,
        points: None,
    }));
    if rules.harmless { fail } else { vec![Instant::unless_saved(Vec::new(), fail)] }
}

fn play(table: &mut Table, id: CreatureId, effects: &[Instant], cause: &Cause) -> Ruling {
    let mut cause = cause.clone();
    cause.posthumous |= effects.iter().any(Instant::raises);
    if let Some(points) = cause
        .power
        .as_ref()
        .and_then(|it| it.figures.points.clone())
        .filter(|_| cause.until.is_none())
    {
        cause.origin.points =
            effects::roll(table, id, &points, Label::Damage, &cause.with_fresh_dice())?;
    }
    effects::happen(table, id, effects, &cause).map(drop)
}

/// The immunity or the like that keeps the power off a creature, as the log would tell it.
fn shield(table: &Table, id: CreatureId, power: &Power, cause: &Cause) -> Option<Fact> {
    let (figures, name) = (table.figures(id), power.name.clone());
    let is_warded = |it: &Ward| it.name == name && Some(it.from) == cause.origin.from;
    let mut limits = power.rules.only.iter().chain(&power.figures.only);
    if let Some(to) = figures.immunity_among(cause.tags.iter().chain([&name])) {
        Some(Fact::Immune { to: to.clone() })
    } else if table[id].status.wards.iter().any(is_warded) {
        Some(Fact::Warded { from: name })
    } else {
        (!limits.all(|it| effects::holds(table, id, it, cause)))
            .then_some(Fact::Unaffected { by: name })
    }
}

/// Whether the power gets as far as its attack roll or its save. The log says why not.
fn reaches(table: &mut Table, id: CreatureId, is_within: bool, cause: &Cause) -> Ruling<bool> {
    let Some(power) = &cause.power else { return Ok(true) };
    let spared = (!is_within).then(|| Fact::Unaffected { by: power.name.clone() });
    if let Some(fact) = shield(table, id, power, cause).or(spared) {
        table.log(id, fact);
        return Ok(false);
    }
    Ok(!power.is_spell || casting::overcomes(table, id, power, cause)?)
}

/// Those whom a spell that affects so many Hit Dice has room for.
fn within_budget(
    table: &mut Table,
    targets: &[CreatureId],
    power: &Power,
    cause: &Cause,
) -> Ruling<Option<Vec<CreatureId>>> {
    let (Some(budget), Some(&first)) = (&power.rules.hit_dice, targets.first()) else {
        return Ok(None);
    };
    let mut left = effects::roll(table, first, budget, Label::Chance, cause)?;
    targets.iter().try_for_each(|&id| table.need(id, Figure::Level))?;
    let open = targets.iter().filter(|&&id| shield(table, id, power, cause).is_none());
    let weakest =
        open.map(|&id| (id, table[id].sheet.figure(Figure::Level))).sorted_by_key(|it| it.1);
    let fitting = weakest.take_while(|(_, dice)| {
        left -= dice;
        left >= 0
    });
    Ok(Some(fitting.map(|it| it.0).collect()))
}

/// Starts the timer of a power that is on nobody, or that its user can turn on others later.
fn linger(table: &mut Table, user: CreatureId, cause: &mut Cause) -> Ruling {
    let Some(power) = cause.power.clone().filter(|it| it.is_spell && it.figures.lasts.is_some())
    else {
        return Ok(());
    };
    let time = effects::time(table, user, &Span::Remainder, Label::Duration, cause)?;
    let points = power
        .figures
        .points
        .as_ref()
        .map(|it| effects::roll(table, user, it, Label::Damage, cause));
    let origin = Origin {
        lingers: true,
        points: points.transpose()?.unwrap_or(0),
        began: table.encounter.clock,
        ..cause.origin.clone()
    };
    conditions::impose(
        table,
        user,
        Ongoing { origin: Some(Box::new(origin)), ..Ongoing::named(power.name.clone()) },
        time,
    );
    Ok(())
}

/// Shows what is left to the GM, and gives the user away if it was invisible.
fn finish(table: &mut Table, targets: &[CreatureId], power: &Power, cause: &Cause) -> Ruling {
    let Some(user) = cause.other.or(targets.first().copied()) else { return Ok(()) };
    if targets.is_empty() {
        table.log(user, Fact::Used { name: power.name.clone(), secret: false });
    }
    let is_played = !power.rules.used.is_empty()
        || power.figures.course.is_some()
        || power.figures.attack.is_some()
        || !printed_effects(&power.figures).is_empty();
    let text = match power.is_spell {
        true if power.rules.told => &power.rules.note,
        false if !is_played || power.figures.guessed => {
            if power.figures.text.is_empty() {
                &power.rules.note
            } else {
                &power.figures.text
            }
        }
        _ => "",
    };
    if !text.is_empty() {
        table.log(user, Fact::Reminder { source: power.name.clone(), text: text.to_owned() });
    }
    let is_foe = |&id: &CreatureId| table[id].status.side != table[user].status.side;
    if !power.rules.harmless && !power.figures.aura && targets.iter().any(is_foe) {
        effects::fire(table, user, Trigger::HasAttacked, &Cause::default())?;
    }
    Ok(())
}

/// A creature has saved against the power of `cause`, which may keep it safe for a day.
pub fn ward(table: &mut Table, id: CreatureId, cause: &Cause) {
    if let Some((power, from)) =
        cause.power.as_ref().filter(|it| it.figures.wards).zip(cause.origin.from)
    {
        let until = timers::after(&table.encounter, Duration::DAY);
        table.status(id).wards.push(Ward { name: power.name.clone(), from, until });
    }
}

/// Puts a creature under a modifier or a spell on the GM's word, in place of the same one.
pub fn bestow(
    table: &mut Table,
    id: CreatureId,
    entry: Entry,
    origin: Origin,
    time: Option<Duration>,
) -> Ruling {
    let power = Rc::new(Power::of(entry));
    let mut cause = Cause { origin, ..Cause::default() };
    cause = cause.playing(power.clone(), None, cause.origin.level, entry.1.least_dc());
    choose_form(table, &mut cause)?;
    if let Some(points) = &power.figures.points {
        cause.origin.points = effects::roll(table, id, points, Label::Damage, &cause)?;
    }
    let new = Ongoing { secret: false, ..cause.ongoing(entry.0, &table.encounter) };
    let is_same = |old: &Ongoing| {
        old.name == new.name
            && (old.origin().from, old.origin().vs, &old.origin().choice)
                == (None, new.origin().vs, &new.origin().choice)
    };
    if !entry.1.stacks {
        table.status(id).ongoing.retain(|old| !is_same(old));
    }
    conditions::impose(table, id, new, time);
    Ok(())
}
