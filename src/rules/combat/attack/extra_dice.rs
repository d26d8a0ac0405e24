//! The dice that an attack adds to its weapon's, which no critical multiplies.

use super::Attempt;
use crate::dice::Dice;
use crate::model::{ExtraDamage, Harm, Lasting, Origin, Rating, Slug};
use crate::rules::combat::effects::{self, Cause};
use crate::rules::engine::catalog::{self, Category};
use crate::rules::engine::{Ruling, Table};
use crate::rules::figures::Figures;

/// Damage that an effect adds, and whether the effect is a quality of the weapon.
type Added = (Harm, Origin, bool);

/// All the damage that these effects can add, in whatever circumstance.
fn extras(effects: &[Lasting]) -> Vec<&Harm> {
    let each = effects.iter().flat_map(|effect| match effect {
        Lasting::Extra(harm) => vec![harm],
        Lasting::If(_, inner) => extras(inner),
        _ => Vec::new(),
    });
    each.collect()
}

impl Attempt<'_> {
    /// The further dice of a Vital Strike.
    pub(super) fn vital_dice(&self, table: &Table) -> Option<Dice> {
        let wielder = self.wielder(table)?;
        let times = wielder.rating(Rating::ExtraDice).min(10);
        Some(wielder.sized_damage(self.attack).filter(|_| times > 0)?.unmodified().times(times))
    }

    fn added(&self, table: &Table, critical: bool) -> Vec<Added> {
        let Some(attacker) = self.attacker else { return Vec::new() };
        let (tags, foe) = (critical.then(|| Slug::new("critical")), Some(&table[self.target]));
        let rules = &table.encounter.rules;
        let wielder =
            Figures::gathered(&table[attacker], rules, Some(self.attack), foe, tags.as_slice());
        let added = wielder.influences().iter().filter_map(|it| match it.effect {
            Lasting::Extra(harm) => {
                Some((harm.clone(), it.origin.clone(), Category::Weapon.has(&it.source.key())))
            }
            _ => None,
        });
        added.collect()
    }

    /// Whether a critical would add dice of its own.
    pub(super) fn can_burst(&self, table: &Table) -> bool {
        self.added(table, true).len() > self.added(table, false).len()
    }

    /// The further dice on the attack's line, less those of no type that are its qualities' own.
    /// The `plus 1d6` of a frost axe is its cold, and the `plus 2d6` of a holy sword is only for
    /// the evil, so the qualities are left to add them.
    fn printed_extra(&self, table: &Table) -> Vec<ExtraDamage> {
        let mut printed = self.attack.extra.clone();
        let has_untyped = printed.iter().any(|it| it.damage_type.is_none());
        let Some(attacker) = self.attacker.filter(|_| has_untyped) else { return printed };
        let qualities = catalog::of_attack(&table[attacker].sheet, self.attack);
        let qualities = qualities.iter().filter(|it| Category::Weapon.has(it.0));
        let is_typed_there = |harm: &&Harm| {
            harm.types.iter().any(|&kind| printed.iter().any(|it| it.damage_type == Some(kind)))
        };
        let harms = qualities.flat_map(|it| extras(&it.1.effects)).filter(|it| !is_typed_there(it));
        let mut own: Vec<_> = harms.filter_map(|it| it.amount.fixed()).collect();
        let mut strike_out = |dice: &Dice| {
            let index = printed.iter().position(|it| it.damage_type.is_none() && it.dice == *dice);
            index.map(|it| printed.remove(it)).is_some()
        };
        own.retain(|dice| !strike_out(dice));
        // A line may print two qualities as one sum.
        strike_out(&own.into_iter().fold(Dice::default(), Dice::and));
        printed
    }

    /// The attack's own further dice and those that effects add, with each type of energy as one
    /// roll, since a resistance counts once against an attack.
    pub(super) fn extra(&self, table: &mut Table, critical: bool) -> Ruling<Vec<ExtraDamage>> {
        let mut all = self.printed_extra(table);
        let mut printed = all.clone();
        for (Harm { amount, types, .. }, origin, is_quality) in self.added(table, critical) {
            let damage_type = types.first().copied();
            // The line of a flaming sword may print its fire, or leave it to the name.
            let is_same = |it: &ExtraDamage| {
                damage_type.is_some() && it.damage_type == damage_type && amount.fixed().is_some()
            };
            if let Some(index) = printed.iter().position(is_same).filter(|_| is_quality) {
                printed.remove(index);
                continue;
            }
            let dice =
                effects::dice(table, self.roller(), &amount, &Cause { origin, ..self.cause(0) })?;
            match all.iter_mut().find(|it| damage_type.is_some() && it.damage_type == damage_type) {
                Some(same) => same.dice = same.dice.clone().and(&dice),
                None => all.push(ExtraDamage { dice, damage_type }),
            }
        }
        Ok(all)
    }
}
