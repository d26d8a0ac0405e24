//! Rolling for the part that a wound falls on.

use itertools::Itertools;

use crate::model::{CreatureId, Label, PartKind, Slug};
use crate::rules::engine::anatomy::{self, Anatomy};
use crate::rules::{Ruling, Table};

/// Rolls the body's location die until it gives a part that is there and within reach. Under
/// partial armour, a covered part takes the wound only when it comes up a second time.
pub fn roll(table: &mut Table, id: CreatureId, from: Option<CreatureId>) -> Ruling<Option<Slug>> {
    let sheet = table[id].sheet.clone();
    let (anatomy, target) = (Anatomy::of(&sheet.body), table.figures(id));
    let reaches = |kind| from.is_none_or(|from| anatomy::in_reach(&table[from], &table[id], kind));
    let is_there = |part| !table[id].has_lost(part);
    let reached =
        anatomy.parts.iter().map(|it| is_there(it.name) && reaches(it.kind)).collect_vec();
    let covered = |&part| target.is_partly_armored() && target.armor_on(part, None) > 0;
    let mut spared = anatomy.parts.iter().map(covered).collect_vec();
    if !reached.contains(&true) {
        return Ok(None);
    }
    loop {
        let struck = pick(table, id, &anatomy.dice)?.map(|die| pick(table, id, die)).transpose()?;
        let Some(struck) = struck.flatten() else { continue };
        if let Some(&index) = pick(table, id, struck)?
            && reached[index]
            && !std::mem::take(&mut spared[index])
        {
            return Ok(Some(anatomy.parts[index].name.clone()));
        }
    }
}

/// One of the limbs that it still has: the one that was `aimed` at, if it is one.
pub fn limb(table: &mut Table, id: CreatureId, aimed: Option<&Slug>) -> Ruling<Option<Slug>> {
    use PartKind::*;
    let parts = Anatomy::of(&table[id].sheet.body).parts;
    let limbs = parts.iter().filter(|part| matches!(part.kind, Arm | Leg | Wing | Tail | Fin));
    let left =
        limbs.map(|part| part.name.clone()).filter(|name| !table[id].has_lost(name)).collect_vec();
    let aimed =
        aimed.map(|it| table[id].status.wound(it).and_then(|it| it.on.as_ref()).unwrap_or(it));
    match aimed.filter(|it| left.contains(it)) {
        Some(aimed) => Ok(Some(aimed.clone())),
        None => Ok(pick(table, id, &left)?.cloned()),
    }
}

/// One of the choices, by a die with as many sides. There is no roll for fewer than two.
fn pick<'a, T>(table: &mut Table, id: CreatureId, choices: &'a [T]) -> Ruling<Option<&'a T>> {
    match choices.len() {
        0 | 1 => Ok(choices.first()),
        sides => Ok(choices.get(table.face(id, Label::Location, sides)? - 1)),
    }
}
