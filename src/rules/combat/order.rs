//! Initiative: who stands where in the order. Nothing here passes the turn.

use std::sync::Arc;

use super::turns;
use crate::dice::{Dice, LARGEST_FIGURE};
use crate::model::{CreatureId, D20, Encounter, Fact, Figure, Label, Place, PlaceId};
use crate::rules::engine::{Ruling, Table, refuse};

/// Rolls one initiative, on the first creature's modifier, for them all.
pub fn roll(table: &mut Table, group: &[CreatureId]) -> Ruling {
    let Some(&first) = group.first() else { return Ok(()) };
    let rules = &table.encounter.rules;
    let bonus = rules.precedence(table.figures(first).initiative().value());
    let sides = rules.attack_roll().initiative_die();
    let total = table.roll(Some(first), Label::Initiative, &Dice::d(sides).plus(bonus))?;
    let roll = Some(D20 { face: total - bonus, bonus })
        .filter(|roll| (1..=sides.into()).contains(&roll.face));
    // A player announces a total, so only a foe's roll rests on the default.
    let announced = table[first].in_party() && table.roller().has_gm();
    if !announced {
        table.assume(first, Figure::Init);
    }
    seat(table, group, total, roll.filter(|_| !announced))
}

pub fn set(table: &mut Table, group: &[CreatureId], total: i32) -> Ruling {
    group.iter().try_for_each(|&id| seat(table, &[id], total, None))
}

/// Rolls for everyone in the fight who has no initiative, the party first.
pub fn roll_missing(table: &mut Table) -> Ruling {
    let mut missing = table.encounter.unseated();
    missing.retain(|&id| turns::takes_turns(&table[id]));
    missing.sort_by_key(|&id| !table[id].in_party());
    missing.iter().try_for_each(|&id| roll(table, &[id]))
}

fn seat(table: &mut Table, group: &[CreatureId], total: i32, roll: Option<D20>) -> Ruling {
    let initiative = total.clamp(-LARGEST_FIGURE, LARGEST_FIGURE);
    let roll_off = table.roll(group.first().copied(), Label::Tie, &Dice::d(1000))?;
    let tie = (group.first().map_or(0, |&id| table.figures(id).initiative().value()), roll_off);
    for &id in group {
        let Encounter { rules, order, .. } = &table.encounter;
        let rank = (rules.precedence(initiative), tie);
        let index = order.partition_point(|it| (rules.precedence(it.initiative), it.tie) >= rank);
        rules.attack_roll().seated(table, id);
        insert(&mut table.encounter, index, id, initiative, tie);
        table.log(id, Fact::Initiative { total: initiative, roll });
    }
    Ok(())
}

fn insert(
    encounter: &mut Encounter,
    index: usize,
    id: CreatureId,
    initiative: i32,
    tie: (i32, i32),
) -> PlaceId {
    vacate(encounter, id);
    let order = Arc::make_mut(&mut encounter.order);
    let place = PlaceId(order.iter().map(|place| place.id.0 + 1).max().unwrap_or(1));
    order.insert(index, Place { id: place, initiative, tie, creature: Some(id) });
    place
}

/// Settles the creature's tie again, after its modifier has been corrected. A tie that holds the
/// present turn stays as it is, or somebody would lose a turn or gain one.
pub fn retie(table: &mut Table, id: CreatureId) {
    let (modifier, encounter) = (table.figures(id).initiative().value(), &mut table.encounter);
    let Some(seat) = encounter.seat_of(id) else { return };
    let is_tied = |it: &&Place| it.initiative == encounter.order[seat].initiative;
    let start = seat - encounter.order[..seat].iter().rev().take_while(is_tied).count();
    let tied = start..seat + encounter.order[seat..].iter().take_while(is_tied).count();
    let turn = encounter.fight.and_then(|it| encounter.position_of(it.place));
    if turn.is_none_or(|it| !tied.contains(&it)) {
        let order = Arc::make_mut(&mut encounter.order);
        order[seat].tie.0 = modifier;
        order[tied].sort_by_key(|it| std::cmp::Reverse(it.tie));
    }
}

/// Empties the creature's place. The place stays, for the effects that are timed to it.
pub fn vacate(encounter: &mut Encounter, id: CreatureId) {
    if let Some(index) = encounter.seat_of(id) {
        Arc::make_mut(&mut encounter.order)[index].creature = None;
    }
}

/// Moves the creature next to the place at `index`, whose initiative it takes.
pub fn seat_beside(
    encounter: &mut Encounter,
    id: CreatureId,
    index: usize,
    after: bool,
) -> PlaceId {
    let Place { initiative, tie, .. } = encounter.order[index];
    insert(encounter, index + usize::from(after), id, initiative, tie)
}

/// Moves the creature past its neighbour, which is how a GM settles a tie by hand.
pub fn nudge(table: &mut Table, id: CreatureId, down: bool) -> Ruling {
    let (order, name) = (&table.encounter.order, table[id].name());
    let Some(seat) = table.encounter.seat_of(id) else {
        return refuse(format!("{name} has no initiative yet"));
    };
    let taken = |index: &usize| order[*index].creature.is_some();
    let neighbour = if down { (seat + 1..order.len()).find(taken) } else { (0..seat).rfind(taken) };
    let Some(index) = neighbour else {
        return refuse(format!("{name} is already {}", if down { "last" } else { "first" }));
    };
    let total = order[index].initiative;
    seat_beside(&mut table.encounter, id, index, down);
    table.log(id, Fact::Initiative { total, roll: None });
    Ok(())
}
