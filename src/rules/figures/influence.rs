//! Gathers every lasting effect on a creature, each with where it comes from.

use std::fmt;

use super::Figures;
use crate::model::{Ability, Attack, Circumstance, Creature, Effect, Ruleset, Slug, State};
use crate::rules::{anatomy, catalog, torn_asunder};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source<'a> {
    /// A condition, a modifier, a trait or an attack's situation.
    Named(&'a str),
    /// The wound to this part, or its loss.
    Wound(&'a Slug),
    Ability(Ability),
    Drain,
    NegativeLevels,
}

impl fmt::Display for Source<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(name) => f.write_str(name),
            Self::Wound(part) => f.write_str(&part.spoken()),
            Self::Ability(ability) => write!(f, "{ability:?}"),
            Self::Drain => f.write_str("drain"),
            Self::NegativeLevels => f.write_str("negative levels"),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Influence<'a> {
    pub source: Source<'a>,
    pub effect: &'a Effect,
}

impl<'a> Figures<'a> {
    pub fn of(creature: &'a Creature, rules: &'a Ruleset) -> Self {
        let (influences, conditions) = (Vec::new(), Vec::new());
        let mut figures = Self { creature, rules, influences, conditions, state: State::Ok };
        for name in creature.sheet.traits() {
            if let Some(definition) = catalog::TRAITS.get(name) {
                figures.take(Source::Named(name), &definition.effects);
            }
        }
        figures.take_ongoing();
        for (part, effects) in torn_asunder::lasting(creature) {
            figures.take(Source::Wound(part), effects);
        }
        if creature.status.turn.flat_footed && !figures.has_uncanny_dodge() {
            figures.enter("flat-footed", true);
        }
        // The state depends on all of the above, and brings conditions of its own.
        figures.state = figures.derive_state();
        figures.take_state();
        figures
    }

    fn take(&mut self, source: Source<'a>, effects: impl IntoIterator<Item = &'a Effect>) {
        for effect in effects {
            match effect {
                Effect::As(condition) => self.enter(condition, condition == "staggered"),
                Effect::If(circumstance, effects) if self.holds(*circumstance) => {
                    self.take(source, effects);
                }
                effect => self.influences.push(Influence { source, effect }),
            }
        }
    }

    /// A condition counts once, however many things cause it.
    pub(super) fn enter(&mut self, condition: &str, shown: bool) {
        let Some((name, definition)) = catalog::ongoing(condition) else { return };
        if let Some((_, was_shown)) = self.conditions.iter_mut().find(|(known, _)| *known == name) {
            *was_shown |= shown;
            return;
        }
        self.conditions.push((name, shown));
        self.take(Source::Named(name), &definition.effects);
    }

    fn take_ongoing(&mut self) {
        let all = &self.creature.status.ongoing;
        let defined = || {
            let named = all.iter().filter(|ongoing| ongoing.effects.is_none());
            named.filter_map(|ongoing| catalog::ongoing(&ongoing.name))
        };
        for ongoing in all {
            if let Some(effects) = &ongoing.effects {
                self.conditions.push((&ongoing.name, true));
                self.take(Source::Named(&ongoing.name), effects);
            }
        }
        for (name, definition) in defined() {
            if defined().any(|(_, other)| other.replaces.as_ref() == Some(name)) {
                continue;
            }
            let rungs: usize = defined().map(|(other, _)| definition.rungs(other)).sum();
            let escalated = definition.ladder.iter().take(rungs).next_back();
            self.enter(escalated.unwrap_or(name), true);
        }
    }

    pub fn holds(&self, circumstance: Circumstance) -> bool {
        let sheet = &self.creature.sheet;
        match circumstance {
            Circumstance::MovesByTail => anatomy::moves_by_tail(&sheet.body),
            Circumstance::Armed => {
                sheet.attacks.is_empty() || !sheet.attacks.iter().all(Attack::is_natural)
            }
            Circumstance::Conscious => self.is_conscious(),
        }
    }
}
