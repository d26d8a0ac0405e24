//! Bleeding Critical and its like, of which one critical carries one, or two with Critical Mastery.

use std::cmp::Reverse;

use itertools::Itertools;

use super::Attempt;
use crate::model::{Decision, Figure};
use crate::rules::combat::effects::Cause;
use crate::rules::combat::powers::{self, Power};
use crate::rules::engine::catalog::Category;
use crate::rules::engine::{Ruling, Table};

impl Attempt<'_> {
    /// The GM chooses among several. A script takes those that were hardest to learn.
    pub(super) fn follow_critical_feats(&self, table: &mut Table) -> Ruling {
        let Some(attacker) = self.attacker else { return Ok(()) };
        let (user, sheet) = (table.figures(attacker), &table[attacker].sheet);
        let feats =
            sheet.features.iter().filter_map(|it| Category::Feat.get(it)).filter(|(_, it)| {
                it.tags.iter().any(|tag| tag == "critical-feat")
                    && user.can_use(it, Some(self.attack))
            });
        let mut feats = feats.sorted_by_key(|it| Reverse(it.1.level)).collect_vec();
        for room in (1..=1 + usize::from(sheet.has("critical-mastery"))).rev() {
            if feats.is_empty() || table[self.target].status.dead {
                break;
            }
            let names = feats.iter().map(|it| it.0.spoken()).collect();
            let index =
                if feats.len() > room { table.choose(Decision::CriticalFeat, names)? } else { 0 };
            table.need(attacker, Figure::Bab)?;
            let hit =
                Cause { other: Some(attacker), attack: Some(self.attack), ..Cause::default() };
            let cause = Power::of(feats.remove(index)).cause(&table.figures(attacker), &hit);
            powers::apply(table, self.target, &cause)?;
        }
        Ok(())
    }
}
