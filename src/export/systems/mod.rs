//! The words of the rule systems that keep their own account of a body.

pub(super) mod old_school;
pub(super) mod opposed;
pub(super) mod vitality;

use super::summary::{Ailment, Listed};
use crate::model::{AttackRoll, Encounter};
use crate::rules::figures::Figures;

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
