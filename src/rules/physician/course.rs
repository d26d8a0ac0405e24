//! How wounds run their course: what they cost as time passes, and how their symptoms end.

use super::{disease, note};
use crate::model::physician::{Finding, Gap, Lesion, Sequel, Symptom, Toll};
use crate::model::{Clock, CreatureId, Label, Moment, PlaceId};
use crate::rules::pathfinder::damage::{self, Blow};
use crate::rules::pathfinder::{health, upkeep};
use crate::rules::{Ruling, Table, timers};

/// Runs whatever on the creature's chart is due just before `place`.
pub fn fire(table: &mut Table, id: CreatureId, place: Option<PlaceId>) -> Ruling {
    if table[id].status.chart.is_empty() || table[id].status.dead {
        return Ok(());
    }
    let now = table.encounter.clock;
    let due = |moment: Moment| timers::is_due(moment, now, place);
    // A body that mends by the round would otherwise race its own bleeding for ever.
    if upkeep::mending(&table.figures(id)).is_some() {
        relieve(table, id, |_, it| it.toll().is_some_and(|toll| due(toll.next)));
    }
    let mut costs = Vec::new();
    for sequel in table.status(id).chart.lesions.iter_mut().flat_map(|it| &mut it.sequels) {
        let (what, toll) = match &mut sequel.symptom {
            Symptom::Bleeds(toll) => ("bleeding", toll),
            Symptom::Burns(toll) => ("burn", toll),
            _ => continue,
        };
        if due(toll.next) {
            advance(toll, now);
            let ours = sequel.stand_ins.iter().any(|gap| *gap != Gap::Duration);
            costs.push((format!("{what} {}{}", toll.dice, mark(ours)), toll.dice.clone()));
        }
    }
    for (why, dice) in costs {
        if !table[id].status.dead {
            let amount = table.roll(Some(id), Label::Bleed, &dice)?.max(0);
            damage::deal(table, id, Blow::exactly(amount, &why))?;
        }
    }
    end(table, id, Some(now), |_, it| it.until().is_some_and(due));
    disease::run(table, id, due)
}

pub(super) fn mark(stand_in: bool) -> &'static str {
    if stand_in { ", stand-in" } else { "" }
}

/// Counted from now, so that a toll that a hand edit has left overdue is paid once.
pub(super) fn advance(toll: &mut Toll, now: Clock) {
    toll.next.clock = now + toll.every;
}

/// Ends each symptom that `ends` picks, and says whether there was one.
pub(super) fn relieve(
    table: &mut Table,
    id: CreatureId,
    ends: impl FnMut(&Lesion, &Sequel) -> bool,
) -> bool {
    end(table, id, None, ends)
}

fn end(
    table: &mut Table,
    id: CreatureId,
    at: Option<Clock>,
    mut ends: impl FnMut(&Lesion, &Sequel) -> bool,
) -> bool {
    let mut ended = Vec::new();
    let picked: Vec<_> = table[id].status.chart.sequels().map(|(on, it)| ends(on, it)).collect();
    if !picked.contains(&true) {
        return false;
    }
    let (lesions, mut picked) = (&mut table.status(id).chart.lesions, picked.into_iter());
    for Lesion { site, sequels, .. } in lesions.iter_mut() {
        let gone = sequels.extract_if(.., |_| picked.next() == Some(true));
        ended.extend(gone.map(|it| Finding::Relieved {
            site: site.clone(),
            stand_in: !it.stand_ins.is_empty(),
            symptom: it.symptom,
            at,
        }));
    }
    lesions.retain(|lesion| !lesion.sequels.is_empty());
    ended.into_iter().for_each(|finding| note(table, id, finding));
    health::settle(table, id);
    true
}

/// First aid and magic stop every bleed and burn. This says whether there was one.
pub fn staunch(table: &mut Table, id: CreatureId) -> bool {
    relieve(table, id, |_, it| it.toll().is_some())
}

/// Lifts a condition that a wound has caused, or a disease, and says whether there was one.
pub fn lift(table: &mut Table, id: CreatureId, name: &str) -> bool {
    relieve(table, id, |_, it| it.condition().is_some_and(|own| own == name))
        | disease::cure(table, id, name)
}
