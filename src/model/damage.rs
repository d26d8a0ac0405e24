//! Kinds of damage, and what stands against them.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay, apply};

use super::diff::{by_field, macro_rules_derive};
use super::{Slug, is_default, words};

words! {
    pub enum DamageType { Bludgeoning, Piercing, Slashing, Acid, Cold, Electricity, Fire, Sonic, Force, Positive, Negative }
}

words! {
    /// The damage types that weapons deal and that leave wounds.
    pub enum Physical { Bludgeoning, Piercing, Slashing }
}

impl DamageType {
    pub fn is_energy(self) -> bool {
        matches!(self, Self::Acid | Self::Cold | Self::Electricity | Self::Fire | Self::Sonic)
    }

    pub fn physical(self) -> Option<Physical> {
        match self {
            Self::Bludgeoning => Some(Physical::Bludgeoning),
            Self::Piercing => Some(Physical::Piercing),
            Self::Slashing => Some(Physical::Slashing),
            _ => None,
        }
    }
}

impl From<Physical> for DamageType {
    fn from(physical: Physical) -> Self {
        match physical {
            Physical::Bludgeoning => Self::Bludgeoning,
            Physical::Piercing => Self::Piercing,
            Physical::Slashing => Self::Slashing,
        }
    }
}

/// What a stat block lists. The traits of the creature's type come on top, from the rules.
#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[macro_rules_derive(by_field)]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Defenses {
    pub dr: Vec<Reduction>,
    pub resist: BTreeMap<DamageType, i32>,
    /// Damage types, conditions, `crit`, `bleed`, `nonlethal`, or anything else as a reminder.
    pub immune: Vec<Slug>,
    /// The points of protection from energy that it enters an encounter with.
    pub protection: BTreeMap<DamageType, i32>,
    pub vulnerable: Vec<DamageType>,
    pub fast_healing: i32,
    /// Spell resistance.
    pub sr: Option<i32>,
    pub hardness: i32,
    pub regeneration: Option<Regeneration>,
}

/// Damage reduction, written `10/silver`, `5/-` or `15/cold iron and good`.
#[derive(Clone, Debug, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub struct Reduction {
    pub amount: i32,
    /// A blow gets through when it has every quality of any one of these lists.
    pub unless: Vec<Vec<Slug>>,
}

/// The words of `good weapons and spells` or `negative energy` that name no quality.
const NOUNS: [&str; 9] =
    ["weapon", "spell", "effect", "artifact", "attack", "strike", "damage", "energy", "aligned"];

impl Reduction {
    /// The quality that one term asks for, and whether the term has a noun of its own.
    fn quality(term: &Slug) -> (Slug, bool) {
        let words = term.split('-').take_while(|word| *word != "see");
        let (nouns, words): (Vec<_>, Vec<_>) = words
            .filter(|word| !matches!(*word, "or" | "and" | "alchemical"))
            .partition(|word| NOUNS.contains(&word.strip_suffix('s').unwrap_or(word)));
        (Slug::new(&words.join("-")), !nouns.is_empty())
    }

    /// Every quality that it names.
    pub fn qualities(&self) -> impl Iterator<Item = Slug> {
        self.unless.iter().flatten().map(|it| Self::quality(it).0).filter(|it| !it.is_empty())
    }

    /// Whether a blow gets through. `good and silver` asks for both, but in `acid and fire` or
    /// `good spells and silver weapons` either will do.
    pub fn is_met(&self, has: impl Fn(&str) -> bool) -> bool {
        self.unless.iter().any(|terms| {
            let terms = terms.iter().map(Self::quality).collect_vec();
            let stands_alone = |(quality, has_noun): &(Slug, bool)| {
                *has_noun || quality.parse().is_ok_and(|it: DamageType| it.physical().is_none())
            };
            let mut met = terms.iter().filter(|it| !it.0.is_empty()).map(|it| has(&it.0));
            if terms.iter().all(stands_alone) { met.any(|it| it) } else { met.all(|it| it) }
        })
    }
}

impl FromStr for Reduction {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (amount, unless) = text.split_once('/').unwrap_or((text, ""));
        let amount = amount.trim().parse().ok().filter(|&amount| amount > 0);
        let amount =
            amount.ok_or_else(|| format!("`{text}` is not DR such as 10/silver or 5/-"))?;
        let unless = Slug::new(unless);
        let choices = unless.split("-or-").filter(|choice| !choice.is_empty());
        let unless = choices.map(|all| all.split("-and-").map(Slug::new).collect()).collect();
        Ok(Self { amount, unless })
    }
}

impl fmt::Display for Reduction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all = |all: &Vec<Slug>| all.iter().map(Slug::spoken).join(" and ");
        let unless = self.unless.iter().map(all).join(" or ");
        write!(f, "{}/{}", self.amount, if unless.is_empty() { "-" } else { &unless })
    }
}

/// Regeneration, written `5/acid or fire`: damage of those kinds suspends it for a round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Regeneration(pub Reduction);
