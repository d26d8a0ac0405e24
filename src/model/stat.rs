//! Pathfinder's words for a creature's figures.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};

use super::words;

words! {
    pub enum Ability { Str, Dex, Con, Int, Wis, Cha }
}

impl Ability {
    pub const MENTAL: [Self; 3] = [Self::Int, Self::Wis, Self::Cha];

    /// From its three letters, or from its whole name in small letters.
    pub fn from_word(word: &str) -> Option<Self> {
        let names = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"];
        (word.len() == 3 || names.contains(&word)).then(|| word.get(..3)?.parse().ok())?
    }
}

/// The modifier that an ability score gives.
pub fn modifier(score: i32) -> i32 {
    (score - 10).div_euclid(2)
}

words! {
    pub enum Save { Fort, Ref, Will }
}

impl Save {
    pub fn ability(self) -> Ability {
        match self {
            Self::Fort => Ability::Con,
            Self::Ref => Ability::Dex,
            Self::Will => Ability::Wis,
        }
    }
}

words! {
    /// What each of the 2nd edition's five saving throws is against.
    pub enum Peril { Poison, Wand, Petrification, Breath, Spell }
}

words! {
    pub enum Skill {
        Acrobatics, Appraise, Bluff, Climb, Craft, Diplomacy, DisableDevice, Disguise,
        EscapeArtist, Fly, HandleAnimal, Heal, Intimidate, Knowledge, Linguistics, Perception,
        Perform, Profession, Ride, SenseMotive, SleightOfHand, Spellcraft, Stealth, Survival,
        Swim, UseMagicDevice,
    }
}

impl Skill {
    pub fn ability(self) -> Ability {
        use Skill::*;
        match self {
            Climb | Swim => Ability::Str,
            Acrobatics | DisableDevice | EscapeArtist | Fly | Ride | SleightOfHand | Stealth => {
                Ability::Dex
            }
            Appraise | Craft | Knowledge | Linguistics | Spellcraft => Ability::Int,
            Heal | Perception | Profession | SenseMotive | Survival => Ability::Wis,
            Bluff | Diplomacy | Disguise | HandleAnimal | Intimidate | Perform | UseMagicDevice => {
                Ability::Cha
            }
        }
    }
}

words! {
    #[derive(Default)]
    pub enum Size {
        Fine, Diminutive, Tiny, Small, #[default] Medium, Large, Huge, Gargantuan, Colossal,
    }
}

impl Size {
    /// So many sizes larger, or smaller if negative.
    #[must_use]
    pub fn grown(self, steps: i32) -> Self {
        <Self as strum::VariantArray>::VARIANTS
            [(self as i32 + steps).clamp(0, Self::Colossal as i32) as usize]
    }

    /// The size modifier to attack rolls and AC.
    pub fn modifier(self) -> i32 {
        [8, 4, 2, 1, 0, -1, -2, -4, -8][self as usize]
    }
}

words! {
    pub enum Movement { Land, Fly, Swim, Climb, Burrow }
}

/// A movement rate of 12 is a speed of 30 feet.
pub fn movement_rate(feet: i32) -> i32 {
    feet.saturating_mul(2).saturating_add(2).div_euclid(5)
}

pub fn feet_of_rate(rate: i32) -> i32 {
    rate.saturating_mul(5) / 2
}

/// A figure that a sheet may leave unknown until a rule needs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Figure {
    Ac,
    TouchAc,
    Init,
    Save(Save),
    Score(Ability),
    Level,
    Skill(Skill),
    /// The most that the dice of a player's weapon can show.
    BaseDamage,
    Bab,
    /// The AC, as a GM gives it where it descends.
    DescendingAc,
    Thac0,
    Cmb,
    Cmd,
    CasterLevel,
    Concentration,
    /// The DC of its spells of this level.
    SpellDc(u8),
    /// The roll that makes this saving throw.
    Against(Peril),
    /// The lowest roll that threatens with a player's weapon, and its multiplier.
    Threat,
    Multiplier,
}

impl Figure {
    /// Whether spells and conditions commonly change it.
    pub fn is_changeable(self) -> bool {
        matches!(
            self,
            Self::Ac | Self::TouchAc | Self::Save(_) | Self::Score(_) | Self::Cmb | Self::Cmd
        )
    }

    /// What stands in for the figure while it is unknown.
    pub fn usual(self) -> i32 {
        match self {
            Self::Ac | Self::TouchAc | Self::DescendingAc | Self::Score(_) | Self::Cmd => 10,
            Self::Thac0 | Self::Threat => 20,
            Self::Multiplier => 2,
            Self::Against(peril) => [14, 16, 15, 17, 17][peril as usize],
            Self::Init | Self::Save(_) | Self::Skill(_) | Self::Bab => 0,
            Self::Cmb | Self::Concentration => 0,
            Self::SpellDc(level) => 10 + i32::from(level) * 3 / 2,
            Self::Level | Self::CasterLevel => 1,
            Self::BaseDamage => 8,
        }
    }
}

/// A challenge rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub enum Challenge {
    /// One over this: 2, 3, 4, 6 or 8 in Pathfinder.
    Fraction(u8),
    Whole(u8),
}

impl Challenge {
    /// A number that sorts ratings from the least to the greatest.
    pub fn rank(self) -> i32 {
        match self {
            Self::Fraction(under) => -i32::from(under),
            Self::Whole(0) => i32::MIN,
            Self::Whole(rating) => rating.into(),
        }
    }
}

impl FromStr for Challenge {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = match text.trim().strip_prefix("1/") {
            Some(under) => under.parse().ok().filter(|&under| under > 1).map(Self::Fraction),
            None => text.trim().parse().ok().map(Self::Whole),
        };
        read.ok_or_else(|| format!("`{text}` is not a challenge rating such as 5 or 1/2"))
    }
}

impl fmt::Display for Challenge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fraction(under) => write!(f, "1/{under}"),
            Self::Whole(rating) => write!(f, "{rating}"),
        }
    }
}
