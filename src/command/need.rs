//! What must be so for a verb or a flag to be available.

use crate::model::{Creature, Encounter, Ruleset};
use crate::rules::combat::turns;
use crate::rules::{Ruling, refuse};

/// A menu lists verbs in the order of these, from the most particular.
#[derive(Clone, Copy, strum::EnumDiscriminants)]
#[strum_discriminants(name(Rank), derive(PartialOrd, Ord))]
pub enum Need {
    /// What is said of a creature that will not do ("holds nobody"), and whether this one will.
    Creature(&'static str, fn(&Encounter, &Creature) -> bool),
    /// When neither is met, the refusal is the first one's.
    Either(&'static Need, &'static Need),
    /// A choice of the rules, as the `option` command spells it, and whether it is in force.
    Rules(&'static str, fn(&Ruleset) -> bool),
    Fight,
    Nothing,
    NoFight,
}

impl Need {
    /// Refuses the verb or flag of this `name`, unless it is met for one of the `subjects`.
    pub fn check(self, name: &str, encounter: &Encounter, subjects: &[&Creature]) -> Ruling {
        match self {
            _ if self.is_met(encounter, subjects) => Ok(()),
            Self::Nothing => Ok(()),
            Self::Fight => turns::fight(encounter).map(drop),
            Self::NoFight => turns::no_fight(encounter),
            Self::Rules(choice, _) => {
                refuse(format!("these rules have no {name}: it comes with {choice}"))
            }
            Self::Creature(lack, _) => {
                refuse(format!("{} {lack}", subjects.first().map_or("it", |it| it.name())))
            }
            Self::Either(first, _) => first.check(name, encounter, subjects),
        }
    }

    /// Every frame asks this for each hint, so it words no refusal.
    pub fn is_met(self, encounter: &Encounter, subjects: &[&Creature]) -> bool {
        match self {
            Self::Creature(_, will_do) => subjects.iter().any(|it| will_do(encounter, it)),
            Self::Either(first, second) => {
                first.is_met(encounter, subjects) || second.is_met(encounter, subjects)
            }
            Self::Rules(_, is_in_force) => is_in_force(&encounter.rules),
            Self::Fight => encounter.fight.is_some(),
            Self::Nothing => true,
            Self::NoFight => encounter.fight.is_none(),
        }
    }
}
