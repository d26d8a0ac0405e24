//! The one bleed that a creature's wounds add up to.

use strum::VariantArray;

use crate::model::{Bleeding, BleedingMethod, BloodLoss, CreatureId, Fact, Slug};
use crate::rules::combat::bleeding;
use crate::rules::engine::Table;

/// A creature has one bleed, which each further wound makes a step worse.
pub fn open(table: &mut Table, id: CreatureId, part: &Slug, loss: BloodLoss, stump: bool) {
    if table.encounter.rules.bleeding == BleedingMethod::Off || !table.figures(id).can_bleed() {
        return;
    }
    let status = table.status(id);
    let mut bleeding = status.bleeding.unwrap_or(Bleeding { loss, stumps: 0, rounds: 0 });
    if status.bleeding.is_some() {
        let step = bleeding.loss.max(loss) as usize + 1;
        bleeding.loss = *BloodLoss::VARIANTS.get(step).unwrap_or(&BloodLoss::Heavy);
    }
    bleeding.stumps = bleeding.stumps.saturating_add(stump.into());
    status.bleeding = Some(bleeding);
    if let Some(wound) = status.wound_mut(part) {
        wound.bleeds = true;
    }
    bleeding::tell_rate(table, id);
}

/// After a wound has gone: the bleed ends with the last wound that fed it.
pub fn review(table: &mut Table, id: CreatureId) {
    let status = table.status(id);
    let open = || status.wounds.iter().filter(|wound| wound.bleeds);
    let (fed, stumps) = (
        open().count() > 0,
        open().filter(|it| status.lost.iter().any(|lost| lost.part == it.part)).count(),
    );
    if let Some(bleeding) = status.bleeding.as_mut().filter(|_| fed) {
        bleeding.stumps = bleeding.stumps.min(stumps.try_into().unwrap_or(u8::MAX));
    } else if status.bleeding.take().is_some() {
        table.log(id, Fact::BleedingStopped);
    }
}
