//! What a creature's printed figures lose when the magic that is in them stops working.

use super::{Figures, Modifier, Source};
use crate::model::{BonusType, Lasting, Origin, Stat};
use crate::rules::engine::catalog::Category;

/// What is left on a creature in place of a constant spell, whose name is its form.
pub const DISPELLED: &str = "dispelled";

impl<'a> Figures<'a> {
    /// For its gear.
    pub(super) fn of_disenchantment(
        &self,
        source: Source<'a>,
        stats: &[Stat],
    ) -> Option<Modifier<'a>> {
        let worn =
            self.creature.sheet.included.iter().map(|&(kind, stat, by)| (kind, stat, by.into()));
        let ring = self
            .creature
            .sheet
            .ac_parts
            .get(&BonusType::Deflection)
            .filter(|_| !self.is("incorporeal"));
        let worn = worn.chain(ring.map(|&by| (BonusType::Deflection, Stat::Ac, by)));
        let plus = self.weapon.map_or(0, |it| it.enhancement);
        // A magic weapon is still a masterwork one.
        let wielded = [(Stat::Attack, (plus - 1).max(0)), (Stat::Damage, plus)];
        loss(
            source,
            stats,
            worn.chain(wielded.map(|(stat, by)| (BonusType::Enhancement, stat, by))),
        )
    }

    /// For the constant spell that `origin` names.
    pub(super) fn of_dispelling(
        &self,
        source: Source<'a>,
        origin: &Origin,
        stats: &[Stat],
    ) -> Option<Modifier<'a>> {
        let (_, spell) = Category::Spell.get(origin.choice.as_ref()?)?;
        let bonuses = spell.effects.iter().filter_map(|effect| match effect {
            Lasting::Bonus(kind, amount, to) => {
                Some(to.iter().map(|&it| (*kind, it, self.measure(amount, origin))))
            }
            _ => None,
        });
        loss(source, stats, bonuses.flatten())
    }
}

/// All of these bonuses that the figure made up of `stats` has, taken off again.
fn loss<'a>(
    source: Source<'a>,
    stats: &[Stat],
    bonuses: impl Iterator<Item = (BonusType, Stat, i32)>,
) -> Option<Modifier<'a>> {
    // These are in no touch AC, and so must not come off one.
    let part = |kind, stat| match (kind, stat) {
        (BonusType::Natural | BonusType::NaturalEnhancement, Stat::Ac) => Stat::NaturalArmor,
        (BonusType::Armor, Stat::Ac) => Stat::Armor,
        (BonusType::Shield, Stat::Ac) => Stat::Shield,
        _ => stat,
    };
    let lost: i32 = bonuses.filter(|it| stats.contains(&part(it.0, it.1))).map(|it| it.2).sum();
    (lost > 0).then_some(Modifier { source, bonus_type: None, by: -lost, stacks: true })
}
