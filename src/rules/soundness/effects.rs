//! The mistakes that effects can hold, in a save or in a rule table.

use super::sheet::check_attack;
use super::{ANY, Checked, POSITIVE, ensure, within};
use crate::dice::LARGEST_FIGURE;
use crate::model::{Amount, Dc, Effect, Remedy, Slug};
use crate::rules::catalog::{self, SPELLS};
use crate::rules::healing::afflictions::MALADIES;

/// The effects that this one holds.
fn inner(effect: &Effect) -> Vec<&Effect> {
    match effect {
        Effect::EachTurn(effects)
        | Effect::When(_, effects)
        | Effect::If(_, effects)
        | Effect::With(_, effects)
        | Effect::Check { fail: effects, .. }
        | Effect::Foe(effects)
        | Effect::Ally(effects)
        | Effect::Maneuver(effects) => effects.iter().collect(),
        Effect::Contest { pass, fail, .. } => pass.iter().chain(fail).collect(),
        Effect::Chance(bands) => bands.iter().flat_map(|(_, effects)| effects).collect(),
        Effect::Graded(_, grades) => grades.iter().flat_map(|(_, effects)| effects).collect(),
        _ => Vec::new(),
    }
}

/// Checks each effect, and each that it holds.
fn each<'e>(
    effects: impl IntoIterator<Item = &'e Effect>,
    check: &mut impl FnMut(&'e Effect) -> Checked,
) -> Checked {
    effects
        .into_iter()
        .try_for_each(|effect| check(effect).and_then(|()| each(inner(effect), check)))
}

pub fn check_condition(name: &Slug) -> Checked {
    ensure(catalog::ongoing(name).is_some(), &[name], || format!("there is no condition `{name}`"))
}

/// For the effects that a save holds.
pub fn check_effects(effects: &[Effect]) -> Checked {
    each(effects, &mut |effect| match effect {
        Effect::Modify(by, _)
        | Effect::Bonus(_, by, _)
        | Effect::Skills(by, _)
        | Effect::SkillBonus(_, by, _) => within("effects", ANY, [*by]),
        Effect::Bleed(dice) => within("a bleed's least", POSITIVE, [dice.min()]),
        Effect::As(name) | Effect::Gain(name) | Effect::For(_, name) => check_condition(name)
            .map_err(|mut flaw| {
                flaw.trail.insert(0, "effects".into());
                flaw
            }),
        // Nested by hand, these could multiply a command's work without bound.
        Effect::When(..)
        | Effect::With(..)
        | Effect::Foe(_)
        | Effect::Ally(_)
        | Effect::Contest { .. }
        | Effect::Graded(..)
        | Effect::Maneuver(_)
        | Effect::Volley(..)
        | Effect::Ray(..)
        | Effect::Several(..)
        | Effect::Suit(_)
        | Effect::Covers(..)
        | Effect::Screens(..)
        | Effect::Reduces(_)
        | Effect::StartBleed(_)
        | Effect::AddBleed(_)
        | Effect::Critical(..)
        | Effect::Remedy(_)
        | Effect::Mends(_) => ensure(false, &[&"effects"], || {
            "that effect belongs to the rule tables: name a condition, a feature or gear that has it".into()
        }),
        _ => Ok(()),
    })
}

/// For the effects of a rule table, which may be of any kind.
pub fn check_stated<'e>(effects: impl IntoIterator<Item = &'e Effect>) -> Checked {
    each(effects, &mut |effect| {
        check_figures(figures(effect))?;
        match effect {
            Effect::As(name)
            | Effect::Gain(name)
            | Effect::For(_, name)
            | Effect::Several(_, _, name)
            | Effect::Remedy(Remedy::Borrow(_, _, name)) => check_condition(name),
            Effect::Remedy(Remedy::Infect(name)) => {
                ensure(MALADIES.contains_key(name), &[name], || {
                    format!("there is no affliction `{name}`")
                })
            }
            Effect::Remedy(Remedy::Cast(name, _)) => check_cast(name, &mut Vec::new()),
            Effect::Volley(_, attack) | Effect::Ray(attack, _) => check_attack(attack),
            _ => Ok(()),
        }
    })
}

/// `casting` holds the spells that have led to this one.
fn check_cast(name: &Slug, casting: &mut Vec<Slug>) -> Checked {
    let spell = SPELLS.get(name);
    ensure(spell.is_some(), &[name], || format!("there is no spell `{name}`"))?;
    ensure(!casting.contains(name), &[&"Cast"], || format!("`{name}` casts itself without end"))?;
    casting.push(name.clone());
    each(spell.into_iter().flat_map(|it| &it.used), &mut |effect| match effect {
        Effect::Remedy(Remedy::Cast(next, _)) => check_cast(next, casting),
        _ => Ok(()),
    })?;
    casting.pop();
    Ok(())
}

pub fn check_figures(figures: impl IntoIterator<Item = i32>) -> Checked {
    figures.into_iter().try_for_each(|figure| {
        ensure(ANY.contains(&figure), &[&figure], || {
            format!("{figure} is over the limit of {LARGEST_FIGURE}")
        })
    })
}

/// The effect's own figures that are wide enough to overflow a sum.
fn figures(effect: &Effect) -> Vec<i32> {
    match effect {
        Effect::Modify(figure, _)
        | Effect::Bonus(_, figure, _)
        | Effect::Skills(figure, _)
        | Effect::SkillBonus(_, figure, _)
        | Effect::Mends(figure)
        | Effect::Suit(figure)
        | Effect::Covers(figure, _)
        | Effect::Screens(figure, _)
        | Effect::Reduces(figure)
        | Effect::StartBleed(figure)
        | Effect::AddBleed(figure)
        | Effect::Check { dc: figure, .. }
        | Effect::Contest { dc: Dc::Fixed(figure), .. }
        | Effect::Remedy(Remedy::Temporary(figure, _) | Remedy::Cast(_, figure)) => vec![*figure],
        Effect::Brittle(blunt, edged) => vec![*blunt, *edged],
        Effect::Graded(_, grades) => grades.iter().map(|(dc, _)| *dc).collect(),
        Effect::Remedy(Remedy::Cure(usual, closing)) => {
            closing.iter().chain([usual]).flat_map(figures_of).collect()
        }
        Effect::Remedy(
            Remedy::Restore(amount) | Remedy::Knit(amount) | Remedy::KnitBone(Some(amount)),
        ) => figures_of(amount),
        _ => Vec::new(),
    }
}

fn figures_of(amount: &Amount) -> Vec<i32> {
    match *amount {
        Amount::PlusLevel(_, figure) | Amount::ConPerHitDie(figure) => vec![figure],
        Amount::PerLevel(each, cap) => vec![each, cap],
        Amount::Roll(_) | Amount::PerHitDie(_) | Amount::Modifier(_) => Vec::new(),
    }
}
