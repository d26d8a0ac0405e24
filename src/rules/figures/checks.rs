//! What is added to initiative, saves, skill checks and ability checks.

use itertools::Itertools;
use strum::VariantArray;

use super::{Derived, Figures, Source};
use crate::model::{Ability, BonusType, Figure, Peril, Save, Skill, Stat, Test};

/// What a step of manoeuvrability is worth on a Fly check.
const FLY_STEP: i32 = 4;

impl<'a> Figures<'a> {
    /// What every d20 roll takes: its ability's change, and the negative levels.
    pub(super) fn as_d20(&self, figure: Derived<'a>, ability: Ability) -> Derived<'a> {
        if self.is_aloof() {
            return figure;
        }
        figure
            .with(Source::Ability(ability), self.shift(ability))
            .with(Source::NegativeLevels, -self.negative_levels())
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
}
