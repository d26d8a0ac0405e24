//! What a spell or a special does to those who are named: who is passed over, and then its effects.

use std::rc::Rc;

use itertools::Itertools;

use super::imbuing::choose_weapon;
use super::{Power, class_features, exceptions, guesses, intensity, reach, resistance, turning};
use crate::model::{
    Ability, Attack, Circumstance, CreatureId, Decision, Duration, Fact, Instant, Label, Ongoing,
    Origin, Remark, Slug, Span, Trigger, Ward,
};
use crate::rules::combat::effects::{self, Cause, Verdict};
use crate::rules::combat::{afflictions, checks, conditions, timers, unknowns};
use crate::rules::engine::catalog::{Category, Entry};
use crate::rules::engine::{Ruling, Table, refuse};
use crate::rules::figures::Figures;

/// How often, in percent, what does no damage fails against the incorporeal.
const INCORPOREAL: i32 = 50;

/// Asks which form the power of `cause` takes, unless it has only one or that is settled.
pub fn choose_form(table: &mut Table, cause: &mut Cause) -> Ruling {
    let forms = cause.power.as_ref().map_or(&[][..], |it| &it.rules.choices);
    if cause.origin.choice.is_none() && !forms.is_empty() && cause.rules().either.is_none() {
        let index = table
            .choose(Decision::Form(cause.name.clone()), forms.iter().map(Slug::spoken).collect())?;
        cause.origin.choice = Some(forms[index].clone());
    }
    Ok(())
}

