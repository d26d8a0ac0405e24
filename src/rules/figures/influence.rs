//! Gathers every lasting effect on a creature, each with where it comes from.

use std::fmt;
use std::sync::LazyLock;

use super::innate::Innate;
use super::{Figures, Occasion};
use crate::model::{
    Ability, Attack, Circumstance, Creature, Lasting, Ongoing, Origin, Ruleset, Slug, State,
};
use crate::rules::engine::catalog::{self, Category, Definition};

static WEAKEST: LazyLock<Origin> = LazyLock::new(|| Origin { level: 1, ..Origin::default() });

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
    pub origin: &'a Origin,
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

    /// The same creature's figures with this attack in hand.
    #[must_use]
    pub fn wielding(&self, weapon: &'a Attack) -> Self {
        Self::facing(self.creature, self.rules, Some(weapon), self.foe)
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

    /// Its figures with an attack, against a foe and for these tags, all at once.
    pub fn gathered(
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
            constant_bonuses: Vec::new(),
            postponed: Some(Vec::new()),
            state: State::Ok,
        };
        if figures.is_aloof() {
            return figures;
        }
        let innate = Innate::of(&creature.sheet);
        let wielded = weapon.into_iter().flat_map(|attack| catalog::of_attack(sheet, attack));
        for (name, definition) in innate.named.iter().copied().chain(wielded) {
            figures.take(Source::Named(name), &definition.effects);
        }
        figures.take_specials(&innate);
        let postponed = figures.postponed.take().unwrap_or_default();
        figures.take_ongoing();
        figures.take_holds();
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
        for Influence { source, effect, origin } in postponed {
            figures.take_from(source, origin, [effect]);
        }
        // The state depends on all of the above, and brings conditions of its own.
        figures.state = figures.derive_state();
        figures.take_state();
        figures
    }

    pub fn take(&mut self, source: Source<'a>, effects: impl IntoIterator<Item = &'a Lasting>) {
        self.take_from(source, Origin::NONE, effects);
    }

    pub(super) fn take_from(
        &mut self,
        source: Source<'a>,
        origin: &'a Origin,
        effects: impl IntoIterator<Item = &'a Lasting>,
    ) {
        let occasion = Occasion { attack: self.weapon, ..Occasion::of(origin) };
        for effect in effects {
            match effect {
                Lasting::As(condition) if origin.source.is_empty() => {
                    self.enter(condition, matches!(&**condition, "staggered" | "invisible"))
                }
                // Whether it is immune is not known until all else has been gathered.
                Lasting::As(_) => self.influences.push(Influence { source, effect, origin }),
                Lasting::If(circumstance, _)
                    if let Some(postponed) = &mut self.postponed
                        && asks_of_conditions(circumstance) =>
                {
                    postponed.push(Influence { source, effect, origin })
                }
                Lasting::If(circumstance, effects) if self.holds(circumstance, &occasion) => {
                    self.take_from(source, origin, effects)
                }
                Lasting::If(..) => {}
                effect => self.influences.push(Influence { source, effect, origin }),
            }
        }
    }

    fn take_specials(&mut self, innate: &Innate) {
        for &(index, entry) in &innate.specials {
            self.take(Source::Named(&self.creature.sheet.specials[index].name), &entry.effects);
        }
        innate
            .constant_spells
            .iter()
            .for_each(|&(spell, origin)| self.take_constant(spell, origin));
    }

    fn take_holds(&mut self) {
        let status = &self.creature.status;
        let ends =
            status.holding.iter().map(|it| (it, 0)).chain(status.held_by.iter().map(|it| (it, 1)));
        let all = ends.flat_map(|(hold, end)| hold.grip.conditions()[end]);
        let is_pinned = all.clone().any(|it| *it == "pinned") || self.is("pinned");
        all.filter(|it| !is_pinned || **it != "grappled").for_each(|it| self.enter(it, true));
        status.held_by.iter().flat_map(|it| &it.leaves).for_each(|it| self.enter(it, true));
    }

    /// Takes what a spell, a special or a class feature does. One that is there twice counts once,
    /// at its strongest, but each of the two still has its own saves and triggers.
    fn take_cast(&mut self, name: &'a Slug, definition: &'a Definition, origin: &'a Origin) {
        let (known, is_repeat) = (self.influences.len(), self.is(name));
        if !is_repeat {
            self.conditions.push((name, true));
        }
        if origin.lingers || origin.vs.is_some_and(|vs| self.foe.is_none_or(|foe| foe.id != vs)) {
            return;
        }
        if self.creature.sheet.printed_with.contains(name) {
            self.take_unprinted(Source::Named(name), origin, &definition.effects, false);
        } else {
            self.take_from(Source::Named(name), origin, &definition.effects);
        }
        if !is_repeat || definition.stacks {
            return;
        }
        for new in self.influences.split_off(known) {
            let is_twin = |old: &&mut Influence| {
                std::ptr::eq(old.effect, new.effect)
                    && match new.effect {
                        Lasting::When(..) => false,
                        Lasting::Resist(..) | Lasting::As(_) | Lasting::Immune(_) => {
                            old.origin.choice == origin.choice
                        }
                        _ => true,
                    }
            };
            let strength = |it: &Origin| (it.points, it.level);
            match self.influences.iter_mut().find(is_twin) {
                Some(old) if strength(old.origin) < strength(origin) => *old = new,
                Some(_) => {}
                None => self.influences.push(new),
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
        // A save of format 1 has spells and class features without a level, at their weakest.
        let has_level = Category::Modifier.has(name) || definition.level > 0;
        let origin = if has_level { &*WEAKEST } else { Origin::NONE };
        self.take_from(Source::Named(name), origin, &definition.effects);
    }

    /// The conditions that it is under, and that do nothing for now.
    pub fn suppressed(&self) -> Vec<&'a Ongoing> {
        let all = &self.creature.status.ongoing;
        let mut working = unsuppressed(all).into_iter().peekable();
        all.iter().filter(|&it| working.next_if(|&own| std::ptr::eq(own, it)).is_none()).collect()
    }

    fn take_ongoing(&mut self) {
        let all = &unsuppressed(&self.creature.status.ongoing);
        let is_cast = |it: &Ongoing| it.origin.is_some() && !Category::Condition.has(&it.name);
        let defined = || {
            let named = all.iter().copied().filter(|it| it.effects.is_none() && !is_cast(it));
            named.filter_map(|ongoing| catalog::ongoing(&ongoing.name))
        };
        for &ongoing in all {
            if let Some(effects) = &ongoing.effects {
                self.conditions.push((&ongoing.name, true));
                let counts =
                    ongoing.origin().vs.is_none_or(|vs| self.foe.is_some_and(|foe| foe.id == vs));
                let effects = effects.iter().filter(|_| counts);
                self.take_from(Source::Named(&ongoing.name), ongoing.origin(), effects);
            } else if is_cast(ongoing) {
                let definition =
                    catalog::ongoing(&ongoing.name).map_or(Definition::unknown(), |it| it.1);
                self.take_cast(&ongoing.name, definition, ongoing.origin());
            }
        }
        let caused = self
            .influences
            .extract_if(.., |it| matches!(it.effect, Lasting::As(_)))
            .collect::<Vec<_>>();
        for Influence { effect, origin, .. } in caused {
            if let Lasting::As(name) = effect
                && (self.immunity_to(origin.resolve(name)).is_none()
                    || catalog::ongoing(&origin.source).is_some_and(|it| it.1.ignores_immunity))
            {
                self.enter(origin.resolve(name), true);
            }
        }
        // A creature can have a hundred copies of one condition, so count each distinct one first.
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
}

/// Whether it turns on a condition that the creature itself may be under.
fn asks_of_conditions(circumstance: &Circumstance) -> bool {
    match circumstance {
        Circumstance::Is(what) => Category::Condition.has(what) || Category::Modifier.has(what),
        Circumstance::Not(inner) => asks_of_conditions(inner),
        Circumstance::All(all) | Circumstance::Any(all) => all.iter().any(asks_of_conditions),
        _ => false,
    }
}

/// Those of a creature's conditions that no other suppresses.
fn unsuppressed(all: &[Ongoing]) -> Vec<&Ongoing> {
    // Each word, with how many of the conditions it reaches. They are in the order of their coming.
    let mut barred: Vec<(&Slug, usize)> = Vec::new();
    let cast = all.iter().enumerate();
    for (index, ongoing) in cast.filter(|(_, it)| it.origin.as_ref().is_some_and(|it| !it.lingers))
    {
        for effect in catalog::ongoing(&ongoing.name).into_iter().flat_map(|it| &it.1.effects) {
            match effect {
                Lasting::Suppress(words) => barred.extend(words.iter().map(|it| (it, all.len()))),
                Lasting::Quell(words) => barred.extend(words.iter().map(|it| (it, index))),
                _ => {}
            }
        }
    }
    let is_barred = |&(index, it): &(usize, &Ongoing)| {
        // A spell that it has cast somewhere else is not with it.
        !it.origin().lingers
            && barred.iter().any(|&(word, reach)| index < reach && catalog::yields_to(it, word))
    };
    all.iter().enumerate().filter(|it| !is_barred(it)).map(|it| it.1).collect()
}
