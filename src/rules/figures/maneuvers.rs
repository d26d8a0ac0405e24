//! CMB and CMD.

use super::{Derived, Figures, Guard};
use crate::model::{Ability, Figure, Size, Stat};

impl<'a> Figures<'a> {
    /// The sheet's CMB or CMD, or what its other figures make it.
    pub fn unprinted(&self, figure: Figure) -> i32 {
        let sheet = &self.creature.sheet;
        let common = sheet.figure(Figure::Bab) - sheet.size.modifier();
        match figure {
            Figure::Cmd => {
                let bonuses = sheet.ac_parts.iter().filter(|it| it.0.guards_against_maneuvers());
                10 + common
                    + bonuses.map(|it| it.1).sum::<i32>()
                    + sheet.modifier(Ability::Str)
                    + sheet.modifier(Ability::Dex)
            }
            _ => common + sheet.modifier(self.maneuvers_by()),
        }
    }

    fn maneuvers_by(&self) -> Ability {
        let sheet = &self.creature.sheet;
        if sheet.size <= Size::Tiny || self.is_bodiless() || sheet.has("agile-maneuvers") {
            Ability::Dex
        } else {
            Ability::Str
        }
    }

    pub fn cmb(&self) -> Option<Derived<'a>> {
        Some(self.cmb_from(self.creature.sheet.cmb?))
    }

    pub fn cmb_from(&self, base: i32) -> Derived<'a> {
        let modifiers = self.modifiers(&[Stat::Attack, Stat::MeleeAttack, Stat::Cmb]);
        let cmb = self.as_d20(Self::stacked(base, modifiers), self.maneuvers_by());
        self.rules.attack_roll().cmb(self, cmb)
    }

    pub fn cmd(&self) -> Option<Derived<'a>> {
        Some(self.cmd_from(self.creature.sheet.cmd?))
    }

    pub fn cmd_from(&self, base: i32) -> Derived<'a> {
        let guard = Guard { touch: true, ..Guard::default() };
        self.as_d20(self.defense(base, guard, Some(Stat::Cmd)), Ability::Str)
    }
}
