//! Constant spells. A stat block's figures hold their plain bonuses, and all the rest is in force.

use std::sync::{Mutex, PoisonError};

use super::{DISPELLED, Figures, Occasion, Source};
use crate::model::{
    Circumstance, KnownSpell, Lasting, Origin, Rating, Sheet, Slug, SpellList, Stat,
};
use crate::rules::engine::catalog::{self, Category, Entry};

/// Each that does something for its bearer, with the figures that it is cast at.
pub(super) fn spells(sheet: &Sheet) -> Vec<(Entry, &'static Origin)> {
    let cast = |list: &SpellList, known: &KnownSpell| {
        let entry @ (name, rules) = Category::Spell.get(&known.name).filter(|it| it.1.harmless)?;
        let origin = Origin {
            source: name.clone(),
            level: known.cl.or(list.cl).or(sheet.level).unwrap_or(rules.least_level()),
            save: rules.save,
            dc: known.dc.unwrap_or(10 + rules.level + sheet.modifier(list.ability())),
            choice: catalog::form_in(rules, &known.note).or(rules.choices.first()).cloned(),
            ..Origin::default()
        };
        Some((entry, kept_for_good(origin)))
    };
    let all =
        sheet.spell_lists.iter().flat_map(|list| list.spells.iter().map(move |it| (list, it)));
    all.filter(|it| it.1.constant).filter_map(|(list, it)| cast(list, it)).collect()
}

/// Figures borrow each origin, and a constant spell's is on no creature to borrow from.
fn kept_for_good(origin: Origin) -> &'static Origin {
    static KEPT: Mutex<Vec<&'static Origin>> = Mutex::new(Vec::new());
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let known = kept.iter().copied().find(|it| **it == origin);
    known.unwrap_or_else(|| kept.push_mut(Box::leak(Box::new(origin))))
}

impl<'a> Figures<'a> {
    pub(super) fn take_constant(&mut self, (name, spell): Entry, origin: &'a Origin) {
        if !self.is_dispelled(name) {
            self.conditions.push((name, false));
            self.take_unprinted(Source::Named(name), origin, &spell.effects, false);
        }
    }

    fn is_dispelled(&self, spell: &Slug) -> bool {
        let mut all = self.creature.status.ongoing.iter();
        all.any(|it| it.name == *DISPELLED && it.origin().choice.as_ref() == Some(spell))
    }

    /// Those of its constant spells that are in force.
    pub fn constant_spells(&self) -> Vec<&'static Origin> {
        let all = spells(&self.creature.sheet).into_iter();
        all.filter(|it| !self.is_dispelled(it.0.0)).map(|it| it.1).collect()
    }

    /// These effects are `occasional` if they count only against some foes or dangers.
    pub(super) fn take_unprinted(
        &mut self,
        source: Source<'a>,
        origin: &'a Origin,
        effects: &'a [Lasting],
        occasional: bool,
    ) {
        use Lasting::*;
        let occasion = Occasion { attack: self.weapon, ..Occasion::of(origin) };
        for effect in effects {
            match effect {
                If(when, then) if self.holds(when, &occasion) => {
                    self.take_unprinted(
                        source,
                        origin,
                        then,
                        occasional || self.is_occasional(when),
                    );
                }
                Bonus(kind, amount, stats) if !occasional => {
                    let by = u8::try_from(self.measure(amount, origin)).unwrap_or(0);
                    // The printed AC lists its own parts.
                    let stats = stats.iter().filter(|&&it| it != Stat::Ac && kind.overlaps());
                    self.constant_bonuses.extend(stats.map(|&stat| (*kind, stat, by)));
                }
                Modify(..) if !occasional => {}
                If(..) | Grow(_) | Score(..) | Slow(..) | Moves(..) | Extra(_) | Remind(_) => {}
                Rated(Rating::ExtraAttacks, _) => {}
                _ => self.take_from(source, origin, [effect]),
            }
        }
    }

    /// Whether it goes by the foe, or by a danger against which the block prints no bonus.
    fn is_occasional(&self, circumstance: &Circumstance) -> bool {
        match circumstance {
            Circumstance::Other(_) => true,
            Circumstance::Against(tag) => !self.creature.sheet.saves_against.contains_key(tag),
            Circumstance::All(all) | Circumstance::Any(all) => {
                all.iter().any(|it| self.is_occasional(it))
            }
            _ => false,
        }
    }
}
