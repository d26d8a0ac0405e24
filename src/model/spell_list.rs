//! The spells of a stat block, list by list.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_with::apply;

use super::{Ability, Duration, Save, Slug, Span, is_default, words};

/// One heading of a block: `Wizard Spells Prepared`, `Spell-Like Abilities`.
#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpellList {
    /// `wizard`, `spell-like`, `domain`. No two of a creature's lists share one.
    #[serde_with(skip_apply)]
    pub name: Slug,
    pub casting: Casting,
    pub cl: Option<i32>,
    pub concentration: Option<i32>,
    /// The chance, in percent, that its armour spoils a spell with gestures.
    pub failure: Option<i32>,
    /// A spontaneous caster's spells a day, by level. A level that is absent has no limit.
    pub slots: BTreeMap<u8, u16>,
    pub spells: Vec<KnownSpell>,
}

words! {
    #[derive(Default)]
    pub enum Casting { #[default] Prepared, Spontaneous, SpellLike, Extracts }
}

#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KnownSpell {
    /// With any metamagic first: `quickened-fireball`.
    #[serde_with(skip_apply)]
    pub name: Slug,
    /// The level of its slot. A spell-like ability has none printed.
    pub level: Option<u8>,
    pub dc: Option<i32>,
    /// Its prepared copies or its uses. Without them it is at will, or takes a slot.
    pub uses: Option<u16>,
    /// How long a use takes to come back, where that is not a day.
    pub every: Option<Duration>,
    /// It is always in effect on the creature.
    pub constant: bool,
    /// Where it differs from its list's.
    pub cl: Option<i32>,
    /// What else its brackets say: `self only`, `level 4, 1 vrock 35%`.
    pub note: String,
}

/// A spell from the GM's spreadsheet, as far as its columns tell what it does.
#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ImportedSpell {
    pub name: Slug,
    pub level: u8,
    /// Its school, subschool and descriptors.
    pub tags: Vec<Slug>,
    pub save: Option<Save>,
    pub sr: bool,
    pub harmless: bool,
    pub area: bool,
    pub lasts: Option<Span>,
    /// Its heading lines and its description, as printed.
    pub text: Vec<String>,
}

words! {
    pub enum School {
        Abjuration, Conjuration, Divination, Enchantment, Evocation, Illusion, Necromancy,
        Transmutation, Universal,
    }
}

words! {
    pub enum Metamagic {
        Empowered, Enlarged, Extended, Heightened, Maximized, Quickened, Silent, Still, Widened,
        Intensified,
    }
}

impl KnownSpell {
    /// The 4 of a summons' `level 4, 1 vrock 35%`.
    pub fn noted_level(&self) -> Option<u8> {
        self.note.strip_prefix("level ")?.get(..1)?.parse().ok()
    }
}

impl SpellList {
    pub fn is_of(&self, classes: &[&str]) -> bool {
        self.name.split('-').any(|word| classes.contains(&word))
    }

    pub fn is_arcane(&self) -> bool {
        self.casting != Casting::SpellLike
            && self.is_of(&["wizard", "sorcerer", "bard", "witch", "magus", "summoner", "arcanist"])
    }

    /// Whether its class is one that prepares its spells.
    pub fn is_of_preparing_class(&self) -> bool {
        self.is_of(&[
            "wizard",
            "witch",
            "magus",
            "cleric",
            "druid",
            "paladin",
            "antipaladin",
            "ranger",
            "adept",
        ])
    }

    /// The ability that its DCs go by.
    pub fn ability(&self) -> Ability {
        if self.is_of(&["wizard", "witch", "magus", "alchemist", "arcanist", "school"]) {
            Ability::Int
        } else if self.is_of(&["cleric", "druid", "ranger", "inquisitor", "adept", "domain"]) {
            Ability::Wis
        } else {
            Ability::Cha
        }
    }
}

impl Metamagic {
    /// The metamagic that a spell's name begins with, and the rest of the name.
    pub fn split(name: &str) -> Option<(Self, &str)> {
        let (first, rest) = name.split_once('-')?;
        let first = match first {
            "stilled" => "still",
            "silenced" => "silent",
            other => other,
        };
        Some((first.parse().ok()?, rest))
    }
}
