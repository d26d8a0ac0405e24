//! Ability scores, and how far their modifiers have moved.

use super::{Derived, Figures, Modifier, Source};
use crate::model::{Ability, Lasting, modifier};
use crate::rules::engine::catalog::{self, Category};

impl<'a> Figures<'a> {
    /// Whether it is a condition, a spell or the like, and no part of the body.
    pub(super) fn passes(&self, source: Source) -> bool {
        let Source::Named(name) = source else { return false };
        let listed = || self.creature.status.ongoing.iter().any(|it| it.name == *name);
        catalog::ongoing(name)
            .map_or_else(listed, |(_, it)| it.tags.iter().all(|it| it != "inborn"))
    }

    /// The score with drain, bonuses and penalties. Ability damage leaves it as it is.
    pub fn score(&self, ability: Ability) -> Option<Derived<'a>> {
        let base = self.creature.sheet.score(ability)?;
        let drain = self.creature.status.ability_drain.get(&ability).map_or(0, |&n| n.min(base));
        let mut score = Derived::new(base).with(Source::Drain, -drain);
        // Wounds and bonds hamper even a body that nothing can weaken.
        let is_shrugged = |it: &Modifier| {
            it.by < 0
                && ability <= Ability::Con
                && self.passes(it.source)
                && !Category::Condition.has(&it.source.key())
                && self.is_immune("physical-ability-damage")
        };
        let stats = [ability.into()];
        let modifiers = self.modifiers(&stats).filter(|it| !is_shrugged(it));
        for (source, by) in Self::stacked(0, modifiers).changes {
            // A penalty never takes a score below 1.
            let room = (score.value() - 1).max(0);
            score = score.with(source, by.max(-room));
        }
        for it in &self.influences {
            if let Lasting::Score(scaled, kept, of) = *it.effect
                && scaled == ability
            {
                let (now, least) = (score.value(), i32::from(kept.min(1)));
                let scaled = now.saturating_mul(kept.into()) / i32::from(of.max(1));
                score = score.with(it.source, scaled.max(now.min(least)) - now);
            }
        }
        Some(score)
    }

    /// How far the ability's modifier is from the one that the sheet's totals were made with.
    pub fn shift(&self, ability: Ability) -> i32 {
        if self.is_plain() {
            return 0;
        }
        let Some(score) = self.score(ability) else { return 0 };
        let damage = self.creature.status.ability_damage.get(&ability).copied().unwrap_or(0);
        // What passes counts for each full 2 points. Drain and wounds change the score itself.
        let (mut lasting, mut gained, mut lost) = (score.base, 0, damage);
        for &(source, by) in &score.changes {
            match by {
                _ if score.value() <= 1 || !self.passes(source) => lasting += by,
                1.. => gained += by,
                _ => lost -= by,
            }
        }
        (modifier(lasting) + gained / 2 - lost / 2).max(modifier(0)) - modifier(score.base)
    }

    pub fn modifier(&self, ability: Ability) -> i32 {
        self.creature.sheet.modifier(ability) + self.shift(ability)
    }
}
