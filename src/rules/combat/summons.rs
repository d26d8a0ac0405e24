//! Summoned creatures, which act with their summoner and vanish.

use super::roster::{self, Joining};
use super::{holds, order, timers};
use crate::model::{CreatureId, Duration, Fact, Figure, Out, Sheet, Status, Summoned};
use crate::rules::engine::{Deferred, Ruling, Table};

/// Without a time they stay a round for each of the summoner's caster levels.
pub fn summon(
    table: &mut Table,
    by: CreatureId,
    sheet: Sheet,
    count: usize,
    time: Option<Duration>,
) -> Ruling<Vec<CreatureId>> {
    let time = match time {
        Some(time) => time,
        None => {
            let level =
                table.need_or(by, Figure::CasterLevel, table[by].sheet.figure(Figure::Level))?;
            table.encounter.rules.round().several(level)
        }
    };
    let mut model = roster::unhurt(sheet);
    let Status { side, hidden, .. } = table[by].status;
    let summoned = Some(Summoned { by, until: timers::after(&table.encounter, time) });
    model.status = Status { side, hidden, summoned, awarded: true, ..model.status };
    roster::join(table, &Joining { model, count, rolled_hp: false, together: false })
}

/// Puts them just after their summoner, ready to act.
pub fn seat(table: &mut Table, mut after: CreatureId, ids: &[CreatureId]) {
    for &id in ids {
        table.status(id).turn.flat_footed = false;
        if let Some(index) = table.encounter.seat_of(after) {
            order::seat_beside(&mut table.encounter, id, index, true);
            after = id;
        }
    }
}

/// It takes no more turns, and is gone when the command is done.
pub fn vanish(table: &mut Table, id: CreatureId) {
    let status = table.status(id);
    if status.summoned.take().is_some() {
        status.out = Some(Out::Away);
        table.log(id, Fact::Vanished);
        holds::end_all(table, id);
        table.deferred.push(Deferred::Vanishes(id));
    }
}

/// Sends any creature off this plane. A foe that is so driven off counts as beaten.
pub fn banish(table: &mut Table, id: CreatureId) {
    if table[id].status.summoned.is_some() {
        return vanish(table, id);
    }
    let out = if table[id].in_party() { Out::Away } else { Out::Fled };
    roster::withdraw(table, &[id], Some(out));
}
