//! How much of a creature's Str is in an attack's damage.

use super::Figures;
use crate::model::{Ability, Attack, AttackKind, PartKind, Share, Wielded};
use crate::rules::engine::{attack_notation, catalog};

/// A secondary natural attack is at least this far behind a primary one, even with Multiattack.
const SECONDARY_LAG: i32 = 2;

/// A fist is a part of the body, but follows the rules for weapons.
fn is_natural(attack: &Attack) -> bool {
    attack.is_natural() && !["unarmed", "flurry"].iter().any(|it| catalog::is_called(attack, it))
}

/// The flat part of the printed damage, less any magic.
pub(super) fn printed_bonus(attack: &Attack) -> i32 {
    attack.damage.as_ref().map_or(0, |dice| dice.bonus()) - attack.enhancement()
}

impl Figures<'_> {
    /// The attacks that are listed together with this one, and its own place among them.
    fn routine_of(&self, attack: &Attack) -> Option<(Vec<&Attack>, usize)> {
        let all = self.creature.sheet.attacks.iter();
        let routine: Vec<_> =
            all.filter(|it| (it.kind, it.routine) == (attack.kind, attack.routine)).collect();
        let is_same = |it: &&Attack| (&it.name, &it.bonuses) == (&attack.name, &attack.bonuses);
        let place = routine.iter().position(is_same);
        let place = place.or_else(|| routine.iter().position(|it| it.name == attack.name))?;
        Some((routine, place))
    }

    /// Whether it is a weapon in an off hand, or a secondary natural attack.
    pub fn is_lesser(&self, attack: &Attack) -> bool {
        let Some((routine, place)) = self.routine_of(attack) else { return false };
        if !is_natural(attack) {
            return routine[..place].iter().any(|it| !is_natural(it));
        }
        let best = |it: &Attack| it.bonuses.first().copied().unwrap_or(0);
        let is_ahead = |it: &&Attack| !it.touch && best(it) - best(routine[place]) >= SECONDARY_LAG;
        routine.iter().any(|it| !is_natural(it) || is_ahead(it))
    }

    /// The share that a printed bonus to damage is, if the creature is strong enough to tell.
    pub fn printed_share(&self, bonus: i32) -> Option<Share> {
        let strength = self.creature.sheet.modifier(Ability::Str);
        let all = [Share::Whole, Share::HalfAgain, Share::Half, Share::Double];
        all.into_iter().find(|share| strength >= 2 && share.of(strength) == bonus)
    }

    pub fn share(&self, attack: &Attack) -> Share {
        let printed = self.printed_share(printed_bonus(attack));
        let is_energy = !attack.types.is_empty() && attack.wounds_as().is_none();
        match (attack.kind, attack.wielded) {
            _ if attack.touch || is_energy => Share::Nothing,
            // A swarm, a spell or a volley of quills.
            (_, Wielded::Natural(PartKind::Torso)) => {
                printed.filter(|_| self.routine_of(attack).is_some()).unwrap_or(Share::Nothing)
            }
            (AttackKind::Ranged, _) if self.throws_rocks(attack) => Share::HalfAgain,
            (AttackKind::Ranged, _) => {
                attack_notation::share_at_range(attack).or(printed).unwrap_or(Share::Nothing)
            }
            _ if is_natural(attack) => self.natural_share(attack, printed),
            _ => self.held_share(attack),
        }
    }

    fn throws_rocks(&self, attack: &Attack) -> bool {
        self.creature.sheet.has("rock-throwing")
            && ["rock", "boulder"].iter().any(|it| catalog::is_called(attack, it))
    }

    /// The printed bonus shows the exceptions, such as a dragon's bite.
    fn natural_share(&self, attack: &Attack, printed: Option<Share>) -> Share {
        let all = self.creature.sheet.attacks.iter().filter(|it| it.shaped == attack.shaped);
        let natural = all.filter(|it| it.kind == AttackKind::Melee && is_natural(it));
        let is_lone =
            natural.map(Attack::count).sum::<usize>() == 1 && self.routine_of(attack).is_some();
        match printed {
            _ if self.is_lesser(attack) => printed.unwrap_or(Share::Half),
            None | Some(Share::Whole) if is_lone => Share::HalfAgain,
            _ => printed.unwrap_or(Share::Whole),
        }
    }

    fn held_share(&self, attack: &Attack) -> Share {
        // Each end of a double weapon is a weapon for one hand.
        let is_double = || {
            let routine = self.routine_of(attack).map(|it| it.0).unwrap_or_default();
            routine.iter().filter(|it| it.name == attack.name).count() > 1
        };
        match attack.wielded {
            _ if self.is_lesser(attack) && !self.creature.sheet.has("double-slice") => Share::Half,
            Wielded::TwoHanded if !is_double() => Share::HalfAgain,
            _ => Share::Whole,
        }
    }

    /// How far this share of its Str is from what it was on the sheet.
    pub fn change_in(&self, share: Share) -> i32 {
        let before = self.creature.sheet.modifier(Ability::Str);
        share.of(self.modifier(Ability::Str)) - share.of(before)
    }

    /// What a change of Str adds to the attack's damage.
    pub(super) fn strength_change(&self, attack: &Attack) -> i32 {
        if self.shift(Ability::Str) == 0 {
            return 0;
        }
        if attack.kind == AttackKind::Melee || !catalog::is_called(attack, "composite") {
            return self.change_in(self.share(attack));
        }
        // A composite bow gives no more than it was made for, which its damage shows.
        let before = self.creature.sheet.modifier(Ability::Str);
        let rating = printed_bonus(attack).min(before).max(0);
        self.modifier(Ability::Str).min(rating) - before.min(rating)
    }

    /// A bonus such as Power Attack's, as the grip on the attack makes it.
    pub(super) fn by_grip(&self, attack: &Attack, bonus: i32) -> i32 {
        match self.share(attack) {
            _ if self.is_lesser(attack) => bonus / 2,
            Share::Half => bonus / 2,
            Share::HalfAgain | Share::Double => bonus * 3 / 2,
            _ => bonus,
        }
    }
}
