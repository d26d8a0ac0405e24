//! Attack bonuses and damage.

use super::{Derived, Figures, Source, size};
use crate::dice::Dice;
use crate::model::{Ability, Attack, AttackKind, Figure, Flag, Lasting, Rating, Share, Slug, Stat};
use crate::rules::engine::anatomy::Anatomy;
use crate::rules::engine::attack_notation;

/// What a broken weapon costs on attack and damage rolls.
const BROKEN: i32 = -2;

impl<'a> Figures<'a> {
    /// The part that a wound, or a condition such as a splint, is on.
    fn place_of(&self, source: Source<'a>) -> Option<&'a Slug> {
        let mut ongoing = self.creature.status.ongoing.iter();
        match source {
            Source::Wound(part) => Some(part),
            Source::Named(name) => {
                ongoing.find_map(|it| it.part.as_ref().filter(|_| it.name == *name))
            }
            _ => None,
        }
    }

    /// The parts that make the `nth` of this attack's repeats, when any part is hurt.
    fn hurt_limbs(&self, attack: &Attack, nth: usize) -> Vec<&'a Slug> {
        if self.influences.iter().any(|it| self.place_of(it.source).is_some()) {
            let limbs = Anatomy::of(&self.creature.sheet.body).limbs(attack, nth);
            let wounds = self.creature.status.wounds.iter();
            let hands = wounds.filter(|it| it.on.as_ref().is_some_and(|on| limbs.contains(&on)));
            hands.map(|wound| &wound.part).chain(limbs.iter().copied()).collect()
        } else {
            Vec::new()
        }
    }

    /// The ability that its attack roll goes by.
    pub fn hits_by(&self, attack: &Attack) -> Ability {
        let is_deft =
            attack.kind == AttackKind::Ranged || self.is_bodiless() || self.uses_finesse(attack);
        if is_deft { Ability::Dex } else { Ability::Str }
    }

