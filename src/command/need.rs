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
            Self::Fight => turns::fight(encounter).map(drop),
            Self::NoFight => turns::no_fight(encounter),
            Self::Rules(choice, is_in_force) if !is_in_force(&encounter.rules) => {
                refuse(format!("these rules have no {name}: it comes with {choice}"))
            }
            Self::Creature(lack, will_do) if !subjects.iter().any(|it| will_do(encounter, it)) => {
                refuse(format!("{} {lack}", subjects.first().map_or("it", |it| it.name())))
            }
            Self::Either(first, second) if !second.is_met(encounter, subjects) => {
                first.check(name, encounter, subjects)
            }
            _ => Ok(()),
        }
    }

    pub fn is_met(self, encounter: &Encounter, subjects: &[&Creature]) -> bool {
        self.check("", encounter, subjects).is_ok()
    }
}
