//! What a wound leaves when it closes.

use std::sync::{Arc, LazyLock};

use super::difficulty::{self, CHART};
use crate::model::{CreatureId, D20, Fact, Label, Lasting, Nursing, Stat, Status, Wound};
use crate::rules::{Ruling, Table};

const WORST: u8 = 8;
/// A total above this scars.
const CLEAN: i32 = 20;

/// What each penalty from 0 to the worst does.
static EFFECTS: LazyLock<Vec<[Lasting; 2]>> = LazyLock::new(|| {
    use Stat::*;
    let charm = vec![Bluff, Diplomacy, Disguise, HandleAnimal, Perform, UseMagicDevice];
    let effects = |by: i32| {
        [
            Lasting::Modify((-by).into(), charm.clone()),
            Lasting::Modify((by / 2).into(), vec![Intimidate]),
        ]
    };
    (0..=WORST.into()).map(effects).collect()
});

pub fn count(status: &Status) -> usize {
    status.history.iter().filter(|old| old.scar > 0).count()
}

pub fn penalty(status: &Status) -> u8 {
    status.history.iter().fold(0, |sum: u8, old| sum.saturating_add(old.scar)).min(WORST)
}

pub fn effects(status: &Status) -> impl Iterator<Item = &Lasting> {
    let effects = match penalty(status) {
        0 => &[][..],
        penalty => &EFFECTS[usize::from(penalty)],
    };
    effects.iter().filter(|effect| !matches!(effect, Lasting::Modify(by, _) if *by == 0.into()))
}

/// The penalty of the scar that this wound leaves, which is 0 if it heals clean.
pub fn roll(table: &mut Table, id: CreatureId, wound: &Wound) -> Ruling<u8> {
    let figures = table.figures(id);
    if wound.care.scarless || !figures.has_con() || figures.creature.status.dead {
        return Ok(0);
    }
    let fifth = difficulty::fifth(wound.blow, figures.creature.sheet.max_hp);
    let blow = fifth.map_or((0, 0), |fifth| CHART.scar_by_blow[fifth]);
    let severity = CHART.scar_by_severity[difficulty::rank(wound)];
    let roll = D20 { face: table.face(id, Label::Scar, 20)? as i32, bonus: blow.0 + severity.0 };
    if roll.face == 20 || roll.total() <= CLEAN {
        return Ok(0);
    }
    let penalty = blow.1 + severity.1;
    table.log(id, Fact::Nursed(Nursing::Scarred { part: wound.part.clone(), roll, penalty }));
    Ok(penalty)
}

/// Takes points off the scars, the newest first.
pub fn fade(table: &mut Table, id: CreatureId, mut points: u8) {
    for old in Arc::make_mut(&mut table.status(id).history).iter_mut().rev() {
        let faded = old.scar.min(points);
        (old.scar, points) = (old.scar - faded, points - faded);
    }
    let penalty = penalty(&table[id].status);
    table.log(id, Fact::Nursed(Nursing::ScarsFaded { penalty }));
}
