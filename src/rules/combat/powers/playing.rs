//! Plays a spell or a special on each of those who are named.

use super::choices::{choose_form, choose_weapon, choose_wound};
use super::lingering::{linger, note_targets, spend_charges};
use super::shielding::reaches;
use super::{Power, class_features, dismiss, exceptions, guesses, intensity, reach, turning};
use crate::model::{Attack, CreatureId, Fact, Instant, Label, Remark, Trigger};
use crate::rules::combat::effects::{self, Cause};
use crate::rules::engine::{Ruling, Table};

/// Plays the power of `cause` on each of `targets`. One roll of damage serves them all.
pub fn activate(table: &mut Table, targets: &[CreatureId], cause: &Cause) -> Ruling {
    let Some(power) = cause.power.clone() else { return Ok(()) };
    guesses::review(table, cause)?;
    let mut cause = Cause { shared: Some(Default::default()), ..cause.clone() };
    if !(power.rules.rechooses && targets.is_empty()) {
        choose_form(table, &mut cause)?;
    }
    let is_first_use = cause.until.is_none();
    if let Some(user) = cause.other.filter(|_| power.is_spell && power.rules.upkeep.is_some()) {
        class_features::give_way_to(table, user, &power.name);
    }
    let is_last_use =
        cause.origin.choice.as_ref().is_some_and(|it| power.rules.spent_by.contains(it));
    let stays = is_first_use && !is_last_use && (power.rules.lingers || targets.is_empty());
    if let Some(user) = cause.other.filter(|_| stays) {
        linger(table, user, &mut cause)?;
        if !power.rules.harmless && !power.rules.touches && !targets.is_empty() {
            spend_charges(table, user, &power, targets.len());
        }
    }
    let effects = effects_of(&power, is_first_use);
    let victims = targets.iter().map(|&id| turning::victim(table, id, &power, &cause));
    let targets = &victims.collect::<Ruling<Vec<_>>>()?;
    let within = reach::within(table, targets, &power, &cause)?;
    let mut shots = match (&power.rules.shots, targets.first()) {
        (Some(shots), Some(&first)) => {
            Some(effects::count(table, first, ("shots", shots), Label::Chance, &cause)? as usize)
        }
        _ => None,
    };
    shots = shots.map(|it| it.min(Attack::MOST_REPEATS.into()));
    // A player rolls at once all the darts that cannot miss the one target.
    if let ([_], [Instant::Damage(_)], Some(darts @ 2..)) = (&targets[..], &effects[..], shots) {
        (cause.volley, shots) = (darts as i32 - 1, Some(1));
    }
    let mut reached = Vec::new();
    for (index, &id) in targets.iter().enumerate().take(shots.unwrap_or(usize::MAX)) {
        if index == 0 || power.rules.area {
            cause.intensity = intensity::of(table, &cause);
        }
        let portion = power.rules.divided.map(|_| (index, within.len()));
        let cause =
            Cause { secondary: index > 0, alone: targets.len() == 1, portion, ..cause.clone() };
        table.log_between(cause.other, id, Fact::Used { name: power.name.clone(), secret: false });
        if power.is_spell {
            let tags = cause.tags.iter().chain([&power.name]).cloned().collect();
            effects::fire(table, id, Trigger::SpellReaches, &Cause { tags, ..Cause::default() })?;
        }
        reached.push(reaches(table, id, within.contains(&id), &cause)?);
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
    match cause.other {
        Some(user) if is_last_use && !is_first_use => _ = dismiss(table, user, &power.name),
        Some(user) if power.rules.recurs => note_targets(table, user, &power.name, targets),
        _ => {}
    }
    finish(table, targets, &power, &cause)
}

/// Plays it on one creature, as part of something else: a hit, or a potion.
pub fn apply(table: &mut Table, id: CreatureId, cause: &Cause) -> Ruling {
    let Some(power) = cause.power.clone() else { return Ok(()) };
    guesses::review(table, cause)?;
    let mut cause = cause.clone();
    choose_form(table, &mut cause)?;
    if !reaches(table, id, true, &cause)? {
        return Ok(());
    }
    play(table, id, &effects_of(&power, true), &cause)?;
    if let Some(user) = cause.other.filter(|_| !power.is_spell && !power.is_played()) {
        leave_to_gm(table, user, &power);
    }
    Ok(())
}

pub(super) fn effects_of(power: &Power, is_first_use: bool) -> Vec<Instant> {
    let rules = power.rules;
    if rules.usual && power.figures.has_effect() {
        return vec![Instant::Printed];
    }
    if !is_first_use && !rules.again.is_empty() {
        return rules.again.clone();
    }
    if !rules.used.is_empty() || (rules.lingers && !rules.again.is_empty()) {
        return [&rules.used[..], &power.figures.then].concat();
    }
    if !power.is_spell {
        return vec![Instant::Printed];
    }
    let begins = rules.lasts.is_some() || !rules.effects.is_empty();
    let fail =
        Vec::from_iter(begins.then_some(Instant::Begin { form: None, lasts: None, points: None }));
    if rules.harmless { fail } else { vec![Instant::unless_saved(Vec::new(), fail)] }
}

fn play(table: &mut Table, id: CreatureId, effects: &[Instant], cause: &Cause) -> Ruling {
    let Some(effects) = &exceptions::meet(table, id, effects, cause)? else { return Ok(()) };
    let mut cause = cause.clone();
    choose_weapon(table, id, &mut cause)?;
    choose_wound(table, id, &mut cause)?;
    cause.posthumous |= cause.power.as_ref().is_some_and(|it| it.is_for_the_dead());
    if let Some(number) = cause.origin.choice.as_ref().and_then(|it| it.parse::<u16>().ok())
        && !cause.rules().choices.is_empty()
    {
        cause.origin.points = number.into();
    }
    if let Some(points) = cause
        .power
        .as_ref()
        .and_then(|it| it.figures.points.clone())
        .filter(|_| cause.until.is_none())
    {
        cause.origin.points = effects::points(table, id, &points, &cause)?;
    }
    let was_dead = table[id].status.dead;
    effects::happen(table, id, effects.iter(), &cause)?;
    let remains = &cause.rules().remains;
    if !remains.is_empty() && !was_dead && table[id].status.dead {
        table.log(id, Fact::Reminder { source: cause.name.clone(), text: remains.clone() });
    }
    Ok(())
}

/// Shows what is left to the GM, and gives the user away if it was invisible.
fn finish(table: &mut Table, targets: &[CreatureId], power: &Power, cause: &Cause) -> Ruling {
    let Some(user) = cause.other.or(targets.first().copied()) else { return Ok(()) };
    if targets.is_empty() {
        table.log(user, Fact::Used { name: power.name.clone(), secret: false });
    }

    leave_to_gm(table, user, power);
    let is_foe = |&id: &CreatureId| table[id].status.side != table[user].status.side;
    if (power.is_spell || !power.rules.harmless)
        && !power.figures.aura
        && targets.iter().any(is_foe)
    {
        effects::fire(table, user, Trigger::HasAttacked, &Cause::default())?;
    }
    Ok(())
}

/// Shows the words of a power that the rules do not wholly play, or says that it has none.
fn leave_to_gm(table: &mut Table, user: CreatureId, power: &Power) {
    let text =
        match power.is_spell {
            // A paragraph may say more than that it works as the spell.
            true if power.as_spell.is_some() && power.figures.text.contains(". ") => {
                &power.figures.text
            }
            true if power.rules.told => &power.rules.note,
            false if !power.is_played() || power.figures.guessed => {
                if power.figures.text.is_empty() { &power.rules.note } else { &power.figures.text }
            }
            _ => "",
        };
    if !text.is_empty() {
        table.log(user, Fact::Reminder { source: power.name.clone(), text: text.to_owned() });
    } else if !power.is_spell && !power.is_played() && !power.is_scripted() {
        table.remark(user, Remark::Undescribed(power.name.clone()));
    }
}
