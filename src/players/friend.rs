//! A member of the party: all its figures, and nothing that the GM wrote about it.

use std::sync::Arc;

use itertools::Itertools;

use super::cast::Cast;
use crate::model::{Creature, Encounter, MedicalChart, Ongoing, Sheet, Slug, Status};
use crate::rules::engine::catalog;
use crate::text::tracker_sheet::TrackerSheet;

/// The sheet is made from an encounter that holds no secret, so no wording of it can tell one.
pub fn tracker(encounter: &Encounter, creature: &Creature, cast: &Cast) -> TrackerSheet {
    let carer = creature.status.tending.and_then(|it| encounter.creature(it.by.creature()?));
    let in_sight = [Some(creature), carer].into_iter().flatten().filter_map(|it| {
        let name = cast.role(it.id)?.name.clone();
        let sheet =
            Sheet { name, notes: String::new(), text: String::new(), ..(*it.sheet).clone() };
        Some(Arc::new(Creature {
            id: it.id,
            sheet: sheet.into(),
            status: evident(&it.status, cast),
        }))
    });
    let known = Encounter { creatures: in_sight.collect_vec().into(), ..encounter.clone() };
    TrackerSheet::of(&known, &known[creature.id])
}

/// A field that is not named here is withheld. Of a poison or a disease, only its harm shows.
fn evident(status: &Status, cast: &Cast) -> Status {
    let mut status = status.clone();
    disguise(&mut status.ongoing);
    let tending =
        status.tending.filter(|it| it.by.creature().is_none_or(|id| cast.role(id).is_some()));
    Status {
        hp: status.hp,
        side: status.side,
        out: status.out,
        dead: status.dead,
        stable: status.stable,
        nonlethal: status.nonlethal,
        temp_hp: status.temp_hp,
        ability_damage: status.ability_damage,
        ability_drain: status.ability_drain,
        negative_levels: status.negative_levels,
        regeneration: status.regeneration,
        ongoing: status.ongoing,
        wounds: status.wounds,
        bleeding: status.bleeding,
        lost: status.lost,
        tending,
        history: status.history,
        vitality: status.vitality,
        prosthetics: status.prosthetics,
        holding: status.holding,
        held_by: status.held_by,
        parts: status.parts,
        strikes: status.strikes,
        sickbed: status.sickbed,
        chart: MedicalChart { lesions: status.chart.lesions, ..MedicalChart::default() },
        turn: status.turn,
        ..Status::default()
    }
}

/// An effect of the GM's own still counts, but its name may tell who or what is behind it.
fn disguise(ongoing: &mut Vec<Ongoing>) {
    // One that does nothing is a note.
    ongoing.retain(|it| it.effects.as_ref().is_none_or(|effects| !effects.is_empty()));
    let is_invented = |name: &Slug| name != "bleed" && catalog::ongoing(name).is_none();
    let own = ongoing.iter_mut().filter(|it| it.effects.is_some() && is_invented(&it.name));
    let by_name = own.sorted_by(|a, b| a.name.cmp(&b.name)).chunk_by(|it| it.name.clone());
    for (number, (_, namesakes)) in (1..).zip(&by_name) {
        namesakes.for_each(|it| it.name = Slug::new(&format!("effect {number}")));
    }
}
