//! Which modifiers count towards a figure, and what they come to.

use super::{Figures, Influence, Source};
use crate::dice::LARGEST_FIGURE;
use crate::model::{BonusType, Flag, Lasting, Stat, Switch};
use crate::rules::engine::catalog;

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
pub(super) fn bounded(figure: i64) -> i32 {
    let most = i64::from(LARGEST_FIGURE) * 10;
    figure.clamp(-most, most) as i32
}

/// One modifier that bears on the figure being derived.
#[derive(Clone, Copy)]
pub(super) struct Modifier<'a> {
    pub source: Source<'a>,
    pub bonus_type: Option<BonusType>,
    pub by: i32,
    /// The rules in force let it add to others of its type.
    pub stacks: bool,
}

impl Modifier<'_> {
    /// Of two that overlap, only the larger counts.
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        let typed = !self.stacks && self.bonus_type.is_some_and(BonusType::overlaps);
        let one_wound = matches!(self.source, Source::Wound(_)) && self.source == other.source;
        (self.by < 0) == (other.by < 0)
            && (one_wound || typed && self.bonus_type == other.bonus_type)
    }
}

impl<'a> Figures<'a> {
    /// Every modifier to one of `stats`.
    pub(super) fn modifiers<'s>(
        &'s self,
        stats: &'s [Stat],
    ) -> impl Iterator<Item = Modifier<'a>> + 's {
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
            // A morale effect is a mind-affecting one, whatever it comes from.
            if bonus_type == Some(BonusType::Morale) && self.is_immune("mind-affecting") {
                return None;
            }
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
    pub(super) fn included(&self, kind: BonusType, stats: &[Stat]) -> i32 {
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
    pub(super) fn stacked(base: i32, modifiers: impl Iterator<Item = Modifier<'a>>) -> Derived<'a> {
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
}
