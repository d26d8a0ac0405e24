//! Armour class and immunities.

use super::{Derived, Figures, Influence, Source};
use crate::model::Slug;
use crate::model::{
    Ability, AttackKind, BonusType, DamageType, Figure, Flag, Lasting, Rating, Stat,
};
use crate::rules::engine::catalog;

/// The circumstances in which an AC is wanted.
#[derive(Clone, Copy, Default)]
pub struct Guard {
    pub against: Option<AttackKind>,
    pub touch: bool,
    pub flat_footed: bool,
    /// Cover from this one attack, which does not stack with cover that the creature keeps.
    pub cover: i32,
    /// The armour in the way, for an attack that does not meet the whole suit.
    pub armor: Option<i32>,
    /// The attack is an incorporeal touch, which force stops and cover does not.
    pub ghostly: bool,
    /// The attack passes through armour and shields.
    pub brilliant: bool,
}

impl<'a> Figures<'a> {
    /// Whether it keeps its Dex bonus when others would be flat-footed.
    pub fn is_never_caught(&self) -> bool {
        self.has_uncanny_dodge() || self.is_immune("flat-footed")
    }

    pub fn has_uncanny_dodge(&self) -> bool {
        self.creature.sheet.has("uncanny-dodge")
            || self.creature.sheet.has("improved-uncanny-dodge")
    }

    /// The share of the sheet's AC that is Dex and dodge.
    fn agility(&self) -> i32 {
        let sheet = &self.creature.sheet;
        match sheet.flat_footed.filter(|_| !self.prints_no_loss()) {
            Some(flat_footed) => sheet.figure(Figure::Ac) - flat_footed,
            None => sheet.modifier(Ability::Dex).max(0) + self.printed_bonus(BonusType::Dodge),
        }
    }

    /// How far its Dex moves its AC. Armour that the printed figures show to cap it still does.
    fn dex_shift(&self) -> i32 {
        let (sheet, shift) = (&self.creature.sheet, self.shift(Ability::Dex));
        let (own, cap) =
            (sheet.modifier(Ability::Dex), self.agility() - self.printed_bonus(BonusType::Dodge));
        if sheet.armor > 0 && (0..own).contains(&cap) { (own + shift - cap).min(0) } else { shift }
    }

    /// Most stat blocks with uncanny dodge print the full AC as the flat-footed one.
    fn prints_no_loss(&self) -> bool {
        let sheet = &self.creature.sheet;
        self.has_uncanny_dodge() && sheet.flat_footed.is_none_or(|it| Some(it) == sheet.ac)
    }

