//! The kits and doses that a healer carries. As with any supply, what nobody has counted is never
//! short, until it breaks.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::medic::Surgeon;
use super::note;
use super::tables::MEDICINE;
use crate::dice::LARGEST_FIGURE;
use crate::model::{Creature, CreatureId, Finding, Slug};
use crate::rules::combat::supplies;
use crate::rules::{Ruling, Table};

/// What each kit is called among a creature's supplies.
static KITS: LazyLock<BTreeMap<&Slug, Slug>> = LazyLock::new(|| {
    MEDICINE.kits.keys().map(|name| (name, Slug::new(&format!("{name} kit")))).collect()
});
static DOSES: LazyLock<[Slug; 2]> = LazyLock::new(|| ["drug", "herbal-remedy"].map(Slug::new));

pub(super) fn names() -> impl Iterator<Item = &'static Slug> {
    KITS.values().chain(&*DOSES).chain(MEDICINE.plant_remedies.keys())
}

pub(super) fn dose(herbal: bool) -> &'static Slug {
    &DOSES[usize::from(herbal)]
}

/// How many uses of this kit it has left, if they are counted.
pub fn uses(healer: &Creature, kit: &Slug) -> Option<i32> {
    healer.status.supplies.get(KITS.get(kit)?).copied()
}

/// What the best kit that it carries adds to a check short of surgery.
pub(super) fn kit_bonus(healer: &Creature) -> i32 {
    let carried = MEDICINE.kits.iter().filter(|(name, _)| uses(healer, name) > Some(0));
    carried.map(|(_, kit)| kit.care).max().unwrap_or(0)
}

impl Surgeon {
    pub(super) fn spend(&self, table: &mut Table, supply: &Slug) -> Ruling {
        self.creature.map_or(Ok(()), |id| supplies::spend(table, id, supply))
    }

    pub(super) fn open_kit(&self, table: &mut Table, kit: &Slug) -> Ruling {
        KITS.get(kit).map_or(Ok(()), |supply| self.spend(table, supply))
    }

    /// A broken kit is of no more use.
    pub(super) fn break_kit(&self, table: &mut Table, patient: CreatureId, kit: Option<&Slug>) {
        note(table, patient, Finding::Broken);
        if let Some((id, supply)) = self.creature.zip(kit.and_then(|kit| KITS.get(kit))) {
            supplies::add(table, id, supply, -LARGEST_FIGURE);
        }
    }
}
