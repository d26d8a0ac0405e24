//! Gathers every lasting effect on a creature, each with where it comes from.

use std::fmt;

use super::{Figures, Guard};
use crate::model::{
    Ability, Attack, AttackKind, Circumstance, Creature, Figure, Lasting, Ruleset, Slug, State,
};
use crate::rules::engine::anatomy::{self, Anatomy};
use crate::rules::engine::catalog::{self, Category};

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

impl Source<'_> {
    /// What the rules and the log know it by.
    pub fn key(self) -> Slug {
        match self {
            Self::Named(name) => Slug::new(name),
            Self::Wound(part) => part.clone(),
            Self::Ability(ability) => Slug::new(ability.into()),
            Self::Drain => Slug::new("drain"),
            Self::NegativeLevels => Slug::new("negative-levels"),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Influence<'a> {
    pub source: Source<'a>,
    pub effect: &'a Lasting,
}

impl<'a> Figures<'a> {
    pub fn of(creature: &'a Creature, rules: &'a Ruleset) -> Self {
        Self::facing(creature, rules, None, None)
    }

    /// Its figures while it makes an attack, or against one foe.
    pub fn facing(
        creature: &'a Creature,
        rules: &'a Ruleset,
        weapon: Option<&'a Attack>,
        foe: Option<&'a Creature>,
    ) -> Self {
        Self::gathered(creature, rules, weapon, foe, &[])
    }

    /// Its figures for a save against something with these tags.
    pub fn against(
        creature: &'a Creature,
        rules: &'a Ruleset,
        foe: Option<&'a Creature>,
        tags: &'a [Slug],
    ) -> Self {
        Self::gathered(creature, rules, None, foe, tags)
    }

    fn gathered(
        creature: &'a Creature,
        rules: &'a Ruleset,
        weapon: Option<&'a Attack>,
        foe: Option<&'a Creature>,
        against: &'a [Slug],
    ) -> Self {
        let (influences, conditions, sheet) = (Vec::new(), Vec::new(), &*creature.sheet);
        let mut figures = Self {
            creature,
            rules,
            weapon,
            foe,
            against,
            influences,
            conditions,
            state: State::Ok,
        };
        for (name, definition) in sheet.traits().filter_map(|name| Category::Trait.get(name)) {
            figures.take(Source::Named(name), &definition.effects);
        }
        let features = sheet.features.iter().filter_map(|name| catalog::feature(name));
        let gear = sheet.gear.iter().filter_map(|name| catalog::gear(name));
        let wielded = weapon.into_iter().flat_map(|attack| catalog::of_attack(sheet, attack));
        for (name, definition) in features.filter(|(_, it)| !it.chosen).chain(gear).chain(wielded) {
            figures.take(Source::Named(name), &definition.effects);
        }
        figures.take_ongoing();
        Ruleset::HARMS.iter().for_each(|harm| harm.influence(&mut figures));
        for (part, worn) in &creature.status.prosthetics {
            figures.take(
                Source::Wound(creature.part_at(part)),
                Category::Prosthetic.get(worn).into_iter().flat_map(|it| &it.1.effects),
            );
        }
        if creature.status.turn.flat_footed && !figures.is_never_caught() {
            figures.enter("flat-footed", true);
        }
        // The state depends on all of the above, and brings conditions of its own.
        figures.state = figures.derive_state();
        figures.take_state();
        figures
    }

    pub fn take(&mut self, source: Source<'a>, effects: impl IntoIterator<Item = &'a Lasting>) {
        for effect in effects {
            match effect {
                Lasting::As(condition) => self.enter(condition, condition == "staggered"),
                Lasting::If(circumstance, effects) if self.holds(circumstance, self.weapon) => {
                    self.take(source, effects)
                }
                Lasting::If(..) => {}
                effect => self.influences.push(Influence { source, effect }),
            }
        }
    }

    /// A condition counts once, however many things cause it.
    pub fn enter(&mut self, condition: &str, shown: bool) {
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
        // A condition can be there a hundred times over, so each is weighed against the kinds.
        let mut kinds: Vec<(catalog::Entry, usize)> = Vec::new();
        for entry in defined() {
            match kinds.iter_mut().find(|(known, _)| known.0 == entry.0) {
                Some((_, count)) => *count += 1,
                None => kinds.push((entry, 1)),
            }
        }
        for (name, definition) in defined() {
            if kinds.iter().any(|((_, other), _)| other.replaces.as_ref() == Some(name)) {
                continue;
            }
            if definition.stacks && self.is(name) {
                self.take(Source::Named(name), &definition.effects);
                continue;
            }
            let rungs: usize =
                kinds.iter().map(|((other, _), count)| definition.rungs(other) * count).sum();
            let escalated = definition.ladder.iter().take(rungs).next_back();
            self.enter(escalated.unwrap_or(name), true);
        }
    }

    /// Whether this is so, of an attack that need not be its own.
    pub fn holds(&self, circumstance: &Circumstance, attack: Option<&Attack>) -> bool {
        let sheet = &self.creature.sheet;
        match circumstance {
            Circumstance::Not(inner) => !self.holds(inner, attack),
            Circumstance::Other(inner) => {
                self.foe.is_some_and(|foe| Figures::of(foe, self.rules).holds(inner, attack))
            }
            Circumstance::With(name) => attack.is_some_and(|it| catalog::is_called(it, name)),
            Circumstance::Against(tag) => self.against.contains(tag),
            // Only an effect that follows a check can tell.
            Circumstance::MadeBy(_) => false,
            Circumstance::Conscious => self.is_conscious(),
            Circumstance::Living => self.has_con(),
            Circumstance::HasPart(kind) => {
                Anatomy::of(&sheet.body).parts.iter().any(|it| it.kind == *kind)
            }
            Circumstance::Immune(to) => self.is_immune(to),
            Circumstance::Bleeding => self.is_bleeding(),
            Circumstance::MovesByTail => anatomy::moves_by_tail(&sheet.body),
            Circumstance::Armed => {
                sheet.attacks.is_empty() || !sheet.attacks.iter().all(Attack::is_natural)
            }
            Circumstance::Unarmored => {
                let ac = |touch| self.ac(Guard { touch, ..Guard::default() }).value();
                self.worn_armor() == 0 && ac(false) <= ac(true)
            }
            Circumstance::Armor(least) => self.worn_armor() >= *least,
            Circumstance::SizeAtMost(size) => sheet.size <= *size,
            Circumstance::Outranked => self
                .foe
                .is_none_or(|foe| sheet.figure(Figure::Level) < foe.sheet.figure(Figure::Level)),
            Circumstance::Shooting => attack.is_some_and(|it| it.kind == AttackKind::Ranged),
            Circumstance::Wielding => attack.is_some_and(|it| !it.is_natural()),
            Circumstance::Solid => attack
                .is_some_and(|it| it.types.is_empty() && !it.touch || it.wounds_as().is_some()),
            Circumstance::Wounds => self.rules.criticals().goes_by_margin(),
        }
    }
}
