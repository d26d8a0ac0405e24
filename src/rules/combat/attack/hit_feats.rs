//! The feats and talents of which a hit carries only one: Bleeding Critical and its like on a
//! critical, and a rogue's crippling strike and its like on a sneak attack.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{Attempt, precision, riders};
use crate::model::{CreatureId, Decision, Figure, Lasting, Slug};
use crate::rules::combat::effects::Cause;
use crate::rules::combat::powers::{self, Power};
use crate::rules::engine::catalog::{Category, Entry};
use crate::rules::engine::{Ruling, Table};

const CRITICAL_FEAT: &str = "critical-feat";
const SNEAK_TALENT: &str = "sneak-talent";

fn feat_tagged(name: &str, tag: &str) -> Option<Entry> {
    Category::Feat.get(name).filter(|it| it.1.tags.iter().any(|own| own == tag))
}

/// Whether it is one of the feats and talents among which a hit has to choose.
pub fn is_chosen_for_hit(name: &str) -> bool {
    [CRITICAL_FEAT, SNEAK_TALENT].iter().any(|tag| feat_tagged(name, tag).is_some())
}

/// Whether this feat or talent does something after a hit, and so is in none of a player's totals.
pub fn follows_hit(name: &str) -> bool {
    let waits = |it: Entry| it.1.effects.iter().any(|it| matches!(it, Lasting::When(..)));
    is_chosen_for_hit(name) || Category::Tactic.get(name).is_some_and(waits)
}

impl Attempt<'_> {
    /// The feats with this tag that a player has announced, whether or not the sheet lists them.
    fn feats_named(&self, tag: &str) -> impl Iterator<Item = Entry> {
        let told = self.attack.qualities.iter().filter(|_| self.is_told);
        told.filter_map(move |it| feat_tagged(it, tag))
    }

    /// A player who names a talent has made a sneak attack, whose dice may be in the damage.
    pub(super) fn names_talent(&self) -> bool {
        self.feats_named(SNEAK_TALENT).next().is_some()
    }

    /// The attacker's feats that have this tag and suit the attack, the hardest to learn first.
    /// Those that its player has named stand in for them.
    fn feats_tagged(&self, table: &Table, attacker: CreatureId, tag: &str) -> Vec<Entry> {
        let named = self.feats_named(tag).collect_vec();
        if !named.is_empty() {
            return named;
        }
        let (user, sheet) = (table.figures(attacker), &table[attacker].sheet);
        let own = Category::Feat.own_names().into_iter().filter(|it| sheet.has(it));
        let feats = own.filter_map(|it| Category::Feat.get(it)).filter(|(_, it)| {
            it.tags.iter().any(|own| own == tag) && user.can_use(it, Some(self.attack))
        });
        let place = |name: &Slug| sheet.features.iter().position(|own| own == name);
        feats.sorted_by_key(|it| (Reverse(it.1.level), place(it.0))).collect()
    }

    fn cause_of(&self, table: &Table, attacker: CreatureId, feat: Entry) -> Cause<'_> {
        let hit = Cause { other: Some(attacker), attack: Some(self.attack), ..Cause::default() };
        Power::of(feat).cause(&table.figures(attacker), &hit)
    }

    /// One, or two with Critical Mastery. The GM chooses among several, and a script takes the first.
    pub(super) fn follow_critical_feats(&self, table: &mut Table) -> Ruling {
        let Some(attacker) = self.attacker else { return Ok(()) };
        let mut feats = self.feats_tagged(table, attacker, CRITICAL_FEAT);
        for room in (1..=1 + usize::from(table[attacker].sheet.has("critical-mastery"))).rev() {
            if feats.is_empty() || table[self.target].status.dead {
                break;
            }
            let names = feats.iter().map(|it| it.0.spoken()).collect();
            let index =
                if feats.len() > room { table.choose(Decision::CriticalFeat, names)? } else { 0 };
            table.need(attacker, Figure::Bab)?;
            let cause = self.cause_of(table, attacker, feats.remove(index));
            powers::apply(table, self.target, &cause)?;
        }
        Ok(())
    }

    /// One talent, chosen likewise. Its points are the number of the sneak attack's dice.
    pub(super) fn follow_talents(&self, table: &mut Table) -> Ruling {
        let Some(attacker) = self.attacker else { return Ok(()) };
        let talents = self.feats_tagged(table, attacker, SNEAK_TALENT);
        // A player who announces a bleed or ability damage has played the talent already.
        let is_played = self.is_told && self.attack.riders.iter().any(|it| riders::is_rider(it));
        if talents.is_empty() || is_played || table[self.target].status.dead {
            return Ok(());
        }
        let names = talents.iter().map(|it| it.0.spoken()).collect();
        let index = match talents.len() {
            1 => 0,
            _ => table.choose(Decision::Form("sneak-attack".into()), names)?,
        };
        let given = self.situation.precision.clone().filter(|it| it.count() > 0);
        let dice = match given.or_else(|| precision::sneak_dice(&table[attacker].sheet)) {
            Some(dice) => dice,
            None => precision::rogues_dice(table.need_or(attacker, Figure::Level, 1)?),
        };
        let mut cause = self.cause_of(table, attacker, talents[index]);
        cause.origin.points = dice.count() as i32;
        powers::apply(table, self.target, &cause)
    }
}
