//! The words of the rule systems that keep their own account of a body.

pub(super) mod old_school;
pub(super) mod opposed;
pub(super) mod vitality;

use super::capitalized;
use super::effects::phrases;
use super::recovery::Ailing;
use super::summary::{Ailment, Listed};
use crate::model::{Attack, AttackRoll, Encounter, PartKind, Wielded};
use crate::rules::choices::fumbles::Mishap;
use crate::rules::figures::Figures;
use crate::rules::healing::prognosis::Prognosis;
use crate::rules::old_school::{charts, strikes};
use crate::rules::opposed::parts;
use crate::rules::vitality::misses::MISHAPS;

/// What each has recorded, whether or not it is the one in force.
pub(super) fn ailments(encounter: &Encounter, figures: &Figures) -> Vec<Ailment> {
    let own = [
        vitality::ailments(figures),
        opposed::ailments(encounter, figures.creature),
        old_school::ailments(figures),
    ];
    own.into_iter().flatten().collect()
}

/// Puts Pathfinder's figures in the terms of the attack roll in force.
pub(super) fn restate<'a>(figures: &Figures<'a>, listed: &mut Vec<Listed<'a>>) {
    match figures.rules.attack_roll {
        AttackRoll::D20 | AttackRoll::OpenEnded => {}
        AttackRoll::Opposed => opposed::restate(figures, listed),
        AttackRoll::Thac0 => old_school::restate(figures, listed),
    }
}

/// What rest is working on besides hit points, and what it cannot mend.
pub(super) fn ailing(prognosis: &Prognosis) -> Vec<Ailing> {
    let creature = prognosis.figures.creature;
    let points = Some(creature.status.vitality.wound_points).filter(|&it| it > 0);
    let points = points.map(|it| (format!("{it} Wound Points"), prognosis.wound_points()));
    let parts = parts::harmed(creature)
        .into_iter()
        .map(|part| (part.name, parts::severed(creature, part.name).is_some()));
    let strikes = creature.status.strikes.iter().map(|it| (&it.location, it.permanent));
    let places = parts.chain(strikes).map(|(place, lasts)| {
        let what =
            format!("{} {}", capitalized(&place.spoken()), if lasts { "maimed" } else { "hurt" });
        (what, prognosis.hit_points().filter(|_| !lasts))
    });
    points.into_iter().chain(places).map(|(what, ends)| Ailing { what, ends }).collect()
}

/// Their charts, for the reference: each one's name, and its lines.
pub(super) fn charts() -> [(&'static str, Vec<String>); 4] {
    let faces = |mishaps: Vec<&Mishap>| {
        let line = |(face, (what, effects)): (usize, &Mishap)| match &effects[..] {
            [] => format!("{face}: {what}"),
            _ => format!("{face}: {what} ({})", phrases(effects)),
        };
        (1..).zip(mishaps).map(line).collect()
    };
    let bite = Attack { wielded: Wielded::Natural(PartKind::Head), ..Attack::default() };
    let places = (1..).zip(strikes::LOCATIONS.iter());
    [
        ("vitality-misses", faces(MISHAPS.iter().collect())),
        ("armed-misses", faces(charts::mishaps(None))),
        ("unarmed-misses", faces(charts::mishaps(Some(&bite)))),
        (
            "strikes",
            places
                .map(|(face, it)| format!("{face}: {}, {}", it.name.spoken(), phrases(&it.effects)))
                .collect(),
        ),
    ]
}
