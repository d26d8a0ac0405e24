//! Powers that work only so often: uses a day, and the wait between two.

use crate::model::{
    Clock, CreatureId, Duration, Fact, Label, Moment, Slug, Span, SpentUse, Status,
};
use crate::rules::combat::effects::{self, Cause};
use crate::rules::combat::timers;
use crate::rules::engine::{Hint, Ruling, Table, refuse};
use itertools::Itertools;

#[derive(Clone)]
pub struct Limit {
    /// What its spent uses are kept under. Spells that share slots share this.
    pub pool: Slug,
    pub most: Option<u16>,
    /// How long a use takes to come back, unless a night's rest restores it first.
    pub every: Duration,
    pub recharge: Option<Span>,
}

impl Limit {
    fn spent<'a>(&self, status: &'a Status, recharge: bool) -> impl Iterator<Item = &'a SpentUse> {
        status.spent.iter().filter(move |it| it.name == self.pool && it.recharge == recharge)
    }

    /// `None` when there is no limit.
    pub fn left(&self, status: &Status) -> Option<usize> {
        Some(usize::from(self.most?).saturating_sub(self.spent(status, false).count()))
    }

    /// When it will have recharged, if it is recharging.
    pub fn back(&self, status: &Status) -> Option<Moment> {
        self.spent(status, true).next().map(|it| it.back)
    }

    pub fn is_ready(&self, status: &Status) -> bool {
        self.left(status) != Some(0) && self.back(status).is_none()
    }

    /// Takes one use, or says why there is none.
    pub fn spend(&self, table: &mut Table, id: CreatureId, anyway: bool) -> Ruling {
        let (who, status, name) = (table[id].name(), &table[id].status, &self.pool);
        let left = self.left(status);
        if !anyway && !self.is_ready(status) {
            return Hint::Add("anyway", "uses it all the same").refuse(match left {
                Some(0) => format!("{who} has no use of {name} left today"),
                _ => format!("{who}'s {name} is recharging"),
            });
        }
        if let Some(left) = left {
            self.set(table, id, left.saturating_sub(1));
        }
        if let Some(span) = &self.recharge {
            let wait = table.follow((name, None), |table| {
                effects::time(table, id, span, Label::Recharge, &Cause::default())
            })?;
            let back = wait.map(|wait| timers::after(&table.encounter, wait));
            let spent = &mut table.status(id).spent;
            spent.retain(|it| it.name != *name || !it.recharge);
            spent.extend(back.map(|back| SpentUse { name: name.clone(), back, recharge: true }));
        }
        Ok(())
    }

    /// Makes it so many that are left, and ends any wait.
    pub fn set(&self, table: &mut Table, id: CreatureId, left: usize) {
        let gone = usize::from(self.most.unwrap_or(0)).saturating_sub(left);
        let fresh = SpentUse {
            name: self.pool.clone(),
            back: timers::after(&table.encounter, self.every),
            recharge: false,
        };
        let spent = &mut table.status(id).spent;
        let earlier = spent
            .extract_if(.., |it| it.name == self.pool)
            .filter(|it| !it.recharge)
            .collect::<Vec<_>>();
        spent.extend(earlier.into_iter().chain(std::iter::repeat(fresh)).take(gone));
    }
}

/// The GM's correction of how many uses are left, over all the ways in which it has the power.
pub fn correct(
    table: &mut Table,
    id: CreatureId,
    name: &Slug,
    limits: &[Limit],
    left: usize,
) -> Ruling {
    let most = limits.iter().filter_map(|it| it.most).map(usize::from).sum1::<usize>();
    let (who, mut unplaced) = (table[id].name(), left);
    match most {
        Some(most) if left > most => return refuse(format!("{who} has {name} only {most} times")),
        None if limits.iter().all(|it| it.recharge.is_none()) => {
            return refuse(format!("{who} has {name} at will"));
        }
        _ => {}
    }
    for limit in limits {
        let share = unplaced.min(limit.most.map_or(0, usize::from));
        limit.set(table, id, share);
        unplaced -= share;
        if left == 0 && limit.most.is_none() {
            limit.spend(table, id, true)?;
        }
    }
    table.log(id, Fact::Spent { name: name.clone(), left });
    Ok(())
}

/// A night's rest gives back every use that would return within a day.
pub fn restore(table: &mut Table, id: CreatureId, bedtime: Clock) {
    if !table[id].status.spent.is_empty() {
        table.status(id).spent.retain(|it| it.back.clock > bedtime + Duration::DAY);
    }
}
