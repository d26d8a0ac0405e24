//! A creature's effective figures. Nothing here is stored: each is its sheet's figure plus a list
//! of labelled changes, and that list is the explanation that the GM sees.

mod armor;
mod bane;
mod bleeding;
mod circumstance;
mod constant;
mod critical;
mod defense;
mod feats;
mod gauges;
mod harm;
mod influence;
mod innate;
mod lost_magic;
mod maneuvers;
mod offense;
pub mod size;
mod strength;
mod system;
mod vitals;

use std::cmp::Ordering;

use itertools::Itertools;
use strum::VariantArray;

pub use circumstance::Occasion;
pub use defense::Guard;
pub use harm::{Extent, HarmFigures};
pub use influence::{Influence, Source};
pub use lost_magic::DISPELLED;
pub use system::{AttackFigures, HealthFigures};

use super::engine::Table;
use super::engine::catalog::{self, Category};
use crate::dice::LARGEST_FIGURE;
use crate::model::{
    Ability, Attack, BonusType, Creature, CreatureId, Figure, Flag, Included, Lasting, Movement,
    Pace, Peril, Rating, Ruleset, Save, Skill, Slug, Stat, State, Switch, Test, modifier,
};

/// What a step of manoeuvrability is worth on a Fly check.
const FLY_STEP: i32 = 4;

pub struct Figures<'a> {
    pub creature: &'a Creature,
    pub rules: &'a Ruleset,
    /// The attack that it is making, whose own effects then count.
    weapon: Option<&'a Attack>,
    foe: Option<&'a Creature>,
    /// The tags of what it is saving against.
    against: &'a [Slug],
    influences: Vec<Influence<'a>>,
    /// Every condition that counts, and whether it is one to show or only implied by another.
    conditions: Vec<(&'a Slug, bool)>,
    /// What its constant spells have put into its printed figures.
    constant_bonuses: Vec<Included>,
    state: State,
}

/// A figure with the reason for each change to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Derived<'a> {
    pub base: i32,
    pub changes: Vec<(Source<'a>, i32)>,
}

impl<'a> Derived<'a> {
    pub fn new(base: i32) -> Self {
        Self { base, changes: Vec::new() }
    }

    pub fn value(&self) -> i32 {
        bounded(self.changes.iter().fold(self.base.into(), |sum, &(_, by)| sum + i64::from(by)))
    }

    pub fn change(&self) -> i32 {
        self.value() - self.base
    }

    #[must_use]
    pub fn with(mut self, source: Source<'a>, by: i32) -> Self {
        if by != 0 {
            self.changes.push((source, by));
        }
        self
    }
}

/// However many modifiers pile up, a few figures can still be added or multiplied in an `i32`.
fn bounded(figure: i64) -> i32 {
    let most = i64::from(LARGEST_FIGURE) * 10;
    figure.clamp(-most, most) as i32
}

/// One modifier that bears on the figure being derived.
#[derive(Clone, Copy)]
struct Modifier<'a> {
    source: Source<'a>,
    bonus_type: Option<BonusType>,
    by: i32,
    /// The rules in force let it add to others of its type.
    stacks: bool,
}

impl Modifier<'_> {
    /// Of two that overlap, only the larger counts.
    fn overlaps(&self, other: &Self) -> bool {
        let typed = !self.stacks && self.bonus_type.is_some_and(BonusType::overlaps);
        let one_wound = matches!(self.source, Source::Wound(_)) && self.source == other.source;
        (self.by < 0) == (other.by < 0)
            && (one_wound || typed && self.bonus_type == other.bonus_type)
    }
}

impl Table<'_> {
    pub fn figures(&self, id: CreatureId) -> Figures<'_> {
        Figures::of(&self[id], &self.encounter.rules)
    }

    /// Whether it takes the greater or the lesser of two d20s, or rolls only one.
    pub fn luck(&self, id: CreatureId) -> Ordering {
        if self[id].status.ongoing.is_empty() {
            return Ordering::Equal;
        }
        let figures = self.figures(id);
        figures.has(Flag::Lucky).cmp(&figures.has(Flag::Unlucky))
    }
}

