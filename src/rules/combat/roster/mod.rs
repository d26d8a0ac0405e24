//! Who is in the encounter: joining, tags and leaving.

mod register;
mod room;

use std::collections::HashSet;
use std::sync::Arc;

use super::{changeover, health, holds, order, summons, turns};
use crate::model::{
    Clock, Creature, CreatureId, DamageType, Encounter, Fact, Figure, Label, Moment, Ongoing,
    Origin, Out, Sheet, Side, Slug, Status, TAGS, Turn, numbered,
};
use crate::rules::engine::{Ruling, Table};
use register::Register;
pub use room::Room;

/// Copies of a creature that are about to join.
pub struct Joining {
    pub model: Creature,
    pub count: usize,
    /// Each rolls its own Hit Dice in place of taking the sheet's hit points.
    pub rolled_hp: bool,
    /// They roll one initiative between them, now.
    pub together: bool,
}

pub fn join(table: &mut Table, joining: &Joining) -> Ruling<Vec<CreatureId>> {
    let Joining { model, count, .. } = joining;
    Room::left_in(&table.encounter).admit(&model.sheet, *count)?;
    let mut ids = Vec::new();
    for name in Register::of(&table.encounter).issue(&mut table.encounter, model.name(), *count) {
        table.report(ids.len() as f64 / *count as f64)?;
        let mut creature = model.clone();
        if let Some(dice) = model.sheet.hit_dice.as_ref().filter(|_| joining.rolled_hp) {
            let hp = table.roll(None, Label::HitPoints, dice)?.max(1);
            (creature.sheet_mut().max_hp, creature.status.hp) = (hp, hp);
        }
        ids.push(enter(table, creature, name));
    }
    hand_out_tags(&mut table.encounter);
    if let Some(summoned) = model.status.summoned {
        summons::seat(table, summoned.by, &ids);
    } else if joining.together {
        order::roll(table, &ids)?;
    } else {
        ids.iter().try_for_each(|&id| catch_up(table, id))?;
    }
    Ok(ids)
}

/// A second of this creature as it now is, which acts just after it and is worth no experience.
pub fn duplicate(table: &mut Table, id: CreatureId) -> Ruling<CreatureId> {
    let mut twin = table[id].clone();
    Room::left_in(&table.encounter).admit(&twin.sheet, 1)?;
    twin.status.cut_ties();
    twin.status.awarded = true;
    let (turn, stem) =
        (twin.status.turn.clone(), numbered(twin.name()).map_or(twin.name(), |it| it.0));
    let name = Register::of(&table.encounter).issue(&mut table.encounter, stem, 1).concat();
    let twin = enter(table, twin, name);
    table.status(twin).turn = turn;
    hand_out_tags(&mut table.encounter);
    if let Some(index) = table.encounter.seat_of(id) {
        order::seat_beside(&mut table.encounter, twin, index, true);
    }
    Ok(twin)
}

fn enter(table: &mut Table, mut creature: Creature, name: String) -> CreatureId {
    let (id, hp) = (issue_id(&mut table.encounter), creature.status.hp);
    (creature.id, creature.status.tag) = (id, None);
    creature.sheet_mut().name = name;
    creature.status.turn.flat_footed =
        table.encounter.fight.is_some() && !table.encounter.rules.descends();
    table.encounter.creatures.insert(Arc::new(creature));
    table.log(id, Fact::Joined { hp });
    id
}

/// A latecomer to a fight rolls initiative at once.
fn catch_up(table: &mut Table, id: CreatureId) -> Ruling {
    if table.encounter.fight.is_some() { order::roll(table, &[id]) } else { Ok(()) }
}

