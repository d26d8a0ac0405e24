//! Incapacitating strikes: where they fall, what they do, and when they pass.

use serde::Deserialize;

use super::physic::FESTERING;
use super::{OldSchool, ability_check, herbs, log};
use crate::model::{
    Ability, Creature, CreatureId, Fact, Label, Lasting, OldSchoolFact, Ongoing, PartKind, PlaceId,
    Slug, Status, Strike,
};
use crate::rules::combat::attack::Base;
use crate::rules::combat::grid::{Band, Column, Grid, GridRules};
use crate::rules::combat::harm::HarmRules;
use crate::rules::combat::{conditions, health};
use crate::rules::engine::assets::table;
use crate::rules::engine::validate::{
    Checked, NATURAL, check_lasting, check_sides, each_row, ensure, within,
};
use crate::rules::figures::{Extent, Figures, HarmFigures, Source};
use crate::rules::{Ruling, Table};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StrikeLocation {
    pub name: Slug,
    short: String,
    kind: PartKind,
    on: Option<Slug>,
    #[serde(default)]
    festers: bool,
    /// What it comes to, in the 2nd edition's words.
    #[serde(default)]
    pub called: String,
    pub effects: Vec<Lasting>,
}

table!(pub static LOCATIONS: Vec<StrikeLocation> = "old-school/locations", |all| {
    check_sides("[", all.len())?;
    each_row(all.iter().map(|it| (&it.name, &it.effects)), |_, it| check_lasting(it))
});

/// A narrow grid has three letters for a band, and marks a box with its row's initial.
const BAND: Band = Band { name: "hit", rows: &["struck", "maimed"] };

pub fn location(name: &str) -> Option<&'static StrikeLocation> {
    LOCATIONS.iter().find(|it| it.name == *name)
}

pub fn locate(table: &mut Table, id: CreatureId) -> Ruling<Option<Slug>> {
    let face = table.face(id, Label::Location, LOCATIONS.len())?;
    Ok(LOCATIONS.get(face - 1).map(|it| it.name.clone()))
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
        let disease = Ongoing { part: Some(name.clone()), ..Ongoing::named(Slug::new(FESTERING)) };
        conditions::impose(table, id, disease, None);
        table.status(id).sickbed.dirty = true;
    }
    Ok(())
}

fn mark(table: &mut Table, id: CreatureId, name: &Slug, permanent: bool) {
    let strike = Strike { location: name.clone(), permanent };
    let strikes = &mut table.status(id).strikes;
    strikes.retain(|old| old.location != *name);
    strikes.push(strike.clone());
    log(table, id, OldSchoolFact::Struck(strike));
    health::settle(table, id);
}

/// All but the permanent ones pass once the creature is back at full hit points.
fn review(table: &mut Table, id: CreatureId) {
    let status = &table[id].status;
    if status.strikes.iter().all(|it| it.permanent) || status.hp < table.figures(id).whole_hp() {
        return;
    }
    let passed: Vec<_> = table.status(id).strikes.extract_if(.., |it| !it.permanent).collect();
    for Strike { location: part, .. } in passed {
        table.log(
            id,
            Fact::WoundClosed { stump: table[id].has_lost(&part), part, at: table.encounter.clock },
        );
    }
}

impl HarmFigures for OldSchool {
    fn influence(&self, figures: &mut Figures) {
        let status = &figures.creature.status;
        for place in status.strikes.iter().filter_map(|strike| location(&strike.location)) {
            let part = place.on.as_ref().unwrap_or(&place.name);
            figures.take(
                Source::Wound(part),
                place.effects.iter().filter(|_| !status.prosthetics.contains_key(&place.name)),
            );
        }
    }

    fn part_at(&self, place: &Slug) -> Option<&'static Slug> {
        location(place)?.on.as_ref()
    }

    fn injuries<'a>(&self, creature: &'a Creature) -> Vec<(&'a Slug, Extent)> {
        let extent = |strike: &Strike| if strike.permanent { Extent::Maimed } else { Extent::Hurt };
        creature.status.strikes.iter().map(|it| (&it.location, extent(it))).collect()
    }

    /// A maimed hand takes what is made for its arm.
    fn is_maimed_in(&self, creature: &Creature, part: &str) -> bool {
        let maimed = creature.status.strikes.iter().filter(|it| it.permanent);
        maimed
            .filter_map(|it| location(&it.location))
            .any(|it| it.name == *part || it.on.as_ref().is_some_and(|limb| limb == part))
    }

    fn diseases(&self, creature: &Creature) -> Vec<(Slug, i32)> {
        let festering = creature.status.ongoing.iter().find(|it| it.name == *FESTERING);
        Vec::from_iter(festering.map(|it| (it.name.clone(), 0)))
    }

    /// A strike passes with the healing that leaves it at full hit points, however little that is.
    fn wants_healing(&self, creature: &Creature) -> bool {
        creature.status.strikes.iter().any(|it| !it.permanent)
    }

    fn check(&self, creature: &Creature) -> Checked {
        let sickbed = &creature.status.sickbed;
        within(
            "herbs",
            NATURAL,
            sickbed.gathered.iter().map(|it| it.doses).chain([sickbed.herbs]),
        )?;
        creature.status.strikes.iter().map(|it| &it.location).try_for_each(|place| {
            ensure(location(place).is_some(), &[&"strikes", place], || {
                format!("there is no location `{place}`")
            })
        })
    }
}

impl HarmRules for OldSchool {
    fn erase(&self, table: &mut Table, id: CreatureId, place: &Slug) -> bool {
        let found = table.status(id).strikes.extract_if(.., |it| it.location == *place).count() > 0;
        let limb = location(place).and_then(|it| it.on.as_ref());
        if let Some(limb) = limb.filter(|it| found && !table[id].is_maimed_in(it)) {
            table.status(id).prosthetics.remove(limb);
        }
        found
    }

    fn lift(&self, table: &mut Table, id: CreatureId, name: &str) -> bool {
        let festers = name == FESTERING && !self.diseases(&table[id]).is_empty();
        if festers {
            let status = table.status(id);
            status.ongoing.retain(|it| it.name != *FESTERING);
            status.sickbed.dirty = false;
            table.log(id, Fact::Ended { name: Slug::new(FESTERING), secret: false });
        }
        festers
    }

    fn fire(&self, table: &mut Table, id: CreatureId, place: Option<PlaceId>) -> Ruling {
        herbs::spoil(table, id, place);
        Ok(())
    }

    fn restore(&self, table: &mut Table, id: CreatureId, place: &Slug, reattached: bool) -> Ruling {
        if self.erase(table, id, place) && reattached {
            mark(table, id, place, false);
        }
        Ok(())
    }

    fn healed(&self, table: &mut Table, id: CreatureId, _: i32) {
        review(table, id);
    }

    fn fight_begins(&self, status: &mut Status) {
        (status.sickbed.treated, status.sickbed.dirty) = (false, false);
    }
}

impl GridRules for OldSchool {
    fn mark(
        &self,
        table: &mut Table,
        id: CreatureId,
        place: &Slug,
        (_, row): (usize, usize),
        _: (i32, Base),
    ) -> Ruling {
        mark(table, id, place, row > 0);
        Ok(())
    }

    fn degrees(&self) -> [&'static str; 3] {
        ["struck", "", ""]
    }

    fn degree(&self, fact: &Fact) -> Option<usize> {
        matches!(fact, Fact::OldSchool(OldSchoolFact::Struck(_))).then_some(0)
    }

    fn grid<'a>(&self, &Figures { creature, .. }: &Figures<'a>) -> Grid<'a> {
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
}