/// Plays the power of `cause` on each of `targets`. One roll of damage serves them all.
pub fn activate(table: &mut Table, targets: &[CreatureId], cause: &Cause) -> Ruling {
    let Some(power) = cause.power.clone() else { return Ok(()) };
    guesses::review(table, cause)?;
    let mut cause = Cause { shared: Some(Default::default()), ..cause.clone() };
    if !(power.rules.rechooses && targets.is_empty()) {
        choose_form(table, &mut cause)?;
    }
    let is_first_use = cause.until.is_none();
    if let Some(user) =
        cause.other.filter(|_| is_first_use && (power.rules.lingers || targets.is_empty()))
    {
        linger(table, user, &mut cause)?;
        if !power.rules.harmless && !targets.is_empty() {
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
        let cause = Cause { secondary: index > 0, alone: targets.len() == 1, ..cause.clone() };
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
        match power.figures.text.clone() {
            text if text.is_empty() => table.remark(user, Remark::Undescribed(power.name.clone())),
            text => table.log(user, Fact::Reminder { source: power.name.clone(), text }),
        }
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
    effects::happen(table, id, effects.iter(), &cause).map(drop)
}

/// Settles which injury a remedy goes on, where its entry needs one.
fn choose_wound(table: &mut Table, id: CreatureId, cause: &mut Cause) -> Ruling {
    let Some(fits) = &cause.rules().wound else { return Ok(()) };
    let places = table[id].injuries().map(|it| it.0.clone()).unique();
    let suits = |part: &Slug| {
        cause.part.as_ref().is_none_or(|it| it == part)
            && effects::holds(
                table,
                id,
                fits,
                &Cause { part: Some(part.clone()), ..Cause::default() },
            )
    };
    let mut places = places.filter(suits).collect_vec();
    let index = match places.len() {
        0 => {
            return refuse(format!(
                "{} has no wound that {} can help",
                table[id].name(),
                cause.name
            ));
        }
        1 => 0,
        _ => table.choose(
            Decision::Form(cause.name.clone()),
            places.iter().map(Slug::spoken).collect(),
        )?,
    };
    cause.part = Some(places.swap_remove(index));
    Ok(())
}

/// The immunity or the like that keeps the power off a creature, as the log would tell it.
pub(super) fn shield(table: &Table, id: CreatureId, power: &Power, cause: &Cause) -> Option<Fact> {
    let (user, name) = (cause.other.map(|it| &table[it]), power.name.clone());
    let figures = Figures::against(&table[id], &table.encounter.rules, user, &cause.tags);
    let is_warded = |it: &Ward| it.name == name && Some(it.from) == cause.origin.from;
    let limits = power.rules.only.iter().chain(&power.figures.only);
    let mut limits = limits.flat_map(|it| match it {
        Circumstance::All(all) => &all[..],
        one => std::slice::from_ref(one),
    });
    let own = Some(&name).filter(|_| !power.rules.ignores_immunity);
    let waits =
        power.figures.course.as_ref().is_some_and(|it| afflictions::is_delayed(table, id, it.kind));
    if let Some(to) = figures.immunity_among(cause.tags.iter().chain(own)).filter(|_| !waits) {
        Some(Fact::Immune { to: to.clone() })
    } else if scatters(&figures, power, cause) {
        Some(Fact::Immune { to: "spells-that-pick-their-targets".into() })
    } else if table[id].status.wards.iter().any(is_warded) {
        Some(Fact::Warded { from: name })
    } else {
        let unmet = limits.find(|it| !effects::holds(table, id, it, cause));
        unmet.map(|it| Fact::Unsuited { to: name, needs: it.clone() })
    }
}

/// Whether it is a spell for so many creatures, which is lost on a swarm that has no one mind.
fn scatters(target: &Figures, power: &Power, cause: &Cause) -> bool {
    let has_mind = target.creature.sheet.scores.get(&Ability::Int).is_some_and(Option::is_some);
    let picks = !power.rules.area && !power.rules.harmless && Category::Spell.has(&power.name);
    power.is_spell
        && picks
        && target.is_swarm()
        && !(has_mind && cause.tags.iter().any(|it| it == "mind-affecting"))
}

/// How often, in percent, the power passes through the creature: one that does no damage may,
/// where a corporeal user turns it on the incorporeal.
pub(super) fn passes_through(table: &Table, id: CreatureId, power: &Power, cause: &Cause) -> i32 {
    let is_ghost = |id: CreatureId| table.figures(id).is("incorporeal");
    let harms = || {
        !power.figures.damage.is_empty()
            || power.rules.used.iter().any(|it| it.harms() || it.attacks())
    };
    let is_spared = || {
        power.rules.harmless
            || cause.attack.is_some()
            || cause.tags.iter().any(|it| it == "force" || it == "channel")
            || cause.other.is_some_and(is_ghost)
    };
    if is_ghost(id) && !harms() && !is_spared() { INCORPOREAL } else { 0 }
}

/// Whether the power gets as far as its attack roll or its save. The log says why not.
fn reaches(table: &mut Table, id: CreatureId, is_within: bool, cause: &Cause) -> Ruling<bool> {
    let Some(power) = &cause.power else { return Ok(true) };
    for limit in power.rules.only.iter().chain(&power.figures.only) {
        effects::prepare(table, id, limit, cause)?;
    }
    if !power.rules.harmless && cause.other != Some(id) {
        cause.other.map_or(Ok(()), |by| unknowns::need_alignment_for(table, by, id, None))?;
        unknowns::need_features(table, id, &cause.tags.iter().map(|it| &**it).collect_vec())?;
    }
    let spared = (!is_within).then(|| Fact::Unaffected { by: power.name.clone() });
    if let Some(fact) = shield(table, id, power, cause).or(spared) {
        table.log(id, fact);
        return Ok(false);
    }
    let is_aimed = power.is_spell && !power.rules.area && !power.rules.harmless;
    if is_aimed
        && cause.other.is_some_and(|it| it != id)
        && !power.rules.used.iter().any(Instant::attacks)
    {
        let aimed = Cause { other: cause.other, ..Cause::default() };
        if effects::fire(table, id, Trigger::Bespelled, &aimed)? == Verdict::Deflected {
            return Ok(false);
        }
    }
    let chance = passes_through(table, id, power, cause);
    if checks::holds_by_chance(table, id, "magic-passes-through", chance)? {
        return Ok(false);
    }
    // A shadow has met spell resistance already, as the illusion that it is.
    Ok(!power.is_spell || cause.share.is_some() || resistance::overcomes(table, id, power, cause)?)
}

/// Starts the timer of a power that is on nobody, or that its user can turn on others later.
pub fn linger(table: &mut Table, user: CreatureId, cause: &mut Cause) -> Ruling {
    let Some(power) = cause.power.clone().filter(|it| it.is_spell && it.figures.lasts.is_some())
    else {
        return Ok(());
    };
    let time = effects::time(table, user, &Span::Remainder, Label::Duration, cause)?;
    let points = power.figures.points.as_ref().map(|it| effects::points(table, user, it, cause));
    let origin = Origin {
        lingers: true,
        choice: cause.origin.choice.clone().filter(|_| !power.rules.rechooses),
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

/// Takes a point of a lingering spell for each target, or one for an area, if it counts any.
pub(super) fn spend_charges(table: &mut Table, user: CreatureId, power: &Power, targets: usize) {
    let has_charges =
        |it: &Ongoing| it.name == power.name && it.origin().lingers && it.origin().points > 0;
    if let Some(index) = table[user].status.ongoing.iter().rposition(has_charges) {
        conditions::draw_on(table, user, index, if power.rules.area { 1 } else { targets as i32 });
    }
}

/// Shows what is left to the GM, and gives the user away if it was invisible.
fn finish(table: &mut Table, targets: &[CreatureId], power: &Power, cause: &Cause) -> Ruling {
    let Some(user) = cause.other.or(targets.first().copied()) else { return Ok(()) };
    if targets.is_empty() {
        table.log(user, Fact::Used { name: power.name.clone(), secret: false });
    }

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
    let is_foe = |&id: &CreatureId| table[id].status.side != table[user].status.side;
    if (power.is_spell || !power.rules.harmless)
        && !power.figures.aura
        && targets.iter().any(is_foe)
    {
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
    let mut cause = Cause { other: origin.from, origin, ..Cause::default() };
    cause = cause.playing(power.clone(), cause.origin.from, cause.origin.level, entry.1.least_dc());
    choose_form(table, &mut cause)?;
    choose_weapon(table, id, &mut cause)?;
    table.aiming((entry.0, None), |table| {
        class_features::need_scores_for(table, id, &entry.1.effects)
    })?;
    if let Some(points) = &power.figures.points {
        cause.origin.points = effects::points(table, id, points, &cause)?;
    }
    let new = Ongoing { secret: false, ..cause.ongoing(entry.0, &table.encounter) };
    let is_same = |old: &Ongoing| {
        old.name == new.name
            && old.origin().from.is_none_or(|it| Some(it) == new.origin().from)
            && (old.origin().vs, &old.origin().choice) == (new.origin().vs, &new.origin().choice)
    };
    if !entry.1.stacks {
        table.status(id).ongoing.retain(|old| !is_same(old));
    }
    conditions::impose(table, id, new, time);
    Ok(())
}
