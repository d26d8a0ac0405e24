//! One entry of a stat block's Melee or Ranged line.

use serde::{Deserialize, Serialize};
use serde_with::apply;

use super::{DamageType, PartKind, Physical, Slug, is_default, words};
use crate::dice::{Dice, LARGEST_FIGURE};

#[apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    /// As printed, without the count: `slams`, `+1 longsword`.
    #[serde_with(skip_apply)]
    pub name: String,
    pub kind: AttackKind,
    /// The 2 of `2 slams`; one when absent.
    pub count: Option<u8>,
    /// The bonus of each iterative attack. A swarm has none: it hits without a roll.
    pub bonuses: Vec<i32>,
    pub touch: bool,
    pub damage: Option<Dice>,
    /// Every type that the damage counts as.
    pub types: Vec<DamageType>,
    pub nonlethal: bool,
    /// The lowest natural roll that threatens; 20 when absent.
    pub threat: Option<u8>,
    /// The critical multiplier; 2 when absent.
    pub multiplier: Option<u8>,
    /// Dice that a critical does not multiply: `plus 1d6 fire`.
    pub extra: Vec<ExtraDamage>,
    /// What else follows a hit, as printed: `grab`, `poison`, `bleed 1d4`.
    pub riders: Vec<String>,
    pub enhancement: i32,
    /// Materials and magic: `silver`, `cold-iron`, `good`, `flaming`, `ghost-touch`.
    pub qualities: Vec<Slug>,
    pub wielded: Wielded,
    /// The part that makes the attack, where it is not the usual one for `wielded`.
    pub limb: Option<Slug>,
    /// Attacks of one kind and routine make a full attack. Each `or` in a line starts the next.
    pub routine: u8,
    /// The name was not a known one, so `types` and `wielded` are guesses.
    pub guessed: bool,
    /// It belongs to a shape that the creature has taken, and goes when that does.
    pub shaped: bool,
}

words! {
    #[derive(Default)]
    pub enum AttackKind { #[default] Melee, Ranged }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wielded {
    #[default]
    OneHanded,
    TwoHanded,
    /// A natural attack, made with this kind of part.
    Natural(PartKind),
}

words! {
    /// How much of a Str modifier goes into damage. Only a bonus is ever multiplied or halved.
    pub enum Share {
        Nothing,
        /// A penalty, and no bonus, as with a plain bow.
        Penalty,
        Half,
        Whole,
        HalfAgain,
        Double,
    }
}

impl Share {
    pub fn of(self, modifier: i32) -> i32 {
        let halves = match self {
            Self::Nothing => return 0,
            Self::Penalty => 0,
            Self::Half => 1,
            Self::Whole => 2,
            Self::HalfAgain => 3,
            Self::Double => 4,
        };
        modifier.min(0) + modifier.max(0) * halves / 2
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExtraDamage {
    pub dice: Dice,
    #[serde(default, rename = "type", skip_serializing_if = "is_default")]
    pub damage_type: Option<DamageType>,
}

impl Attack {
    /// The most of one attack that a creature may have, and the most iteratives.
    pub const MOST_REPEATS: u8 = 100;
    pub const LARGEST_MULTIPLIER: u8 = 10;

    pub fn count(&self) -> usize {
        self.count.unwrap_or(1).into()
    }

    /// Within the limit on figures, which a save does not have to keep to here.
    pub fn enhancement(&self) -> i32 {
        self.enhancement.clamp(-LARGEST_FIGURE, LARGEST_FIGURE)
    }

    pub fn is_natural(&self) -> bool {
        matches!(self.wielded, Wielded::Natural(_))
    }

    pub fn has(&self, quality: &str) -> bool {
        self.qualities.iter().any(|own| own == quality)
    }

    pub fn has_rider(&self, name: &str) -> bool {
        self.riders.iter().any(|rider| rider.eq_ignore_ascii_case(name))
    }

    pub fn threat(&self) -> i32 {
        self.threat.unwrap_or(20).into()
    }

    pub fn multiplier(&self) -> i32 {
        self.multiplier.unwrap_or(2).into()
    }

    /// The kind of wound that it leaves: slashing before piercing before bludgeoning, but a bite,
    /// which is all three, pierces.
    pub fn wounds_as(&self) -> Option<Physical> {
        let bites = matches!(self.wielded, Wielded::Natural(PartKind::Head | PartKind::Mouth));
        if bites && self.types.contains(&DamageType::Piercing) {
            return Some(Physical::Piercing);
        }
        self.types.iter().filter_map(|damage_type| damage_type.physical()).max()
    }
}
