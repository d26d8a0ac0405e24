//! The handbook's tables, and our stand-ins for what they have lost.

use crate::rules::engine::validate::FACTOR;
use std::collections::BTreeMap;

use serde::Deserialize;

use crate::dice::{Dice, LARGEST_FIGURE};
use crate::model::{
    Cut, Duration, Genotype, Lasting, PartKind, Pathogen, Slug, Stat, Tissue, Trauma,
};
use crate::rules::engine::assets::{self, rows, table};
use crate::rules::engine::validate::{Checked, check_figures, check_lasting, each_row, within};

table!(pub static LOCATIONS: BTreeMap<Genotype, Vec<Row>> = "physician/locations", |_| Ok(()), assets::extend);
table!(pub static SIGNS: Signs = "physician/signs", |_| Ok(()));
rows!(pub static ENTRIES: WoundEntry = "physician/entries", |_, entry| check_clauses(&entry.2));

table!(pub static STAND_INS: StandIns = "physician/stand-ins", |it| {
    check_figures([it.fatigue, it.death_dc, it.penalty, it.kit_susceptibility_dc, it.revive_dc, it.untrained])?;
    each_row(&it.diseases, |_, disease| check_figures([disease.dc]))?;
    check_lasting(it.severed.values().flatten())?;
    each_row(&it.conditions, |_, effects| check_lasting(effects))
});

table!(pub static MEDICINE: Medicine = "physician/medicine", |it| {
    let device = &it.use_object;
    check_figures([it.first_aid_dc, it.long_term_dc, it.surgery_dc, it.facility_dc, it.infection_dc, it.quirk_dc])?;
    check_figures([device.tech, device.dc, device.familiar, device.feat, device.self_diagnosing])?;
    within("per_level", FACTOR, [device.per_level])?;
    each_row(&it.kits, |_, kit| check_figures([kit.aid, kit.care, kit.primitive, kit.modern]))?;
    each_row(&it.conditions, |_, effects| check_lasting(effects))
});

fn check_clauses(clauses: &[Clause]) -> Checked {
    clauses.iter().try_for_each(|clause| match clause {
        Clause::DeathCheck(figure) | Clause::Fatigue(Some(figure)) => check_figures([*figure]),
        Clause::Chance(bands) => bands.iter().try_for_each(|(_, clauses)| check_clauses(clauses)),
        _ => Ok(()),
    })
}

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
    pub fn entry(&self, trauma: Trauma) -> Option<(&'static Slug, &'static WoundEntry)> {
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
pub struct WoundEntry(pub Basis, pub Survival, pub Vec<Clause>);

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
        match self {
            Self::Charge => None,
            Self::Fly => Some(FlySpeed),
            Self::Maneuver => Some(Fly),
            _ => [Str, Dex, Con, Int, Wis, Cha, Speed].get(self as usize).copied(),
        }
    }

    pub fn is_ability(self) -> bool {
        (self as usize) < Self::Move as usize
    }

    pub fn loss(self, by: i32) -> Lasting {
        // Each class of manoeuvrability is worth 4 on Fly checks.
        let points = if self == Self::Maneuver { (4 * by).min(LARGEST_FIGURE) } else { by };
        match self.stat() {
            Some(stat) => Lasting::Modify((-points).into(), vec![stat]),
            None => Lasting::Remind(format!("-{by} ft. on a charge")),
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
    pub conditions: BTreeMap<Slug, Vec<Lasting>>,
    pub severed: BTreeMap<PartKind, Vec<Lasting>>,
    pub penalty: i32,
    pub kit_susceptibility_dc: i32,
    pub revive_dc: i32,
    #[serde(default)]
    pub untrained: i32,
    pub diseases: BTreeMap<Slug, StandInDisease>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StandInDisease {
    pub cause: Pathogen,
    pub dc: i32,
    pub damage: Dice,
    pub every: Duration,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Medicine {
    pub first_aid_dc: i32,
    #[serde(default = "long_term_dc")]
    pub long_term_dc: i32,
    pub surgery_dc: i32,
    pub facility_dc: i32,
    pub infection_dc: i32,
    pub quirk_dc: i32,
    pub kits: BTreeMap<Slug, Kit>,
    pub treatments: BTreeMap<Slug, Procedure>,
    pub conditions: BTreeMap<Slug, Vec<Lasting>>,
    pub use_object: UseObject,
    pub entropy: Vec<(i32, i32)>,
    pub liquid_dc: i32,
    pub powder_dc: i32,
    pub plant_remedies: BTreeMap<Slug, Vec<Pathogen>>,
}

/// For a GM's own table that does not give it.
fn long_term_dc() -> i32 {
    14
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
    pub mends: Option<Procedure>,
    pub android: bool,
}

/// What it takes to end a symptom early.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Procedure {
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
