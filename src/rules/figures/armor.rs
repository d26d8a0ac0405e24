//! Worn armour: over the whole body, part by part, and as damage reduction.

use super::Figures;
use crate::model::{BonusType, Flag, Lasting, PartKind, Rating, Slug, Stat};
use crate::rules::engine::anatomy::{Anatomy, Part};

/// Whether a list names this place: by the part, by its kind, or by the specific target on it.
fn names(list: &[Slug], part: Part, spot: Option<&Slug>) -> bool {
    let kind: &str = part.kind.into();
    list.iter().any(|name| name == part.name || name == kind || Some(name) == spot)
}

impl Figures<'_> {
    /// The suit's armour bonus: the sheet's, or that of a better one among its gear.
    pub fn worn_armor(&self) -> i32 {
        let suit = self.rating(Rating::Suit).max(self.creature.sheet.armor);
        self.altered(suit, Stat::Armor, Flag::NoArmor) >> u8::from(self.is("broken-armor"))
    }

    /// The bonus of this type that is in its printed AC, as it now stands.
    pub fn own_bonus(&self, kind: BonusType) -> i32 {
        let printed = self.printed_bonus(kind);
        match kind {
            BonusType::Shield => {
                self.altered(printed, Stat::Shield, Flag::NoShield)
                    >> u8::from(self.is("broken-shield"))
            }
            BonusType::Natural => self.altered(printed, Stat::NaturalArmor, Flag::NoNaturalArmor),
            _ => printed,
        }
    }

    pub(super) fn printed_bonus(&self, kind: BonusType) -> i32 {
        self.creature.sheet.ac_parts.get(&kind).map_or(0, |&by| by.max(0))
    }

    fn altered(&self, bonus: i32, by: Stat, lost: Flag) -> i32 {
        if self.has(lost) { 0 } else { (bonus + self.bonus_to(by).value()).max(0) }
    }

    /// What the suit gives against a blow that is aimed at no part. Half a suit gives nothing.
    pub fn overall_armor(&self) -> i32 {
        let sheet = &self.creature.sheet;
        let scanty = sheet.covers.as_ref().is_some_and(|covers| {
            let parts = Anatomy::of(&sheet.body).parts;
            2 * parts.iter().filter(|&&part| names(covers, part, None)).count() <= parts.len()
        });
        if scanty { 0 } else { self.worn_armor() }
    }

    pub fn is_partly_armored(&self) -> bool {
        self.creature.sheet.covers.is_some() || self.has(Flag::Patchy)
    }

    /// The armour bonus of one part, or of a specific target on it.
    pub fn armor_on(&self, part: Part, spot: Option<&Slug>) -> i32 {
        let face = matches!(part.kind, PartKind::Head | PartKind::Mouth | PartKind::SensoryOrgan);
        let suited = match &self.creature.sheet.covers {
            Some(covers) => names(covers, part, spot),
            None => !face && !self.has(Flag::Patchy),
        };
        let pieces = self.pick(|effect| match effect {
            Lasting::Covers(by, places) if names(places, part, spot) => Some(*by),
            _ => None,
        });
        pieces.fold(if suited { self.worn_armor() } else { 0 }, i32::max)
    }

    /// How much harder its gear makes a called shot at this place.
    pub fn screen_on(&self, part: Part, spot: Option<&Slug>) -> i32 {
        let screens = self.pick(|effect| match effect {
            Lasting::Screens(by, places) if names(places, part, spot) => Some(*by),
            _ => None,
        });
        screens.max().unwrap_or(0)
    }

    /// What `armor` takes off a blow. A greater armour bonus from magic counts in its place.
    pub fn armor_reduction(&self, armor: i32) -> i32 {
        let outdone = || {
            let mut bonuses = self.modifiers(&[Stat::Ac]);
            bonuses.any(|it| it.bonus_type == Some(BonusType::Armor) && it.by > armor)
        };
        if self.rules.armor_soaks() && !outdone() { armor } else { 0 }
    }

    /// Damage reduction from a spell, which nothing bypasses.
    pub fn granted_reduction(&self) -> i32 {
        self.bonus_to(Stat::Reduction).value().max(0)
    }
}