    pub fn flat_footed_ac(&self) -> Derived<'a> {
        self.ac(Guard { flat_footed: !self.prints_no_loss(), ..Guard::default() })
    }

    /// Whether the AC in use depends on a Dex that the sheet does not give.
    pub fn ac_needs_dex(&self, guard: Guard) -> bool {
        let sheet = &self.creature.sheet;
        let hampered = self.no_dex(guard).is_some() || self.modifiers(&[Stat::DexToAc]).count() > 0;
        (hampered && sheet.flat_footed.is_none()) || (guard.touch && sheet.touch.is_none())
    }

    /// What denies it its Dex bonus, if anything does.
    pub fn no_dex(&self, guard: Guard) -> Option<Source<'a>> {
        let caught = guard.flat_footed.then_some(Source::Named("flat-footed"));
        self.source_of(|effect| *effect == Lasting::Has(Flag::NoDex)).or(caught)
    }

    pub fn ac(&self, guard: Guard) -> Derived<'a> {
        if guard.touch
            && let Some(by) = self.rules.attack_roll().touch_modifier()
        {
            return self.ac(Guard { touch: false, ..guard }).with(Source::Named("touch"), by);
        }
        let sheet = &self.creature.sheet;
        let touch = guard.touch.then(|| sheet.touch.unwrap_or_else(|| self.bare_ac()));
        self.defense(touch.unwrap_or(sheet.figure(Figure::Ac)), guard, None)
    }

    /// The touch AC of a sheet that gives none.
    pub fn bare_ac(&self) -> i32 {
        let sheet = &self.creature.sheet;
        let nimble = 10 + sheet.modifier(Ability::Dex) + sheet.size.modifier();
        nimble.min(sheet.figure(Figure::Ac) - sheet.armor)
    }

    pub(super) fn defense(&self, base: i32, guard: Guard, also: Option<Stat>) -> Derived<'a> {
        use BonusType::*;
        let no_dex = self.no_dex(guard);
        let versus = guard.against.map(|kind| match kind {
            AttackKind::Melee => Stat::AcVsMelee,
            AttackKind::Ranged => Stat::AcVsRanged,
        });
        // Every maneuver is made in melee.
        let versus = versus.or(also.and(Some(Stat::AcVsMelee)));
        let stats = [Stat::Ac, also.unwrap_or(Stat::Ac), versus.unwrap_or(Stat::Ac)];
        let worn = guard.armor.unwrap_or_else(|| self.overall_armor());
        let is_force = |source: Source| catalog::goes_by(&source.key(), "force");
        let counted = if self.rules.armor_soaks() { 0 } else { worn };
        let modifiers = self.modifiers(&stats).filter_map(|mut it| {
            match it.bonus_type.filter(|_| it.by > 0) {
                Some(Armor | Shield) if guard.brilliant => return None,
                Some(Armor | Shield) if guard.ghostly && is_force(it.source) => {}
                Some(Armor | Shield | Natural | NaturalEnhancement) if guard.touch => return None,
                Some(Natural | NaturalEnhancement) if self.has(Flag::NoNaturalArmor) => {
                    return None;
                }
                Some(Cover) if also.is_some() || guard.ghostly => return None,
                Some(Dodge) if no_dex.is_some() => return None,
                Some(Armor) if it.by <= worn => return None,
                Some(Armor) => it.by -= counted,
                // The printed AC has a bonus of this type in it already.
                Some(kind) if it.overlaps(&it) && kind != BonusType::Size => {
                    it.by = (it.by - self.own_bonus(kind)).max(0)
                }
                _ => {}
            }
            Some(it).filter(|it| it.by != 0)
        });
        let (source, bonus_type) = (Source::Named("cover"), Some(Cover));
        let cover = Some(super::Modifier { source, bonus_type, by: guard.cover, stacks: false });
        let mut ac =
            Self::stacked(base, modifiers.chain(cover.filter(|it| it.by != 0 && !guard.ghostly)));
        if !guard.touch {
            ac = ac.with(Source::Named("armour"), counted - self.creature.sheet.armor);
            for (name, kind) in [("held shield", Shield), ("natural armour", Natural)] {
                let own = if guard.brilliant && kind == Shield { 0 } else { self.own_bonus(kind) };
                ac = ac.with(Source::Named(name), own - self.printed_bonus(kind));
            }
        }

        let (own, shift) = (self.creature.sheet.modifier(Ability::Dex), self.shift(Ability::Dex));
        let dex = Source::Ability(Ability::Dex);
        if let Some(source) = no_dex {
            // A Dex penalty stays when the bonus is lost.
            return ac.with(source, -self.agility()).with(dex, (own + shift).min(0) - own.min(0));
        }
        let shift = if also.is_none() && shift != 0 { self.dex_shift() } else { shift };
        ac = ac.with(dex, shift);
        let mut left = (own.min(self.agility()) + shift).max(0);
        for (source, by) in Self::stacked(0, self.modifiers(&[Stat::DexToAc])).changes {
            let by = by.max(-left);
            left = left.saturating_add(by);
            ac = ac.with(source, by);
        }
        ac
    }

    pub fn is_immune(&self, to: &str) -> bool {
        let granted = |it: &Influence| match it.effect {
            Lasting::Immune(list) => list.iter().any(|name| it.origin.resolve(name) == to),
            _ => false,
        };
        self.creature.sheet.defenses.immune.iter().any(|name| name == to)
            || self.influences.iter().any(granted)
            || (to == "mind-affecting" && self.counts_as("mindless"))
    }

    /// The immunity that keeps this condition off it.
    pub fn immunity_to<'n>(&self, condition: &'n Slug) -> Option<&'n Slug> {
        let tags = catalog::ongoing(condition).map_or(&[][..], |(_, it)| &it.tags);
        self.immunity_among(std::iter::once(condition).chain(tags))
    }

    /// The first of these tags that keeps a whole effect off it. Immunity to a type of damage
    /// stops only the damage.
    pub fn immunity_among<'n>(&self, tags: impl IntoIterator<Item = &'n Slug>) -> Option<&'n Slug> {
        tags.into_iter().find(|tag| self.is_immune(tag) && tag.parse::<DamageType>().is_err())
    }

    pub fn spell_resistance(&self) -> Option<i32> {
        Some(self.rating(Rating::SpellResistance))
            .filter(|&it| it > 0)
            .max(self.creature.sheet.defenses.sr)
    }

    pub fn hardness(&self) -> i32 {
        self.rating(Rating::Hardness).max(self.creature.sheet.defenses.hardness)
    }

    /// How often a critical or a sneak attack fails against it, in percent.
    pub fn fortification(&self) -> i32 {
        let special = self.creature.sheet.special("fortification");
        let printed = special.and_then(|it| it.points.as_ref()?.fixed()).map(|it| it.bonus());
        printed.unwrap_or_else(|| self.rating(Rating::Fortification))
    }

    /// Whether it makes out an invisible creature.
    pub fn sees_invisible(&self) -> bool {
        self.has(Flag::SeesInvisible) || self.has(Flag::TrueSight) || self.counts_as("blindsight")
    }

    pub fn is_vulnerable(&self, to: DamageType) -> bool {
        self.creature.sheet.defenses.vulnerable.contains(&to)
            || self.source_of(|effect| *effect == Lasting::Vulnerable(to)).is_some()
    }
}
