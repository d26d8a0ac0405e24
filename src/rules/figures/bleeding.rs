//! How fast a creature is bleeding, by the hit point method and by the Con method.

use super::Figures;
use crate::dice::Dice;
use crate::model::{BleedRate, Bleeding, BleedingMethod, BloodLoss, Lasting, Ruleset};
use crate::rules::engine::anatomy::Anatomy;

impl Figures<'_> {
    fn bleeding_under(&self, method: BleedingMethod) -> Option<Bleeding> {
        self.creature.status.bleeding.filter(|_| self.rules.bleeding == method)
    }

    /// Hit points lost each round: the worst of its wounds' bleed and any other.
    pub fn bleed_dice(&self) -> Option<Dice> {
        let wounds =
            self.bleeding_under(BleedingMethod::Hp).map(|it| Dice::d([4, 6, 8][it.loss as usize]));
        let others =
            self.pick(|it| if let Lasting::Bleed(dice) = it { Some(dice.clone()) } else { None });
        let worst = others.chain(wounds).max_by_key(|dice| dice.min() + dice.max());
        worst.filter(|dice| dice.max() > 0 && !self.creature.status.dead)
    }

    /// So much Con damage in so many rounds.
    pub fn con_loss(&self) -> Option<(i32, u32)> {
        let bleeding = self.bleeding_under(BleedingMethod::Con)?;
        if self.is_immune("ability-damage") || self.is_immune("physical-ability-damage") {
            return None;
        }
        let anatomy = Anatomy::of(&self.creature.sheet.body);
        let mut stumps = self.creature.lost_parts().filter_map(|part| anatomy.part(part));
        Some(match (bleeding.stumps, bleeding.loss) {
            (0, BloodLoss::Mild) => (1, 20),
            (0, BloodLoss::Moderate) => (1, 10),
            (0, BloodLoss::Heavy) => (2, 10),
            _ if stumps.any(|it| it.profile.stump == BloodLoss::Heavy) => (2, 1),
            (1, _) => (1, 2),
            _ => (2, 2),
        })
    }

    /// What it loses by the round, if it loses anything.
    pub fn bleed_rate(&self) -> Option<BleedRate> {
        let (hp, con) = (self.bleed_dice(), self.con_loss());
        (hp.is_some() || con.is_some()).then_some(BleedRate { hp, con })
    }

    /// In any system's way.
    pub fn is_bleeding(&self) -> bool {
        self.bleed_rate().is_some() || Ruleset::HARMS.iter().any(|it| it.bleeds(self.creature))
    }

    pub fn can_bleed(&self) -> bool {
        self.has_con() && !self.is_immune("bleed")
    }
}
