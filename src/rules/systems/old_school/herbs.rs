//! An herbalist's doses: gathering them, drying them, and their going bad.

use super::log;
use crate::dice::{Dice, LARGEST_FIGURE};
use crate::model::{Batch, Creature, CreatureId, Duration, Label, OldSchoolFact, PlaceId, Shift};
use crate::rules::combat::timers;
use crate::rules::{Ruling, Table, refuse};

fn change(table: &mut Table, id: CreatureId, by: i32) {
    let herbs = &mut table.status(id).sickbed.herbs;
    let after = (*herbs + by).clamp(0, LARGEST_FIGURE);
    let before = std::mem::replace(herbs, after);
    log(table, id, OldSchoolFact::Herbs(Shift(before, after)));
}

/// Throws out what has gone bad by now.
pub(super) fn spoil(table: &mut Table, id: CreatureId, place: Option<PlaceId>) {
    let now = table.encounter.clock;
    let is_bad = |it: &Batch| timers::is_due(it.spoils, now, place);
    if table[id].status.sickbed.gathered.iter().any(is_bad) {
        let sickbed = &mut table.status(id).sickbed;
        let bad: i32 = sickbed.gathered.extract_if(.., |it| is_bad(it)).map(|it| it.doses).sum();
        let bad = bad.min(sickbed.herbs);
        log(table, id, OldSchoolFact::HerbsSpoiled(bad));
        change(table, id, -bad);
    }
}

/// Takes up to this many doses from an herbalist, the first to spoil first, and returns how many.
pub(super) fn spend(table: &mut Table, id: CreatureId, doses: i32) -> i32 {
    spoil(table, id, None);
    let stock = if table[id].sheet.has("herbalism") { table[id].status.sickbed.herbs } else { 0 };
    let spent = stock.min(doses);
    if spent > 0 {
        let (gathered, mut owed) = (&mut table.status(id).sickbed.gathered, spent);
        gathered.sort_by_key(|it| it.spoils.clock);
        for batch in gathered.iter_mut() {
            let taken = batch.doses.min(owed);
            (batch.doses, owed) = (batch.doses - taken, owed - taken);
        }
        gathered.retain(|it| it.doses > 0);
        change(table, id, -spent);
    }
    spent
}

fn ensure_herbalist(table: &Table, id: CreatureId) -> Ruling {
    match table[id].sheet.has("herbalism") {
        true => Ok(()),
        false => refuse(format!(
            "{} lacks the proficiency: add herbalism to its features",
            table[id].name()
        )),
    }
}

fn keep(table: &mut Table, id: CreatureId, doses: i32, time: Duration, dried: bool) {
    // They are still good at the last moment of that time.
    let spoils = timers::after(&table.encounter, time + Duration::ROUND);
    table.status(id).sickbed.gathered.push(Batch { doses, spoils, dried });
    log(table, id, OldSchoolFact::HerbsKeep(time));
}

/// What eight hours' search adds to an herbalist's store, fresh for two or three days.
pub fn forage(table: &mut Table, id: CreatureId) -> Ruling {
    ensure_herbalist(table, id)?;
    let doses = table.roll(Some(id), Label::Chance, &Dice::d(6))?;
    let days = table.roll(Some(id), Label::Duration, &Dice::d(2).plus(1))?;
    change(table, id, doses);
    keep(table, id, doses, Duration::DAY.several(days), false);
    Ok(())
}

pub fn fresh(herbalist: &Creature) -> i32 {
    let sickbed = &herbalist.status.sickbed;
    sickbed
        .gathered
        .iter()
        .filter(|it| !it.dried)
        .map(|it| it.doses)
        .sum::<i32>()
        .min(sickbed.herbs)
}

/// Drying loses 10% to 40% of the fresh doses, and keeps the rest for up to four months.
pub fn dry(table: &mut Table, id: CreatureId) -> Ruling {
    ensure_herbalist(table, id)?;
    let fresh = fresh(&table[id]);
    if fresh == 0 {
        return refuse(format!("{} has no fresh herbs", table[id].name()));
    }
    let tenths = table.roll(Some(id), Label::Chance, &Dice::d(4))?.min(10);
    let months = table.roll(Some(id), Label::Duration, &Dice::d(4))?;
    let lost = (fresh * tenths + 5) / 10;
    table.status(id).sickbed.gathered.retain(|it| it.dried);
    change(table, id, -lost);
    keep(table, id, fresh - lost, Duration::MONTH.several(months), true);
    Ok(())
}
