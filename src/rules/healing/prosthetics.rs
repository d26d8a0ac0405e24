//! Making up for a lost part: with a prosthetic, or by getting it back.

use super::note;
use crate::model::{CreatureId, Injury, Nursing, Severity, Slug};
use crate::rules::anatomy::Anatomy;
use crate::rules::catalog::Entry;
use crate::rules::pathfinder::health;
use crate::rules::{Ruling, Table, refuse, torn_asunder};

/// Fits a prosthetic, or with `None` takes it off.
pub fn fit(table: &mut Table, id: CreatureId, part: &Slug, prosthetic: Option<Entry>) -> Ruling {
    let (name, status) = (table[id].name(), &table[id].status);
    let Some(index) = status.lost.iter().position(|lost| lost.part == *part) else {
        return refuse(format!("{name} has not lost the {}", part.spoken()));
    };
    if let Some((prosthetic, definition)) = prosthetic {
        let kind = Anatomy::of(&table[id].sheet.body).part(part).map(|it| it.kind);
        if definition.fits.is_some_and(|fits| Some(fits) != kind) {
            return refuse(format!("a {prosthetic} does not replace the {}", part.spoken()));
        }
        if status.wound(part).is_some_and(|it| it.care.treated != Some(true)) {
            return refuse(format!("{name}'s stump is open: `treat` or cure it first"));
        }
    }
    let prosthetic = prosthetic.map(|(name, _)| name.clone());
    table.status(id).lost[index].prosthetic.clone_from(&prosthetic);
    note(table, id, Nursing::Fitted { part: part.clone(), prosthetic });
    Ok(())
}

fn restore(table: &mut Table, id: CreatureId, part: &Slug) {
    table.status(id).lost.retain(|lost| lost.part != *part);
    note(table, id, Nursing::PartRestored { part: part.clone() });
}

pub(super) fn regrow(table: &mut Table, id: CreatureId) -> Ruling {
    for lost in table[id].status.lost.clone() {
        torn_asunder::close(table, id, &lost.part)?;
        restore(table, id, &lost.part);
    }
    health::settle(table, id);
    Ok(())
}

/// Puts back the named part, or else the last to be lost. It then heals as a moderate wound.
pub(super) fn reattach(table: &mut Table, id: CreatureId, part: Option<&Slug>) -> Ruling {
    let lost = table[id].status.lost.iter().rfind(|it| part.is_none_or(|part| it.part == *part));
    let Some(lost) = lost.cloned() else {
        return refuse(format!("{} has lost no such part", table[id].name()));
    };
    restore(table, id, &lost.part);
    let Injury::TornAsunder { entry, damage_type, .. } = lost.injury;
    let injury = Injury::TornAsunder { entry, severity: Severity::Moderate, damage_type };
    torn_asunder::replace(table, id, &lost.part, injury);
    Ok(())
}
