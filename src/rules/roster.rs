//! Who is in the encounter: joining, numbering, tags and leaving.

use std::collections::HashSet;
use std::sync::Arc;

use super::pathfinder::health;
use super::{Ruling, Table, order, refuse, turns};
use crate::model::{
    Clock, Creature, CreatureId, Encounter, Fact, Label, Moment, Out, Sheet, Side, Status, TAGS,
    Turn, folded,
};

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
    if table.encounter.creatures.len() + count > Encounter::MOST_CREATURES {
        return refuse(format!(
            "an encounter holds at most {} creatures",
            Encounter::MOST_CREATURES
        ));
    }
    let mut ids = Vec::new();
    for name in names(&mut table.encounter, model.name(), *count) {
        let mut creature = Creature { id: issue_id(&mut table.encounter), ..model.clone() };
        creature.sheet_mut().name = name;
        if let Some(dice) = model.sheet.hit_dice.as_ref().filter(|_| joining.rolled_hp) {
            let hp = table.roll(None, Label::HitPoints, dice)?.max(1);
            (creature.sheet_mut().max_hp, creature.status.hp) = (hp, hp);
        }
        creature.status.tag = None;
        creature.status.turn.flat_footed =
            table.encounter.fight.is_some() && !table.encounter.rules.descends();
        let (id, hp) = (creature.id, creature.status.hp);
        table.encounter.creatures.insert(Arc::new(creature));
        table.log(id, Fact::Joined { hp });
        ids.push(id);
    }
    hand_out_tags(&mut table.encounter);
    if joining.together {
        order::roll(table, &ids)?;
    } else if table.encounter.fight.is_some() {
        ids.iter().try_for_each(|&id| order::roll(table, &[id]))?;
    }
    Ok(ids)
}

/// Copies one side of another save in, with its timers moved onto this encounter's clock.
pub fn bring(table: &mut Table, other: &Encounter, side: Side) -> Ruling {
    let now = table.encounter.clock;
    let ahead = |clock: Clock| now + (clock - other.clock);
    let behind = |clock: Clock| Clock(now.0.saturating_sub((other.clock - clock).0));
    for creature in other.creatures.iter().filter(|creature| creature.status.side == side) {
        let mut model = Creature::clone(creature);
        let status = &mut model.status;
        status.turn = Turn::default();
        status.moments_mut().for_each(|it| *it = Moment { clock: ahead(it.clock), place: None });
        status.stable.iter_mut().for_each(|stable| stable.since = behind(stable.since));
        status.marks_mut().for_each(|mark| *mark = behind(*mark));
        status.lost.iter_mut().for_each(|lost| lost.fresh = false);
        // Its healer stays behind, and their id may be another's here.
        (status.tending, status.cared) = (None, None);
        status.afflictions.iter_mut().for_each(|it| it.began = behind(it.began));
        status
            .history
            .iter_mut()
            .for_each(|old| (old.taken, old.closed) = (behind(old.taken), behind(old.closed)));
        for wound in &mut status.wounds {
            (wound.taken, wound.heals) = (behind(wound.taken), wound.heals.map(ahead));
        }
        model.sheet_mut().name = arriving_name(&table.encounter, creature)?;
        for id in join(table, &Joining { model, count: 1, rolled_hp: false, together: false })? {
            health::settle(table, id);
        }
    }
    Ok(())
}

/// A brought `Goblin 2` keeps its number only if this encounter has never given that out.
fn arriving_name(encounter: &Encounter, creature: &Creature) -> Ruling<String> {
    let name = creature.name();
    let taken = encounter.creatures.iter().any(|it| folded(it.name()) == folded(name));
    if taken && creature.in_party() {
        return refuse(format!("{name} is already here, and a character cannot exist twice"));
    }
    let issued = |stem: &str| encounter.issued.numbers.get(&folded(stem)).copied().unwrap_or(0);
    let numbered =
        name.rsplit_once(' ').and_then(|(stem, number)| Some((stem, number.parse::<u32>().ok()?)));
    Ok(numbered
        .filter(|&(stem, number)| number <= issued(stem))
        .map_or(name, |(stem, _)| stem)
        .to_owned())
}

/// A creature that nothing has happened to yet, and that is in no encounter.
pub fn unhurt(sheet: Sheet) -> Creature {
    let status = Status { hp: sheet.max_hp, ..Status::default() };
    Creature { id: CreatureId(0), sheet: Arc::new(sheet), status }
}

fn issue_id(encounter: &mut Encounter) -> CreatureId {
    // A creature added by hand may carry an id that was never issued.
    let highest = encounter.creatures.iter().next_back().map_or(0, |creature| creature.id.0);
    let issued = Arc::make_mut(&mut encounter.issued);
    issued.id = issued.id.max(highest) + 1;
    CreatureId(issued.id)
}

/// The first of its name goes unnumbered if it comes alone, and then counts as number 1.
fn names(encounter: &mut Encounter, name: &str, count: usize) -> Vec<String> {
    let taken: HashSet<_> = encounter.creatures.iter().map(|it| folded(it.name())).collect();
    let key = folded(name);
    let last = encounter.issued.numbers.get(&key).copied().unwrap_or(taken.contains(&key).into());
    if count == 1 && last == 0 {
        // A name that arrives with a number on it uses that number up.
        if let Some((stem, Ok(number))) =
            name.rsplit_once(' ').map(|(stem, number)| (stem, number.parse::<u16>()))
        {
            let last =
                Arc::make_mut(&mut encounter.issued).numbers.entry(folded(stem)).or_default();
            *last = (*last).max(number.into());
        }
        return vec![name.to_owned()];
    }
    let free = (last + 1..).filter(|number| !taken.contains(&format!("{key}{number}")));
    let numbers: Vec<u32> = free.take(count).collect();
    Arc::make_mut(&mut encounter.issued)
        .numbers
        .insert(key, numbers.last().copied().unwrap_or(last));
    numbers.iter().map(|number| format!("{name} {number}")).collect()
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
    for &id in ids {
        table.log(id, Fact::Left);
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
    }
}