impl<'a> Figures<'a> {
    pub fn influences(&self) -> &[Influence<'a>] {
        &self.influences
    }

    /// Its conditions and modifiers, as the GM would name them.
    pub fn conditions(&self) -> impl Iterator<Item = &'a Slug> {
        let shown = self.conditions.iter().filter(|(_, shown)| *shown);
        shown.map(|(name, _)| *name).filter(|name| catalog::is_listed(name))
    }

    pub fn is(&self, condition: &str) -> bool {
        self.conditions.iter().any(|(name, _)| *name == condition)
    }

    pub fn has(&self, flag: Flag) -> bool {
        self.source_of(|effect| *effect == Lasting::Has(flag)).is_some()
    }

    pub fn can_act(&self) -> bool {
        self.is_conscious() && !self.has(Flag::CannotAct)
    }

    /// The greatest that anything gives it, or 0.
    pub fn rating(&self, rating: Rating) -> i32 {
        let rated = self.influences.iter().filter_map(|it| match it.effect {
            Lasting::Rated(own, amount) if *own == rating => Some(self.measure(amount, it.origin)),
            _ => None,
        });
        rated.max().unwrap_or(0)
    }

    /// What `read` finds in each lasting effect.
    pub fn pick<T>(&self, read: impl Fn(&'a Lasting) -> Option<T>) -> impl Iterator<Item = T> {
        self.influences.iter().filter_map(move |it| read(it.effect))
    }

    /// The modifiers to something that has no figure on the sheet.
    pub fn bonus_to(&self, stat: Stat) -> Derived<'a> {
        Self::stacked(0, self.modifiers(&[stat]))
    }

    /// Nothing bears on its figures, as on most creatures most of the time.
    fn is_plain(&self) -> bool {
        self.influences.is_empty() && (!self.creature.status.is_weakened() || self.is_aloof())
    }

    /// Its attack fights by itself, as a spiritual weapon does, so nothing that it is under counts.
    fn is_aloof(&self) -> bool {
        self.weapon.is_some_and(|it| it.qualities.iter().any(|it| it == "unwielded"))
    }

    /// The first source of an effect that `wanted` picks.
    pub fn source_of(&self, wanted: impl Fn(&Lasting) -> bool) -> Option<Source<'a>> {
        self.influences.iter().find(|it| wanted(it.effect)).map(|it| it.source)
    }

    /// Every modifier to one of `stats`.
    fn modifiers<'s>(&'s self, stats: &'s [Stat]) -> impl Iterator<Item = Modifier<'a>> + 's {
        self.influences.iter().filter_map(move |&Influence { source, effect, origin }| {
            let (bonus_type, amount, to) = match effect {
                Lasting::Modify(amount, to) => (None, amount, to),
                Lasting::Bonus(bonus_type, amount, to) => (Some(*bonus_type), amount, to),
                Lasting::Grow(steps) => return self.of_growing(source, *steps, stats),
                Lasting::Has(Flag::Disenchanted) => return self.of_disenchantment(source, stats),
                Lasting::Has(Flag::Dispelled) => return self.of_dispelling(source, origin, stats),
                _ => return None,
            };
            let by =
                to.iter().any(|stat| stats.contains(stat)).then(|| self.measure(amount, origin))?;
            let by = match bonus_type {
                Some(BonusType::Enhancement) => by - self.own_enhancement(stats).min(by.max(0)),
                _ => by,
            };
            let stacks = self.rules.stacking == Switch::On;
            let held = bonus_type.filter(|_| !stacks).map_or(0, |it| self.included(it, stats));
            Some(Modifier { source, bonus_type, by: by - held.min(by.max(0)), stacks })
        })
    }

    /// The bonus of this type that its printed figures hold already, from gear or a constant spell.
    fn included(&self, kind: BonusType, stats: &[Stat]) -> i32 {
        let all = self.creature.sheet.included.iter().chain(&self.constant_bonuses);
        let alike = all.filter(|it| it.0 == kind && stats.contains(&it.1));
        alike.map(|it| it.2.into()).max().unwrap_or(0)
    }

    /// The weapon's own enhancement bonus to these, which its printed figures hold already.
    fn own_enhancement(&self, stats: &[Stat]) -> i32 {
        let Some(weapon) = self.weapon else { return 0 };
        match stats {
            [Stat::Attack, ..] => catalog::craft_bonus(weapon),
            [Stat::Damage, ..] => weapon.enhancement,
            _ => 0,
        }
    }

    /// `base` with the modifiers that stack.
    fn stacked(base: i32, modifiers: impl Iterator<Item = Modifier<'a>>) -> Derived<'a> {
        let mut counted: Vec<Modifier> = Vec::new();
        for modifier in modifiers {
            // Most overlap with nothing, not even their like, and need no search.
            let rivals = if modifier.overlaps(&modifier) { &mut counted[..] } else { &mut [] };
            match rivals.iter_mut().find(|other| other.overlaps(&modifier)) {
                Some(other) if other.by.abs() < modifier.by.abs() => *other = modifier,
                Some(_) => {}
                None => counted.push(modifier),
            }
        }
        Derived { base, changes: counted.iter().map(|it| (it.source, it.by)).collect() }
    }

    /// What every d20 roll takes: its ability's change, and the negative levels.
    fn as_d20(&self, figure: Derived<'a>, ability: Ability) -> Derived<'a> {
        if self.is_aloof() {
            return figure;
        }
        figure
            .with(Source::Ability(ability), self.shift(ability))
            .with(Source::NegativeLevels, -self.negative_levels())
    }

    /// Whether it is a condition, a spell or the like, and no part of the body.
    fn passes(&self, source: Source) -> bool {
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

    pub fn initiative(&self) -> Derived<'a> {
        let base = self.creature.sheet.figure(Figure::Init);
        self.as_d20(Self::stacked(base, self.modifiers(&[Stat::Init])), Ability::Dex)
    }

    pub fn save(&self, save: Save) -> Derived<'a> {
        let base = self.creature.sheet.figure(Figure::Save(save));
        let against = |tag: &str, stat| {
            if self.against.iter().any(|it| it == tag) { stat } else { Stat::Saves }
        };
        let modifiers = [
            Stat::Saves,
            save.into(),
            against("poison", Stat::VsPoison),
            against("disease", Stat::VsDisease),
        ];
        let printed = self
            .against
            .iter()
            .filter_map(|tag| self.creature.sheet.saves_against.get_key_value(tag));
        // A bonus that the block prints is its subtype's own.
        let is_printed = printed.clone().next().is_some();
        let modifiers = self
            .modifiers(&modifiers)
            .filter(|it| !is_printed || it.bonus_type != Some(BonusType::Racial));
        let save_bonus = printed.fold(Self::stacked(base, modifiers), |sum, (tag, &by)| {
            sum.with(Source::Named(tag), by)
        });
        self.as_d20(save_bonus, if save == Save::Fort { self.vigor() } else { save.ability() })
    }

    pub fn skill(&self, skill: Skill) -> Derived<'a> {
        let base = self.creature.sheet.figure(Figure::Skill(skill));
        self.as_d20(
            Self::stacked(base, self.modifiers(&[Stat::Skills, skill.into()])),
            skill.ability(),
        )
    }

    /// What has changed each skill that anything has.
    pub fn skill_changes(&self) -> Vec<(Skill, i32)> {
        if self.is_plain() {
            return Vec::new();
        }
        let changes = Skill::VARIANTS.iter().map(|&skill| (skill, self.skill(skill).change()));
        changes.filter(|&(_, by)| by != 0).collect_vec()
    }

    pub fn test(&self, test: Test) -> Derived<'a> {
        match test {
            Test::Save(save) => self.save(save),
            Test::Skill(Skill::Fly) => {
                let steps = self.bonus_to(Stat::Maneuverability).changes.into_iter();
                steps.fold(self.skill(Skill::Fly), |sum, (source, by)| {
                    sum.with(source, FLY_STEP * by)
                })
            }
            Test::Skill(skill) => self.skill(skill),
            Test::Against(peril) => {
                let own = if peril == Peril::Poison { Stat::VsPoison } else { Stat::Saves };
                Self::stacked(0, self.modifiers(&[Stat::Saves, own]))
            }
            Test::Ability(ability) => {
                let base = self.creature.sheet.modifier(ability);
                self.as_d20(Self::stacked(base, self.modifiers(&[Stat::AbilityChecks])), ability)
            }
        }
    }

    /// Factors multiply and flat losses follow. What is left rounds down to 5 feet, and is at
    /// least 5 unless something forbids the movement.
    pub fn speed(&self, movement: Movement) -> Option<Derived<'a>> {
        let granted = self.pick(|it| match *it {
            Lasting::Moves(how, feet) if how == movement => Some(feet),
            _ => None,
        });
        let base = granted.chain(self.creature.sheet.speeds.get(&movement).copied()).max()?;
        let general =
            self.modifiers(&[Stat::Speed]).map(|it| Modifier { by: it.by.min(base), ..it });
        let particular = match movement {
            Movement::Land => &[Stat::LandSpeed][..],
            Movement::Fly => &[Stat::FlySpeed],
            _ => &[],
        };
        let flat = Self::stacked(0, general.chain(self.modifiers(particular))).changes;
        let stride = self.rules.attack_roll().stride();
        let mut speed = Derived::new(base);
        for &(source, by) in flat.iter().filter(|(_, by)| *by > 0) {
            speed = speed.with(source, by);
        }
        let mut exact = f64::from(speed.value());
        let mut step = |speed: Derived<'a>, source, change: &dyn Fn(f64) -> f64| {
            exact = change(exact);
            let feet =
                if exact == 0.0 { 0 } else { (exact as i32 / stride * stride).max(stride.max(2)) };
            let by = (feet - speed.value()).min(0);
            speed.with(source, by)
        };
        let slows = |pace| match pace {
            Pace::All => true,
            Pace::Afoot => movement != Movement::Fly,
            Pace::Flight => movement == Movement::Fly,
            Pace::Walk => movement == Movement::Land,
            Pace::Swim => movement == Movement::Swim,
        };
        for it in self.influences.iter().filter(|_| movement == Movement::Land) {
            if let Lasting::Rated(Rating::TopSpeed, most) = it.effect {
                let most = f64::from(self.measure(most, it.origin));
                speed = step(speed, it.source, &|feet| feet.min(most));
            }
        }
        for &Influence { source, effect, .. } in &self.influences {
            if let &Lasting::Slow(pace, kept, of) = effect
                && slows(pace)
            {
                speed = step(speed, source, &|feet| feet * f64::from(kept) / f64::from(of.max(1)));
            }
        }
        for &(source, by) in flat.iter().filter(|(_, by)| *by < 0) {
            speed = step(speed, source, &|feet| (feet + f64::from(by)).max(feet.min(1.0)));
        }
        Some(speed)
    }

    /// What the GM should bear in mind on this creature's turn.
    pub fn reminders(&self) -> impl Iterator<Item = (Source<'a>, &'a str)> {
        self.influences.iter().filter_map(|it| match it.effect {
            Lasting::Remind(text) => Some((it.source, text.as_str())),
            _ => None,
        })
    }
}
