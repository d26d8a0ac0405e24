//! The handbook's tables, and our stand-ins for what they have lost.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::dice::Dice;
use crate::model::physician::{Cut, Genotype, Pathogen, Tissue, Trauma};
use crate::model::{Duration, Effect, PartKind, Slug, Stat};
use crate::rules::assets::asset;

pub static LOCATIONS: LazyLock<BTreeMap<Genotype, Vec<Row>>> =
    LazyLock::new(|| asset!("physician/locations.ron"));
pub static ENTRIES: LazyLock<BTreeMap<Slug, Entry>> =
    LazyLock::new(|| asset!("physician/entries.ron"));
pub static STAND_INS: LazyLock<StandIns> = LazyLock::new(|| asset!("physician/stand-ins.ron"));
pub static MEDICINE: LazyLock<Medicine> = LazyLock::new(|| asset!("physician/medicine.ron"));
pub static SIGNS: LazyLock<Signs> = LazyLock::new(|| asset!("physician/signs.ron"));

#[derive(Deserialize)]
#[serde(from = "(u8, Range, String, Tissue, Region, Vec<Option<Slug>>)")]
pub struct Row {
    pub up_to: u8,
    pub range: Range,
    pub site: String,
    pub tissue: Tissue,
    pub region: Region,
    entries: Vec<Option<Slug>>,
}

impl From<(u8, Range, String, Tissue, Region, Vec<Option<Slug>>)> for Row {
    fn from(row: (u8, Range, String, Tissue, Region, Vec<Option<Slug>>)) -> Self {
        let (up_to, range, site, tissue, region, entries) = row;
        Self { up_to, range, site, tissue, region, entries }
    }
}

impl Row {
    /// The entry in this column, unless it is lost.
    pub fn entry(&self, trauma: Trauma) -> Option<(&'static Slug, &'static Entry)> {
        ENTRIES.get_key_value(self.entries.get(trauma as usize)?.as_ref()?)
    }

    /// As it is typed: `upper-left-arm-bone`.
    pub fn name(&self) -> Slug {
        Slug::new(&format!("{} {}", self.site, self.tissue))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Range {
    Known,
    Guessed,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Region {
    Head,
    Torso,
    /// Where a legless creature's limbs and wings are, if it has any.
    MidBody,
    Arm(Flank),
    Leg(Flank),
    Wing(Flank),
    Foreleg,
    Hindleg,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Flank {
    Left,
    Right,
}

#[derive(Deserialize)]
pub struct Entry(pub Basis, pub Survival, pub Vec<Clause>);

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Basis {
    Read,
    Inferred,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Survival {
    Whole,
    Partial,
}

/// One thing that an entry says. `None` is a value that is lost.
#[derive(Deserialize)]
pub enum Clause {
    /// At an interval that the entry does not give.
    Bleed(Option<Dice>, Lasts),
    /// Until it is treated.
    BleedEvery(Dice, Duration),
    Burn(Option<Dice>, Lasts),
    /// One roll, taken from each.
    Lose(Vec<Faculty>, Option<Dice>, Lasts),
    Suffer(Option<Slug>, Lasts),
    /// This entry's loss of these never ends.
    Permanent(Vec<Faculty>),
    /// This entry's condition never ends.
    Incurable(Slug),
    Fatigue(Option<i32>),
    Death,
    /// With this modifier to the save.
    DeathCheck(i32),
    Sever(Cut),
    /// Names what the wound has reached.
    Hits(String),
    /// One d100, with the upper end of each band.
    Chance(Vec<(Option<u8>, Vec<Clause>)>),
    Lost,
}

#[derive(Clone, PartialEq, Eq, Deserialize)]
pub enum Lasts {
    Untreated,
    Hours(Dice),
    Days(Dice),
    Weeks(Dice),
    Months(Dice),
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Faculty {
    Str,
    Dex,
    Con,
    Int,
    Wis,
    Cha,
    Move,
    Charge,
    Fly,
    Maneuver,
}

impl Faculty {
    /// The figure that carries its loss, where there is one.
    pub fn stat(self) -> Option<Stat> {
        use Stat::*;
        [Str, Dex, Con, Int, Wis, Cha, Speed].get(self as usize).copied()
    }

    pub fn is_ability(self) -> bool {
        (self as usize) < Self::Move as usize
    }

    pub fn loss(self, by: i32) -> Effect {
        match (self.stat(), self) {
            (Some(stat), _) => Effect::Modify(-by, vec![stat]),
            (_, Self::Charge) => Effect::Remind(format!("-{by} ft. on a charge")),
            (_, Self::Fly) => Effect::Remind(format!("-{by} ft. in flight")),
            _ => Effect::Remind(format!("-{by} manoeuvrability class")),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StandIns {
    pub chance: u8,
    pub bleeding: Dice,
    pub interval: Duration,
    pub bleeds_for: Lasts,
    pub lasts: Lasts,
    pub ability_loss: Dice,
    pub feet_lost: Dice,
    pub condition: Slug,
    pub outcome_lasts: Lasts,
    pub fatigue: i32,
    pub fatigue_point_lasts: Duration,
    pub death_dc: i32,
    pub columns: BTreeMap<Trauma, Trauma>,
    pub tables: BTreeMap<Genotype, Genotype>,
    pub conditions: BTreeMap<Slug, Vec<Effect>>,
    pub severed: BTreeMap<PartKind, Vec<Effect>>,
    pub penalty: i32,
    pub kit_susceptibility_dc: i32,
    pub revive_dc: i32,
    pub diseases: BTreeMap<Slug, Disease>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Disease {
    pub cause: Pathogen,
    pub dc: i32,
    pub damage: Dice,
    pub every: Duration,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Medicine {
    pub first_aid_dc: i32,
    pub surgery_dc: i32,
    pub facility_dc: i32,
    pub infection_dc: i32,
    pub quirk_dc: i32,
    pub kits: BTreeMap<Slug, Kit>,
    pub treatments: BTreeMap<Slug, Treatment>,
    pub conditions: BTreeMap<Slug, Vec<Effect>>,
    pub use_object: UseObject,
    pub entropy: Vec<(i32, i32)>,
    pub liquid_dc: i32,
    pub powder_dc: i32,
    pub plant_remedies: BTreeMap<Slug, Vec<Pathogen>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Kit {
    pub aid: i32,
    pub care: i32,
    pub primitive: i32,
    pub modern: i32,
    pub revives: bool,
    /// Without a check.
    pub stabilizes: bool,
    pub heals: Option<Dice>,
    /// The surgery that it is the kit for.
    pub mends: Option<Treatment>,
    pub android: bool,
}

/// What it takes to end a symptom early.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Treatment {
    FirstAid,
    Revival,
    Surgical,
    Bone,
    Spinal,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UseObject {
    pub tech: i32,
    pub dc: i32,
    pub per_level: i32,
    pub familiar: i32,
    pub feat: i32,
    pub self_diagnosing: i32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Signs {
    pub bodies: BTreeMap<Slug, Genotype>,
    pub weapons: Vec<(Trauma, Vec<Slug>)>,
}
