//! The mistakes that effects can hold, in a save or in a rule table.

use super::{ANY, Checked, Flaw, POSITIVE, check_attack, check_figures, ensure, within};
use crate::dice::Dice;
use crate::model::{Attack, AttackKind, Course, Duration, Gauge, Instant, Lasting, Slug};
use crate::rules::engine::attack_notation;
use crate::rules::engine::catalog::{self, AFFLICTIONS, Category};

pub fn check_condition(name: &Slug) -> Checked {
    ensure(name == "chosen" || catalog::ongoing(name).is_some(), &[name], || {
        format!("there is no condition `{name}`")
    })
}

/// Checks each effect, and each that it holds.
fn each<'e>(
    effects: impl IntoIterator<Item = &'e Instant>,
    check: &mut impl FnMut(&'e Instant) -> Checked,
) -> Checked {
    effects
        .into_iter()
        .try_for_each(|effect| check(effect).and_then(|()| each(effect.inner(), check)))
}

pub fn check_lasting<'e>(effects: impl IntoIterator<Item = &'e Lasting>) -> Checked {
    effects.into_iter().try_for_each(|effect| match effect {
        Lasting::Modify(amount, _)
        | Lasting::Bonus(_, amount, _)
        | Lasting::Rated(_, amount)
        | Lasting::Resist(_, amount)
        | Lasting::Reduce(amount, _) => {
            let dice = amount.dice(
                |it| {
                    // Hit points rest on the lasting effects, so those cannot rest on hit points.
                    ensure(it.gauge != Gauge::Hp, &[amount], || {
                        "a lasting effect cannot go by `hp`".into()
                    })
                    .map(|()| 20)
                },
                |_| Some(Dice::d(6)),
            )?;
            ensure(dice.count() == 0, &[amount], || {
                format!("`{amount}` has dice, and a lasting effect rolls none")
            })
        }
        Lasting::Bleed(dice) => within("a bleed's least", POSITIVE, [dice.min()]),
        Lasting::Natural(line) => match attack_notation::read(line, Some(AttackKind::Melee)) {
            Ok(attacks) => attacks.iter().try_for_each(check_attack),
            Err(cause) => ensure(false, &[line], || cause),
        },
        Lasting::As(name) => check_condition(name),
        Lasting::When(_, effects) => check_instant(effects),
        Lasting::If(_, effects) => check_lasting(effects),
        Lasting::Brittle(blunt, edged) => check_figures([*blunt, *edged]),
        Lasting::Moves(_, figure)
        | Lasting::Unhealed(_, figure)
        | Lasting::Covers(figure, _)
        | Lasting::Screens(figure, _) => check_figures([*figure]),
        _ => Ok(()),
    })
}

pub fn check_instant<'e>(effects: impl IntoIterator<Item = &'e Instant>) -> Checked {
    each(effects, &mut |effect| match effect {
        Instant::Gain(name)
        | Instant::For(_, name)
        | Instant::Defy(_, _, name)
        | Instant::Several(_, _, name) => check_condition(name),
        Instant::Under(_, effects) => check_lasting(effects),
        Instant::Infect(name) => {
            ensure(name == "chosen" || AFFLICTIONS.contains_key(name), &[name], || {
                format!("there is no affliction `{name}`")
            })
        }
        Instant::Cast(name, level) => {
            check_figures([*level]).and_then(|()| check_cast(name, &mut Vec::new()))
        }
        Instant::Attack { critical: Some((threat, multiplier)), .. } => check_attack(&Attack {
            threat: Some(*threat),
            multiplier: Some(*multiplier),
            ..Attack::default()
        }),
        _ => Ok(()),
    })
}

/// `casting` holds the spells that have led to this one.
fn check_cast(name: &Slug, casting: &mut Vec<Slug>) -> Checked {
    let spell =
        [Category::Spell, Category::Ability, Category::Remedy].iter().find_map(|it| it.get(name));
    ensure(spell.is_some(), &[name], || format!("there is no spell `{name}`"))?;
    ensure(!casting.contains(name), &[&"Cast"], || format!("`{name}` casts itself without end"))?;
    casting.push(name.clone());
    each(spell.into_iter().flat_map(|(_, it)| &it.used), &mut |effect| match effect {
        Instant::Cast(next, _) => check_cast(next, casting),
        _ => Ok(()),
    })?;
    casting.pop();
    Ok(())
}

/// For the effects that a save holds.
pub fn check_stored(effects: &[Lasting]) -> Checked {
    check_lasting(effects)
        .map_err(|flaw| Flaw { trail: [vec!["effects".into()], flaw.trail].concat(), ..flaw })
}

pub fn check_course(course: &Course) -> Checked {
    within("dc", ANY, [course.dc])?;
    within("times", 1..=Course::MOST_TIMES.into(), course.times.map(i32::from))?;
    // Otherwise a long wait could be millions of saves.
    ensure(course.times.is_some() || course.every >= Duration::DAY, &[&"every"], || {
        "an affliction that strikes more than once a day needs a limit: give `times`".into()
    })?;
    check_instant(course.effects.iter().chain(&course.later))
}
