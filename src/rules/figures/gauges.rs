//! The figures that a lasting amount can go by.

use std::convert::Infallible;

use super::{Figures, Occasion};
use crate::model::{
    Ability, AfflictionKind, Amount, Creature, Figure, Gauge, Measure, Origin, Skill, modifier,
};

/// What a class skill adds to its ranks.
const CLASS_SKILL: i32 = 3;
const USUAL_DRAIN: i32 = 15;

impl Creature {
    /// A figure that its sheet and its afflictions give, whatever it is under.
    pub fn gauge(&self, gauge: Gauge) -> i32 {
        let sheet = &self.sheet;
        let halved = |ability| sheet.score(ability).map_or(0, |it| modifier(it / 2) - modifier(it));
        match gauge {
            Gauge::Level | Gauge::HitDice => sheet.figure(Figure::Level),
            Gauge::Bab => sheet.figure(Figure::Bab),
            Gauge::Hp => self.status.hp,
            Gauge::MaxHp => sheet.max_hp,
            Gauge::Mind => {
                Ability::MENTAL.map(|it| sheet.modifier(it)).into_iter().max().unwrap_or(0)
            }
            Gauge::Ranks => {
                let total = sheet.figure(Figure::Skill(Skill::Heal));
                let ranks = total - sheet.modifier(Ability::Wis) - CLASS_SKILL;
                ranks.min(sheet.level.unwrap_or(ranks)).max(0)
            }
            Gauge::Toxin => {
                let all = [AfflictionKind::Poison, AfflictionKind::Disease]
                    .map(|it| self.afflictions(it));
                all.iter().flatten().map(|it| it.1).max().unwrap_or(0)
            }
            Gauge::DrainDc => {
                let drains = self.status.ongoing.iter().filter(|it| it.name == *"energy-drained");
                drains.map(|it| it.origin().dc).max().unwrap_or(USUAL_DRAIN)
            }
            Gauge::ConScore => sheet.score(Ability::Con).unwrap_or(0),
            Gauge::HalvedStr => halved(Ability::Str),
            Gauge::HalvedDex => halved(Ability::Dex),
            other => other.ability().map_or(0, |it| sheet.modifier(it)),
        }
    }
}

impl Figures<'_> {
    /// A lasting amount, which goes by the sheet's own figures since the effective ones rest on it.
    pub fn measure(&self, amount: &Amount, origin: &Origin) -> i32 {
        self.measure_on(amount, &Occasion::of(origin))
    }

    pub(super) fn measure_on(
        &self,
        amount: &Amount,
        &Occasion { origin, margin, dealt, .. }: &Occasion,
    ) -> i32 {
        let figure = |Measure { gauge, of_other }| {
            Ok::<_, Infallible>(match gauge {
                Gauge::Level if origin.level > 0 => origin.level,
                Gauge::Points => origin.points,
                Gauge::Dc => origin.dc,
                Gauge::Damage => dealt,
                Gauge::Margin => margin.unwrap_or(0),
                Gauge::Hp if !of_other => self.hp(),
                _ => self.foe.filter(|_| of_other).unwrap_or(self.creature).gauge(gauge),
            })
        };
        let Ok(dice) = amount.dice(figure, |_| None);
        dice.bonus()
    }
}
