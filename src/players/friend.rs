//! A member of the party: all its figures, and nothing that the GM wrote about it.

use std::sync::Arc;

use itertools::Itertools;

use super::cast::Cast;
use super::felt;
use super::turn::ApparentTurn;
use crate::model::{Creature, CreatureId, Encounter, Hold, MedicalChart, Sheet, Status};
use crate::rules::combat::{conditions, roster};
use crate::rules::figures::Figures;
use crate::text::tracker_sheet::TrackerSheet;

/// The sheet is made from an encounter that holds no secret, so no wording of it can tell one.
pub fn tracker(
    encounter: &Encounter,
    creature: &Creature,
    cast: &Cast,
    turn: &ApparentTurn,
) -> TrackerSheet {
    let status = &creature.status;
    let carer = status.tending.and_then(|it| encounter.creature(it.by.creature()?));
    let whole = [Some(creature), carer].into_iter().flatten().filter_map(|it| {
        let mut known = as_known(it, encounter, cast)?;
        turn.adjust(&mut known);
        Some(known)
    });
    // Of the others that its sheet mentions, it needs only the names.
    let mentioned = (status.holding.iter().chain(&status.held_by).map(|it| it.other))
        .chain(status.ongoing.iter().filter_map(|it| it.origin().vs))
        .chain(status.summoned.map(|it| it.by));
    let named = mentioned.filter_map(|id| {
        Some(Creature { id, ..roster::unhurt(Sheet::new(&cast.role(id)?.name, 1)) })
    });
    let creatures = whole.chain(named).unique_by(|it| it.id).sorted_by_key(|it| it.id);
    let creatures = creatures.map(Arc::new).collect_vec().into();
    let known = Encounter { creatures, fight: turn.fight, clock: turn.clock, ..encounter.clone() };
    TrackerSheet::of(&known, &known[creature.id])
}

fn as_known(creature: &Creature, encounter: &Encounter, cast: &Cast) -> Option<Creature> {
    let name = cast.role(creature.id)?.name.clone();
    let (notes, text) = Default::default();
    let sheet = Sheet { name, notes, text, ..(*creature.sheet).clone() }.into();
    let really = Creature { id: creature.id, sheet, status: evident(&creature.status, cast) };
    let (figures, mut known) = (Figures::of(&really, &encounter.rules), really.clone());

    let status = &mut known.status;
    for pool in &mut status.temp_hp {
        let source = pool.source.take();
        pool.until
            .take_if(|_| source.is_some_and(|it| conditions::is_secret(&status.ongoing, &it)));
    }
    status.ongoing = felt::ongoing(&figures);
    let is_in_sight = |hold: &Hold| cast.role(hold.other).is_some();
    status.holding.retain(is_in_sight);
    status.held_by.retain(is_in_sight);
    let missing = felt::missing_conditions(&figures, &known, &encounter.rules);
    known.status.ongoing.extend(missing);
    Some(known)
}

/// A field that is not named here is withheld. Of a poison or a disease, only its harm shows.
fn evident(status: &Status, cast: &Cast) -> Status {
    let status = status.clone();
    let is_in_sight = |id: CreatureId| cast.role(id).is_some();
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
        tending: status.tending.filter(|it| it.by.creature().is_none_or(is_in_sight)),
        history: status.history,
        vitality: status.vitality,
        prosthetics: status.prosthetics,
        holding: status.holding,
        held_by: status.held_by,
        summoned: status.summoned.filter(|it| cast.role(it.by).is_some_and(|by| by.in_party())),
        parts: status.parts,
        strikes: status.strikes,
        sickbed: status.sickbed,
        chart: MedicalChart { lesions: status.chart.lesions, ..MedicalChart::default() },
        turn: status.turn,
        ..Status::default()
    }
}
