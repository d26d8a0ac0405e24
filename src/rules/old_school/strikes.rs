//! Incapacitating strikes: where they fall, what they do, and when they pass.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{ability_check, log};
use crate::model::{
    Ability, Creature, CreatureId, Effect, Fact, Label, OldSchoolFact, Ongoing, PartKind, Slug,
    Strike,
};
use crate::rules::assets::asset;
use crate::rules::grid::{Band, Column, Grid};
use crate::rules::pathfinder::{conditions, health};
use crate::rules::{Ruling, Table};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Location {
    pub name: Slug,
    short: String,
    kind: PartKind,
    on: Option<Slug>,
    #[serde(default)]
    festers: bool,
    pub effects: Vec<Effect>,
}

pub static LOCATIONS: LazyLock<Vec<Location>> =
    LazyLock::new(|| asset!("old-school/locations.ron"));

/// A narrow grid has three letters for a band, and marks a box with its row's initial.
const BAND: Band = Band { name: "hit", rows: &["struck", "maimed"] };

pub fn location(name: &str) -> Option<&'static Location> {
    LOCATIONS.iter().find(|it| it.name == *name)
}

pub fn locate(table: &mut Table, id: CreatureId) -> Ruling<Option<Slug>> {
    let face = table.face(id, Label::Location, LOCATIONS.len())?;
    Ok(LOCATIONS.get(face - 1).map(|it| it.name.clone()))
}

/// The effects of each strike, by the part that they hamper.
pub fn lasting(creature: &Creature) -> impl Iterator<Item = (&Slug, &[Effect])> {
    let struck = creature.status.strikes.iter().filter_map(|strike| location(&strike.location));
    struck.map(|it| (it.on.as_ref().unwrap_or(&it.name), &it.effects[..]))
}

/// A strike is permanent once in a hundred for each point of its damage.
pub fn inflict(table: &mut Table, id: CreatureId, name: &Slug, damage: i32) -> Ruling {
    let Some(place) = location(name).filter(|_| !table[id].status.dead) else { return Ok(()) };
    let maimed = table[id].status.strikes.iter().any(|it| it.location == *name && it.permanent);
    let permanent = maimed || (damage > 0 && table.face(id, Label::Chance, 100)? as i32 <= damage);
    // The check comes first, before the strike can lower the score.
    let festers = place.festers && !ability_check(table, id, Ability::Con)?;
    mark(table, id, name, permanent);
    if festers && !table.figures(id).is_immune("disease") {
        let disease =
            Ongoing { part: Some(name.clone()), ..Ongoing::named(Slug::new("festering")) };
        conditions::impose(table, id, disease, None);
    }
    Ok(())
}

pub fn mark(table: &mut Table, id: CreatureId, name: &Slug, permanent: bool) {
    let strike = Strike { location: name.clone(), permanent };
    let strikes = &mut table.status(id).strikes;
    strikes.retain(|old| old.location != *name);
    strikes.push(strike.clone());
    log(table, id, OldSchoolFact::Struck(strike));
    health::settle(table, id);
}

/// All but the permanent ones pass once the creature is back at full hit points.
pub fn review(table: &mut Table, id: CreatureId) {
    let status = &table[id].status;
    if status.strikes.iter().all(|it| it.permanent) || status.hp < table.figures(id).whole_hp() {
        return;
    }
    let passed: Vec<_> = table.status(id).strikes.extract_if(.., |it| !it.permanent).collect();
    for Strike { location: part, .. } in passed {
        table.log(id, Fact::WoundClosed { part, at: table.encounter.clock });
    }
}

pub fn grid(creature: &Creature) -> Grid<'static> {
    let columns = LOCATIONS.iter().map(|place| {
        let strike = creature.status.strikes.iter().find(|it| it.location == place.name);
        Column {
            mark: strike.map(|it| (0, it.permanent.into())),
            short: Some(&place.short),
            ..Column::new(&place.name, place.kind)
        }
    });
    Grid { columns: columns.collect(), bands: vec![BAND] }
}
