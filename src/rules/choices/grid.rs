//! The grid that the rules in force keep of a body: reading, marking and erasing it.

use strum::VariantNames;

use crate::model::physician::Finding;
use crate::model::{
    CreatureId, Criticals, Fact, Health, OldSchoolFact, OpposedFact, Ruleset, Severity, Slug,
    VitalityFact,
};
use crate::rules::figures::Figures;
use crate::rules::grid::Grid;
use crate::rules::pathfinder::health;
use crate::rules::{Ruling, Table, old_school, opposed, physician, torn_asunder, vitality};

pub fn of<'a>(figures: &Figures<'a>) -> Grid<'a> {
    match figures.rules.health {
        Health::HitPoints if figures.rules.criticals == Criticals::Physician => {
            physician::grid(figures.creature)
        }
        Health::HitPoints => Grid::of(figures.creature),
        Health::Vitality => vitality::grid::of(figures),
        Health::Parts => opposed::grid::of(figures.creature),
        Health::OldSchool => old_school::strikes::grid(figures.creature),
    }
}

/// Marks a box, by its band and row, on a grid that is not one of wounds.
pub fn mark(table: &mut Table, id: CreatureId, part: &Slug, (band, row): (usize, usize)) {
    match table.encounter.rules.health {
        Health::HitPoints => {}
        Health::Vitality => vitality::grid::mark(table, id, part, Some(band)),
        Health::Parts => opposed::grid::mark(table, id, part, (band, row)),
        Health::OldSchool => old_school::strikes::mark(table, id, part, row > 0),
    }
}

/// The GM's eraser, for harm to this place under whichever rules dealt it.
pub fn mend(table: &mut Table, id: CreatureId, part: &Slug) -> Ruling {
    if physician::mend(table, id, part) {
        return Ok(());
    }
    let status = &table[id].status;
    let is_wounded = status.wound_on(part).is_some() || status.has_lost(part);
    if !erase(table, id, part) || is_wounded {
        return torn_asunder::mend(table, id, part);
    }
    table.status(id).ongoing.retain(|it| it.part.as_ref() != Some(part));
    table.log(id, Fact::Mended { part: part.clone() });
    health::settle(table, id);
    Ok(())
}

/// Erases a track, a part's damage or a strike, and says whether there was one of this name.
fn erase(table: &mut Table, id: CreatureId, part: &Slug) -> bool {
    if vitality::grid::TRACKS.contains(part) {
        vitality::grid::mark(table, id, part, None);
        return true;
    }
    let status = table.status(id);
    let struck = status.strikes.extract_if(.., |it| it.location == *part).count() > 0;
    status.parts.remove(part).is_some() || struck
}

/// How grave a harm this fact tells of, counted as [`band_names`] names them.
pub fn band(fact: &Fact) -> Option<usize> {
    match fact {
        Fact::Wounded { injury, .. } => Some(torn_asunder::mark(injury).0),
        Fact::Physician(Finding::Struck { trauma, .. }) => physician::mark(*trauma).map(|it| it.0),
        Fact::Vitality(VitalityFact::Pierced { total, .. } | VitalityFact::WoundPoints(total)) => {
            (total.1 > total.0).then_some(0)
        }
        Fact::Opposed(OpposedFact::Part { hp, .. }) => (hp.1 < hp.0).then_some((hp.1 <= 0).into()),
        Fact::LostPart { .. } => Some(2),
        Fact::OldSchool(OldSchoolFact::Struck(_)) => Some(0),
        _ => None,
    }
}

pub fn band_names(rules: &Ruleset) -> [&'static str; 3] {
    match rules.health {
        Health::HitPoints if rules.criticals == Criticals::Physician => {
            physician::BANDS.map(|(name, _)| name)
        }
        Health::HitPoints => std::array::from_fn(|band| Severity::VARIANTS[band]),
        Health::Vitality => ["wounded", "", ""],
        Health::Parts => opposed::grid::BANDS.map(|band| band.name),
        Health::OldSchool => ["struck", "", ""],
    }
}
