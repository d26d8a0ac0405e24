//! Powers that work only so often: uses a day, and the wait between two.

use super::effects::{self, Cause};
use super::timers;
use crate::model::{CreatureId, Duration, Fact, Label, SpentUse, Status};
use crate::rules::engine::catalog::Entry;
use crate::rules::engine::{Hint, Ruling, Table};

fn spent(status: &Status, name: &str, recharge: bool) -> usize {
    status.spent.iter().filter(|it| it.name == *name && it.recharge == recharge).count()
}

/// Takes one use, or says why there is none. One of a day's uses comes back a day later.
pub fn spend(table: &mut Table, id: CreatureId, (name, definition): Entry) -> Ruling {
    let (who, status) = (table[id].name(), &table[id].status);
    if definition.daily.is_some_and(|daily| spent(status, name, false) >= daily) {
        return Hint::Run("uses", "corrects that")
            .refuse(format!("{who} has no use of {name} left today"));
    }
    if spent(status, name, true) > 0 {
        return Hint::Run("uses", "corrects that").refuse(format!("{who}'s {name} is recharging"));
    }
    let wait = definition
        .recharge
        .as_ref()
        .map(|span| effects::time(table, id, span, Label::Recharge, &Cause::default()));
    for (time, recharge) in
        [(definition.daily.map(|_| Duration::DAY), false), (wait.transpose()?.flatten(), true)]
    {
        let back = time.map(|time| timers::after(&table.encounter, time));
        table.status(id).spent.extend(back.map(|back| SpentUse {
            name: name.clone(),
            back,
            recharge,
        }));
    }
    Ok(())
}

/// Corrects how many are left, and ends any wait.
pub fn set(table: &mut Table, id: CreatureId, (name, definition): Entry, left: usize) {
    let back = timers::after(&table.encounter, Duration::DAY);
    let spent = &mut table.status(id).spent;
    spent.retain(|it| it.name != *name);
    let gone = definition.daily.unwrap_or(0).saturating_sub(left);
    spent.extend(std::iter::repeat_n(SpentUse { name: name.clone(), back, recharge: false }, gone));
    table.log(id, Fact::Spent { name: name.clone(), left });
}
