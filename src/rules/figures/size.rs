//! A creature that has been made larger or smaller.

use super::{Figures, Modifier, Source};
use crate::dice::Dice;
use crate::model::{BonusType, Flag, Lasting, Size, Stat};

/// Each weapon's dice, with those of one a size smaller and a size larger.
const STEPS: [[&str; 3]; 23] = [
    ["1", "1", "1d2"],
    ["1", "1d2", "1d3"],
    ["1d2", "1d3", "1d4"],
    ["1d3", "1d4", "1d6"],
    ["1d4", "1d6", "1d8"],
    ["1d6", "1d8", "2d6"],
    ["1d8", "1d10", "2d8"],
    ["1d10", "1d12", "3d6"],
    ["1d6", "2d4", "2d6"],
    ["1d10", "2d6", "3d6"],
    ["2d6", "2d8", "3d8"],
    ["2d8", "2d10", "4d8"],
    ["2d6", "3d6", "4d6"],
    ["2d8", "3d8", "4d8"],
    ["3d6", "4d6", "6d6"],
    ["3d8", "4d8", "6d8"],
    ["4d6", "6d6", "8d6"],
    ["4d8", "6d8", "8d8"],
    ["6d6", "8d6", "12d6"],
    ["6d8", "8d8", "12d8"],
    ["8d6", "12d6", "16d6"],
    ["8d8", "12d8", "16d8"],
    ["2d6", "3d4", "3d6"],
];

/// A weapon's damage at so many sizes larger, or smaller if negative.
pub fn resized(dice: Dice, steps: i32) -> Dice {
    (0..steps.abs()).fold(dice, |dice, _| {
        let written = dice.clone().unmodified().to_string();
        let next =
            STEPS.iter().find(|it| it[1] == written).map(|it| it[if steps > 0 { 2 } else { 0 }]);
        // A bare 1 is the weapon's die, and no bonus.
        let bonus = if dice.count() == 0 { 0 } else { dice.bonus() };
        next.and_then(|it| it.parse::<Dice>().ok()).map_or(dice, |it| it.plus(bonus))
    })
}

impl<'a> Figures<'a> {
    /// Of two effects that change its size, only the first counts.
    fn growing(&self) -> Option<i8> {
        self.pick(|it| if let Lasting::Grow(steps) = it { Some(*steps) } else { None }).next()
    }

    /// By how many sizes it has grown.
    pub fn growth(&self) -> i32 {
        let (Some(steps), own) = (self.growing(), self.creature.sheet.size) else { return 0 };
        let from = if self.has(Flag::Polymorphed) { Size::Medium } else { own };
        from.grown(steps.into()) as i32 - own as i32
    }

    pub fn size(&self) -> Size {
        self.creature.sheet.size.grown(self.growth())
    }

    /// What growing does to the figure that `stats` make up.
    pub(super) fn of_growing(
        &self,
        source: Source<'a>,
        steps: i8,
        stats: &[Stat],
    ) -> Option<Modifier<'a>> {
        let smaller = self.size().modifier() - self.creature.sheet.size.modifier();
        let by = match () {
            () if stats.contains(&Stat::Cmb) || stats.contains(&Stat::Cmd) => -smaller,
            () if stats.contains(&Stat::Attack) || stats.contains(&Stat::Ac) => smaller,
            () if stats.contains(&Stat::Stealth) => -4 * self.growth(),
            () if stats.contains(&Stat::Fly) => -2 * self.growth(),
            () => return None,
        };
        let counts = self.growing() == Some(steps);
        counts.then_some(Modifier { source, bonus_type: Some(BonusType::Size), by, stacks: false })
    }
}
