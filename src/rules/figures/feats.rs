//! Feats that put more of an ability, or another one, into an attack. A stat block may or may not
//! print them, so a line that is already as good as the feat would make it is taken to have it.

use super::{Derived, Figures, Source, strength};
use crate::model::{Ability, Attack, AttackKind, Flag, Lasting, Share};

impl<'a> Figures<'a> {
    /// What a feat adds to the attack's damage, on top of the usual share of Str.
    pub(super) fn with_damage_feats(&self, attack: &Attack, bonus: Derived<'a>) -> Derived<'a> {
        let gains = self.influences.iter().filter_map(|it| {
            let (ability, share) = match it.effect {
                Lasting::Has(Flag::DexDamage)
                    if attack.kind == AttackKind::Melee && self.is_lesser(attack) =>
                {
                    (Ability::Dex, Share::Half)
                }
                Lasting::Has(Flag::DexDamage) => (Ability::Dex, Share::Whole),
                Lasting::Has(Flag::StrongOffHand) if self.share(attack) == Share::Half => {
                    (Ability::Str, Share::Whole)
                }
                Lasting::Has(Flag::StrongTwoHanded) if self.share(attack) == Share::HalfAgain => {
                    (Ability::Str, Share::Double)
                }
                _ => return None,
            };
            let (sheet, usual) = (&self.creature.sheet, self.share(attack));
            let gain =
                (share.of(self.modifier(ability)) - usual.of(self.modifier(Ability::Str))).max(0);
            let whole = share.of(sheet.modifier(ability));
            let printed = (whole - usual.of(sheet.modifier(Ability::Str))).max(0);
            Some((
                it.source,
                if strength::printed_bonus(attack) >= whole { gain - printed } else { gain },
            ))
        });
        gains
            .max_by_key(|it| it.1)
            .into_iter()
            .fold(bonus, |bonus, (source, by)| bonus.with(source, by))
    }

    /// What Cha adds to the attack roll, in place of the `usual` ability.
    pub(super) fn with_attack_feats(
        &self,
        attack: &Attack,
        usual: Ability,
        bonus: Derived<'a>,
    ) -> Derived<'a> {
        let Some(source @ Source::Named(_)) =
            self.source_of(|it| *it == Lasting::Has(Flag::ChaAttack))
        else {
            return bonus;
        };
        let sheet = &self.creature.sheet;
        let gain = (self.modifier(Ability::Cha) - self.modifier(usual)).max(0);
        // The feat needs Weapon Focus, so a line that has it is 1 better than this.
        let bare = |bab: i32| {
            bab + sheet.size.modifier() + sheet.modifier(Ability::Cha) + attack.enhancement()
        };
        let is_printed =
            sheet.bab.zip(attack.bonuses.first()).is_some_and(|(bab, &best)| best > bare(bab));
        let printed = (sheet.modifier(Ability::Cha) - sheet.modifier(usual)).max(0);
        bonus.with(source, if is_printed { gain - printed } else { gain })
    }
}
