//! What a character feels of the things that it is under, without what is behind them.

use std::ptr;

use itertools::Itertools;

use crate::model::{Creature, Lasting, Ongoing, Rating, Ruleset, Slug};
use crate::rules::engine::catalog::{self, Category};
use crate::rules::figures::{Figures, Influence, Source};

/// What a hold or a foe's power leaves behind, and its victim cannot mistake.
const UNMISTAKABLE: [&str; 11] = [
    "attached",
    "burning",
    "encased",
    "engulfed",
    "entrapped",
    "in-dim-light",
    "in-the-dark",
    "in-utter-dark",
    "pinning",
    "swallowed",
    "webbed",
];

/// Class features that the rules have no entry for, so that the GM gives their figures.
const CLASS_FEATURES: [&str; 12] = [
    "arcane-pool",
    "aura-of-courage",
    "bloodrage",
    "cognatogen",
    "defensive-stance",
    "favored-enemy",
    "favored-terrain",
    "inspire-competence",
    "inspire-greatness",
    "inspired-rage",
    "studied-target",
    "wild-shape",
];

/// Whoever is under it knows that, whatever caused it.
pub fn is_evident(name: &str) -> bool {
    Category::Condition.has(name) || UNMISTAKABLE.contains(&name)
}

/// It is a name from the rules. Any other is the GM's invention, and may tell what is behind it.
pub fn is_known(name: &str) -> bool {
    catalog::ongoing(name).is_some()
        || [Category::Feat, Category::Item, Category::Remedy].iter().any(|it| it.has(name))
        || Category::Ability.get(name).is_some_and(|it| it.1.harmless)
        || CLASS_FEATURES.contains(&name)
}

/// The creature's conditions and modifiers, with each secret one reduced to its figures.
pub fn ongoing(figures: &Figures) -> Vec<Ongoing> {
    let mut unnamed = (1..).map(|number| Slug::new(&format!("unknown effect {number}")));
    let felt = figures.creature.status.ongoing.iter().filter_map(|it| {
        if it.secret && Category::Condition.has(&it.name) {
            return Some(Ongoing::named(it.name.clone()));
        }
        if it.secret {
            let shapes = left_by(it, figures);
            let own = figures.influences().iter();
            let own =
                own.filter(|own| ptr::eq(own.origin, it.origin()) || shapes.contains(&own.source));
            let effects = own.filter_map(|own| measured(own, figures)).collect_vec();
            let name = match is_evident(&it.name) {
                true => it.name.clone(),
                false if effects.is_empty() => return None,
                false => unnamed.next()?,
            };
            return Some(Ongoing { effects: Some(effects), ..Ongoing::named(name) });
        }
        if it.name == *"bleed" || is_known(&it.name) {
            return Some(it.clone());
        }
        // Without effects it is a note, and against one foe it changes no figure of the sheet.
        it.effects.as_ref().filter(|effects| !effects.is_empty() && it.origin().vs.is_none())?;
        Some(Ongoing { name: unnamed.next()?, ..it.clone() })
    });
    felt.collect()
}

/// The modifiers that this cause brings with it and that a character could not name, such as a
/// shape.
fn left_by<'a>(cause: &Ongoing, figures: &Figures<'a>) -> Vec<Source<'a>> {
    let mut without = figures.creature.clone();
    without.status.ongoing.retain(|it| it != cause);
    let without = Figures::of(&without, figures.rules);
    let is_left = |source: &Source| match *source {
        Source::Named(name) => cause.name != *name && !without.is(name) && figures.is(name),
        _ => false,
    };
    let sources = figures.influences().iter().map(|it| it.source).filter(is_left);
    sources.filter(|it| !matches!(it, Source::Named(name) if is_evident(name))).collect()
}

/// An effect that shows on a tracker sheet, with no caster level left in its amount.
fn measured(influence: &Influence, figures: &Figures) -> Option<Lasting> {
    let fixed = |amount| figures.measure(amount, influence.origin).into();
    Some(match influence.effect {
        Lasting::Modify(amount, stats) => Lasting::Modify(fixed(amount), stats.clone()),
        Lasting::Bonus(kind, amount, stats) => Lasting::Bonus(*kind, fixed(amount), stats.clone()),
        Lasting::Rated(Rating::TopSpeed, feet) => Lasting::Rated(Rating::TopSpeed, fixed(feet)),
        effect @ (Lasting::Has(_)
        | Lasting::Score(..)
        | Lasting::Slow(..)
        | Lasting::Grow(_)
        | Lasting::Moves(..)
        | Lasting::Bleed(_)) => effect.clone(),
        _ => return None,
    })
}

/// The conditions that it is `really` under, and that went missing with their secret causes.
pub fn missing_conditions(really: &Figures, known: &Creature, rules: &Ruleset) -> Vec<Ongoing> {
    let known = Figures::of(known, rules);
    let missing = really.conditions().filter(|it| is_evident(it) && !known.is(it));
    // With effects of its own, it does not climb a ladder as one more cause of fear would.
    let standing_alone = |name: &Slug| Ongoing {
        effects: catalog::ongoing(name).map(|it| it.1.effects.clone()),
        ..Ongoing::named(name.clone())
    };
    missing.unique().map(standing_alone).collect()
}