/// Copies one side of another save in, with its timers moved onto this encounter's clock.
pub fn bring(table: &mut Table, other: &Encounter, side: Side) -> Ruling {
    let now = table.encounter.clock;
    let ahead = |clock: Clock| now + (clock - other.clock);
    let behind = |clock: Clock| Clock(now.0.saturating_sub((other.clock - clock).0));
    let (mut room, mut register) =
        (Room::left_in(&table.encounter), Register::of(&table.encounter));
    let comers: Vec<_> = other.creatures.iter().filter(|it| it.status.side == side).collect();
    for (done, &creature) in comers.iter().enumerate() {
        table.report(done as f64 / comers.len() as f64)?;
        room.admit(&creature.sheet, 1)?;
        let mut model = Creature::clone(creature);
        let status = &mut model.status;
        status.turn = Turn::default();
        status.moments_mut().for_each(|it| *it = Moment { clock: ahead(it.clock), place: None });
        status.dates_mut().for_each(|date| *date = behind(*date));
        status.lost.iter_mut().for_each(|lost| lost.fresh = false);
        status.cut_ties();
        status.wounds.iter_mut().for_each(|wound| wound.heals = wound.heals.map(ahead));
        let name = register.arrival(&mut table.encounter, creature)?;
        let id = enter(table, model, name);
        changeover::carry_over(table, id, &other.rules);
        catch_up(table, id)?;
        health::settle(table, id);
    }
    hand_out_tags(&mut table.encounter);
    Ok(())
}

/// A creature that nothing has happened to yet, and that is in no encounter.
pub fn unhurt(sheet: Sheet) -> Creature {
    let protection = |(&kind, &points): (&DamageType, &i32)| {
        let (source, choice) = (Slug::new("protection-from-energy"), Some(Slug::new(kind.into())));
        let level = sheet.figure(Figure::CasterLevel);
        let origin = Origin { source: source.clone(), choice, points, level, ..Origin::default() };
        let secret = sheet.side != Side::Party;
        Ongoing { origin: Some(origin.into()), secret, ..Ongoing::named(source) }
    };
    let ongoing = sheet.defenses.protection.iter().map(protection).collect();
    let supplies = sheet.supplies.clone();
    let status =
        Status { hp: sheet.max_hp, side: sheet.side, ongoing, supplies, ..Status::default() };
    Creature { id: CreatureId(0), sheet: Arc::new(sheet), status }
}

fn issue_id(encounter: &mut Encounter) -> CreatureId {
    // A creature added by hand may carry an id that was never issued.
    let highest = encounter.creatures.iter().next_back().map_or(0, |creature| creature.id.0);
    let issued = Arc::make_mut(&mut encounter.issued);
    issued.id = issued.id.max(highest) + 1;
    CreatureId(issued.id)
}

/// Gives the free tags to those without one. Nobody's tag changes.
pub fn hand_out_tags(encounter: &mut Encounter) {
    let used: HashSet<_> = encounter.creatures.iter().filter_map(|it| it.status.tag).collect();
    let untagged = encounter.creatures.iter().filter(|it| it.status.tag.is_none()).map(|it| it.id);
    let free = TAGS.chars().filter(|tag| !used.contains(tag));
    for (id, tag) in untagged.zip(free).collect::<Vec<_>>() {
        encounter[id].status.tag = Some(tag);
    }
}

pub fn remove(table: &mut Table, ids: &[CreatureId]) -> Ruling {
    ids.iter().for_each(|&id| table.log(id, Fact::Left));
    take_out(table, ids)
}

/// As [`remove`], without a word in the log.
pub fn take_out(table: &mut Table, ids: &[CreatureId]) -> Ruling {
    for &id in ids {
        holds::end_all(table, id);
        order::vacate(&mut table.encounter, id);
    }
    for &id in ids {
        table.encounter.creatures.remove(id);
    }
    match table.encounter.active() {
        Some(active) if ids.contains(&active) => turns::carry_on(table),
        _ => Ok(()),
    }
}

/// Takes creatures out of the turn order without removing them, or with `None` brings them back.
pub fn withdraw(table: &mut Table, ids: &[CreatureId], out: Option<Out>) {
    for &id in ids {
        let status = table.status(id);
        (status.out, status.turn.waiting) = (out, None);
        table.log(id, Fact::Withdrew(out));
        holds::review(table, id);
    }
}
