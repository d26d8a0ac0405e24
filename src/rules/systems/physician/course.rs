//! How wounds run their course: what they cost as time passes, and how their symptoms end.

use super::{disease, note};
use crate::dice::Dice;
use crate::model::{
    Clock, Consequence, CreatureId, Finding, Gap, Label, Lesion, Moment, Note, PlaceId,
    RecurringLoss, Symptom,
};
use crate::rules::combat::damage::{self, Blow};
use crate::rules::combat::{health, timers, upkeep};
use crate::rules::{Ruling, Table};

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
    for consequence in table.status(id).chart.lesions.iter_mut().flat_map(|it| &mut it.consequences)
    {
        let (what, toll) = match &mut consequence.symptom {
            Symptom::Bleeds(toll) => ("bleeding", toll),
            Symptom::Burns(toll) => ("burn", toll),
            _ => continue,
        };
        if due(toll.next) {
            advance(toll, now);
            let ours = consequence.stand_ins.iter().any(|gap| *gap != Gap::Duration);
            costs.push((notes(what, Some(&toll.dice), ours), toll.dice.clone()));
        }
    }
    for (notes, dice) in costs {
        if !table[id].status.dead {
            let amount = table.roll(Some(id), Label::Bleed, &dice)?.max(0);
            damage::deal(table, id, Blow { amount, notes, ..Blow::default() })?;
        }
    }
    end(table, id, Some(now), |_, it| it.until().is_some_and(due));
    disease::run(table, id, due)
}

/// What the log says a loss is from.
pub(super) fn notes(what: &str, dice: Option<&Dice>, stand_in: bool) -> Vec<Note> {
    let rolled = dice.cloned().map(Note::Rolled);
    [Note::From(what.into())]
        .into_iter()
        .chain(rolled)
        .chain(stand_in.then_some(Note::StandIn))
        .collect()
}

/// Counted from now, so that a toll that a hand edit has left overdue is paid once.
pub(super) fn advance(toll: &mut RecurringLoss, now: Clock) {
    toll.next.clock = now + toll.every;
}

/// Ends each symptom that `ends` picks, and says whether there was one.
pub(super) fn relieve(
    table: &mut Table,
    id: CreatureId,
    ends: impl FnMut(&Lesion, &Consequence) -> bool,
) -> bool {
    end(table, id, None, ends)
}

/// As [`relieve`], on the wound with this index alone.
pub(super) fn relieve_wound(
    table: &mut Table,
    id: CreatureId,
    index: usize,
    ends: impl Fn(&Lesion, &Consequence) -> bool,
) -> bool {
    let lesions = table[id].status.chart.lesions.iter().enumerate();
    let owners: Vec<_> = lesions.flat_map(|(at, it)| vec![at; it.consequences.len()]).collect();
    let mut owners = owners.into_iter();
    relieve(table, id, |on, it| owners.next() == Some(index) && ends(on, it))
}

fn end(
    table: &mut Table,
    id: CreatureId,
    at: Option<Clock>,
    mut ends: impl FnMut(&Lesion, &Consequence) -> bool,
) -> bool {
    let mut ended = Vec::new();
    let picked: Vec<_> =
        table[id].status.chart.consequences().map(|(on, it)| ends(on, it)).collect();
    if !picked.contains(&true) {
        return false;
    }
    let (lesions, mut picked) = (&mut table.status(id).chart.lesions, picked.into_iter());
    for Lesion { site, consequences, .. } in lesions.iter_mut() {
        let gone = consequences.extract_if(.., |_| picked.next() == Some(true));
        ended.extend(gone.map(|it| Finding::Relieved {
            site: site.clone(),
            stand_in: !it.stand_ins.is_empty(),
            symptom: it.symptom,
            at,
        }));
    }
    lesions.retain(|lesion| !lesion.consequences.is_empty());
    ended.into_iter().for_each(|finding| note(table, id, finding));
    health::settle(table, id);
    true
}