    /// `base`, one of the attack's bonuses, as it stands for the `nth` of its repeats.
    pub fn attack_bonus(&self, attack: &Attack, base: i32, nth: usize) -> Derived<'a> {
        let ability = self.hits_by(attack);
        let kind = match attack.kind {
            AttackKind::Ranged => Stat::RangedAttack,
            AttackKind::Melee => Stat::MeleeAttack,
        };
        let limbs = self.hurt_limbs(attack, nth);
        let of_limb = self
            .modifiers(&[Stat::PartAttack])
            .filter(|it| self.place_of(it.source).is_none_or(|it| limbs.contains(&it)));
        let stats = [Stat::Attack, kind];
        let bonus = Self::stacked(base, self.modifiers(&stats).chain(of_limb));
        let bonus = self.as_d20(self.with_breakage(attack, self.with_favor(bonus)), ability);
        let bonus = self.with_attack_feats(attack, ability, bonus);
        // Where nothing is rolled against it, a THAC0 is worth as much as a bonus.
        let thac0 = self.creature.sheet.thac0.filter(|_| !self.rules.descends());
        let bonus =
            bonus.with(Source::Named("THAC0"), thac0.map_or(0, |it| Figure::Thac0.usual() - it));
        self.rules.attack_roll().attack_bonus(self, attack, bonus)
    }

    /// The sheet's bonus for each of the attack's rolls. One that prints none hits without a roll,
    /// unless a THAC0 is all the skill that it needs.
    pub fn printed_bonuses<'b>(&self, attack: &'b Attack) -> &'b [i32] {
        let is_rolled =
            || (self.rules.descends() || self.creature.sheet.thac0.is_some()) && !self.is_swarm();
        if attack.bonuses.is_empty() && is_rolled() { &[0] } else { &attack.bonuses }
    }

    /// It has no Str score, so that Dex does the work.
    pub(super) fn is_bodiless(&self) -> bool {
        self.creature.sheet.score(Ability::Str).is_none()
    }

    /// Whether the weapon has this condition. One that names no weapon is on whichever it holds.
    pub fn weapon_is(&self, condition: &str, attack: &Attack) -> bool {
        let all = self.creature.status.ongoing.iter();
        let mut marks = all.filter(|it| it.name == *condition).map(|it| &it.origin().weapon);
        !attack.is_natural()
            && marks.any(|it| it.as_ref().is_none_or(|it| *it == Slug::new(&attack.name)))
    }

    fn with_breakage(&self, attack: &Attack, figure: Derived<'a>) -> Derived<'a> {
        let is_broken = self.weapon_is("broken-weapon", attack);
        figure.with(Source::Named("broken-weapon"), if is_broken { BROKEN } else { 0 })
    }

    pub fn uses_finesse(&self, attack: &Attack) -> bool {
        let sheet = &self.creature.sheet;
        sheet.has("weapon-finesse")
            && sheet.score(Ability::Dex) > sheet.score(Ability::Str)
            && self.is_light(attack)
    }

    pub fn is_light(&self, attack: &Attack) -> bool {
        attack_notation::is_finesse(attack) || self.has(Flag::Light)
    }

    /// The condition that keeps it from making this attack.
    pub fn bar_to(&self, attack: &Attack) -> Option<Slug> {
        if self.creature.status.ongoing.is_empty() {
            return None;
        }
        if !attack.shaped
            && self.has(Flag::NoArmor)
            && let Some(shape) = self.source_of(|it| matches!(it, Lasting::Natural(_)))
        {
            return Some(shape.key());
        }
        let wielder = Figures::facing(self.creature, self.rules, Some(attack), None);
        let ruined = self.weapon_is("ruined-weapon", attack).then(|| "ruined-weapon".into());
        ruined.or_else(|| {
            wielder.source_of(|it| *it == Lasting::Has(Flag::Unusable)).map(Source::key)
        })
    }

    /// A part that this attack needs and that is past use.
    pub fn useless_limb(&self, attack: &Attack, nth: usize) -> Option<&'a Slug> {
        // What a prosthetic can hold depends on the weapon.
        let is_fitted = !self.creature.status.prosthetics.is_empty();
        let wielder =
            is_fitted.then(|| Figures::facing(self.creature, self.rules, Some(attack), None));
        let wielder = wielder.as_ref().unwrap_or(self);
        let ruins =
            wielder.influences.iter().filter(|it| *it.effect == Lasting::Has(Flag::Useless));
        let ruined = ruins.filter_map(|it| wielder.place_of(it.source));
        self.hurt_limbs(attack, nth).into_iter().find(|&limb| ruined.clone().any(|it| it == limb))
    }

    /// What is added to the sheet's damage.
    pub fn damage_bonus(&self, attack: &Attack) -> Derived<'a> {
        let mut bonus = self.with_favor(self.bonus_to(Stat::Damage));
        for (source, by) in self.bonus_to(Stat::Might).changes {
            bonus = bonus.with(source, self.by_grip(attack, by));
        }
        let bonus = self
            .with_breakage(attack, bonus)
            .with(Source::Ability(Ability::Str), self.strength_change(attack));
        self.rules.attack_roll().damage_bonus(self, attack, self.with_damage_feats(attack, bonus))
    }

    /// The printed damage, at the size that the weapon now is. Energy has no size, a shape's
    /// dice are already its own, and what leaves a changed creature's hand is its usual size again.
    pub fn sized_damage(&self, attack: &Attack) -> Option<Dice> {
        let growth = match (self.growth(), attack.kind) {
            (0, _) => 0,
            _ if attack.shaped || attack.touch || attack.wounds_as().is_none() => 0,
            (steps, AttackKind::Melee) => steps,
            _ if self.share(attack) >= Share::Whole => 0,
            (steps, AttackKind::Ranged) => steps.min(0),
        };
        Some(size::resized(attack.damage.clone()?, growth + self.rating(Rating::WeaponSize).min(8)))
    }

    pub fn damage(&self, attack: &Attack) -> Option<Dice> {
        Some(self.sized_damage(attack)?.plus(self.damage_bonus(attack).value()))
    }

    /// The attack with its effective bonuses and damage.
    pub fn as_it_stands(&self, attack: &Attack) -> Attack {
        let wielder = self.wielding(attack);
        let bonuses = self
            .printed_bonuses(attack)
            .iter()
            .map(|&it| wielder.attack_bonus(attack, it, 0).value());
        Attack { bonuses: bonuses.collect(), damage: wielder.damage(attack), ..attack.clone() }
    }
}
