//! Attack bonuses, damage and CMB.

use super::{Derived, Figures, Source};
use crate::dice::Dice;
use crate::model::{
    Ability, Attack, AttackKind, Figure, Flag, Lasting, Slug, Stat, Wielded, half_again,
};
use crate::rules::engine::anatomy::Anatomy;

impl<'a> Figures<'a> {
    /// The parts that make the `nth` of this attack's repeats, when any part is hurt.
    fn hurt_limbs(&self, attack: &Attack, nth: usize) -> Vec<&'a Slug> {
        if self.influences.iter().any(|it| matches!(it.source, Source::Wound(_))) {
            let limbs = Anatomy::of(&self.creature.sheet.body).limbs(attack, nth);
            let wounds = self.creature.status.wounds.iter();
            let hands = wounds.filter(|it| it.on.as_ref().is_some_and(|on| limbs.contains(&on)));
            hands.map(|wound| &wound.part).chain(limbs.iter().copied()).collect()
        } else {
            Vec::new()
        }
    }

    /// `base`, one of the attack's bonuses, as it stands for the `nth` of its repeats.
    pub fn attack_bonus(&self, attack: &Attack, base: i32, nth: usize) -> Derived<'a> {
        let (kind, ability) = match attack.kind {
            AttackKind::Ranged => (Stat::RangedAttack, Ability::Dex),
            AttackKind::Melee if self.uses_finesse(attack) => (Stat::MeleeAttack, Ability::Dex),
            AttackKind::Melee => (Stat::MeleeAttack, Ability::Str),
        };
        let limbs = self.hurt_limbs(attack, nth);
        let of_limb = self.modifiers(&[Stat::PartAttack]).filter(|it| match it.source {
            Source::Wound(part) => limbs.contains(&part),
            _ => true,
        });
        let stats = [Stat::Attack, kind];
        let bonus =
            self.as_d20(Self::stacked(base, self.modifiers(&stats).chain(of_limb)), ability);
        // Where nothing is rolled against it, a THAC0 is worth as much as a bonus.
        let thac0 = self.creature.sheet.thac0.filter(|_| !self.rules.descends());
        let bonus =
            bonus.with(Source::Named("THAC0"), thac0.map_or(0, |it| Figure::Thac0.usual() - it));
        self.rules.attack_roll().attack_bonus(self, attack, bonus)
    }

    /// The sheet's bonus for each of the attack's rolls. One that prints none hits without a roll,
    /// unless a THAC0 is all the skill that it needs.
    pub fn printed_bonuses<'b>(&self, attack: &'b Attack) -> &'b [i32] {
        let sheet = &self.creature.sheet;
        let is_rolled = || {
            (self.rules.descends() || sheet.thac0.is_some())
                && !sheet.subtypes.iter().any(|it| it == "swarm")
        };
        if attack.bonuses.is_empty() && is_rolled() { &[0] } else { &attack.bonuses }
    }

    pub fn uses_finesse(&self, attack: &Attack) -> bool {
        let sheet = &self.creature.sheet;
        sheet.has("weapon-finesse")
            && attack.wielded != Wielded::TwoHanded
            && sheet.score(Ability::Dex) > sheet.score(Ability::Str)
    }

    /// A part that this attack needs and that is past use.
    pub fn useless_limb(&self, attack: &Attack, nth: usize) -> Option<&'a Slug> {
        self.hurt_limbs(attack, nth).into_iter().find(|&limb| {
            let ruined = |it: &super::Influence| {
                *it.effect == Lasting::Has(Flag::Useless) && it.source == Source::Wound(limb)
            };
            self.influences.iter().any(ruined)
        })
    }

    /// What is added to the sheet's damage.
    pub fn damage_bonus(&self, attack: &Attack) -> Derived<'a> {
        let strength = match (attack.kind, attack.wielded) {
            (AttackKind::Ranged, _) => 0,
            _ if attack.touch => 0,
            (_, Wielded::TwoHanded) => {
                let now = self.modifier(Ability::Str);
                half_again(now) - half_again(now - self.shift(Ability::Str))
            }
            _ => self.shift(Ability::Str),
        };
        let bonus = Self::stacked(0, self.modifiers(&[Stat::Damage]))
            .with(Source::Ability(Ability::Str), strength);
        self.rules.attack_roll().damage_bonus(self, attack, bonus)
    }

    pub fn damage(&self, attack: &Attack) -> Option<Dice> {
        Some(attack.damage.clone()?.plus(self.damage_bonus(attack).value()))
    }

    pub fn cmb(&self) -> Option<Derived<'a>> {
        Some(self.cmb_from(self.creature.sheet.cmb?))
    }

    pub fn cmb_from(&self, base: i32) -> Derived<'a> {
        let modifiers = self.modifiers(&[Stat::Attack, Stat::MeleeAttack, Stat::Cmb]);
        let cmb = self.as_d20(Self::stacked(base, modifiers), Ability::Str);
        self.rules.attack_roll().cmb(self, cmb)
    }
}
